import type { Picture, PixelFormat } from './picture.js';

// The forms with alpha are absent, since a frame does not say whether its alpha is premultiplied.
const formats: (string | null)[] = ['I420', 'NV12', 'RGBX', 'BGRX'] satisfies PixelFormat[];
const matrices: (string | null)[] = [null, 'rgb', 'bt709', 'bt470bg', 'smpte170m'];
const highDynamicRange: (string | null)[] = ['pq', 'hlg'];
const wideGamuts: (string | null)[] = ['bt2020', 'smpte432'];

/** A browser that does not report a frame's rotation may hand over a phone's planes sideways. */
export function reportsRotation(): boolean {
  return typeof VideoFrame === 'function' && 'rotation' in VideoFrame.prototype;
}

/** Whether the frame's own planes show what drawing it would. Reading them is many times faster. */
export function hasPlainPlanes(frame: VideoFrame & { rotation?: number; flip?: boolean }): boolean {
  const { colorSpace, visibleRect } = frame;
  return (
    frame.rotation === 0 &&
    !frame.flip &&
    formats.includes(frame.format) &&
    matrices.includes(colorSpace.matrix) &&
    !highDynamicRange.includes(colorSpace.transfer) &&
    !wideGamuts.includes(colorSpace.primaries) &&
    visibleRect?.width === frame.displayWidth &&
    visibleRect.height === frame.displayHeight
  );
}

// The copy cannot go straight into the core's memory, which may move or be used by another call before the copy ends.
let spare: Uint8Array | undefined;
let copies = 0;

export const isCopyingPlanes = () => copies > 0;

/** Closes the frame. The picture is valid only during `use`. */
export async function withPlanes<Result>(frame: VideoFrame, use: (picture: Picture) => Result): Promise<Result> {
  const { displayWidth: width, displayHeight: height, colorSpace } = frame;
  const size = frame.allocationSize();
  const data = spare?.length === size ? spare : new Uint8Array(size);
  spare = undefined;
  copies++;
  try {
    await frame.copyTo(data);
    return use({
      data,
      width,
      height,
      format: frame.format as PixelFormat,
      bt709: colorSpace.matrix === 'bt709',
      fullRange: colorSpace.fullRange ?? false,
      sourceWidth: width,
      sourceHeight: height,
    });
  } finally {
    frame.close();
    spare = data;
    copies--;
  }
}
