import { MidfeaError } from '../errors.js';
import { faithfulContext } from './faithful-canvas.js';
import { checkPictureSize, fromPixels, type Reader } from './picture.js';
import { isCopyingPlanes, reportsRotation, withPlanes } from './video-frame.js';

// Photos and 4K frames are halved until they are this small: reading them whole would hold up the page, and passes the
// canvas limit of iOS.
const comfortablePixels = 2 ** 22;
const smallestHalvedSide = 1024;

let context: OffscreenCanvasRenderingContext2D | undefined;

function explainFailure(cause: unknown): MidfeaError {
  if ((cause as Error).name !== 'SecurityError') {
    return new MidfeaError('BAD_IMAGE', `The browser could not read the picture. ${String(cause)}`, { cause });
  }
  return new MidfeaError(
    'CROSS_ORIGIN',
    'The picture comes from another origin, so the browser hides its pixels. Set crossOrigin = "anonymous" before ' +
      'src, and have its server send Access-Control-Allow-Origin.',
    { cause },
  );
}

function snapshot(source: CanvasImageSource, sourceWidth: number, sourceHeight: number, packed: boolean) {
  let [width, height] = [sourceWidth, sourceHeight];
  while (width * height > comfortablePixels && Math.min(width, height) >= smallestHalvedSide) {
    [width, height] = [Math.round(width / 2), Math.round(height / 2)];
  }
  context ??= faithfulContext();
  try {
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // Over white, as the core would lay it, so that it does not matter whether a frame's alpha is premultiplied.
    context.fillStyle = 'white';
    context[packed ? 'clearRect' : 'fillRect'](0, 0, width, height);
    context.imageSmoothingQuality = sourceWidth > 2 * width ? 'medium' : 'low';
    context.drawImage(source, 0, 0, width, height);
    // A frame is read many times faster, but later: a loop of calls that nothing awaits would pile them up.
    if (packed || !reportsRotation() || isCopyingPlanes()) return context.getImageData(0, 0, width, height);
    return new VideoFrame(canvas, { timestamp: 0 });
  } catch (cause) {
    context = undefined; // A tainted canvas stays tainted.
    throw explainFailure(cause);
  }
}

/** Reads anything that a browser can draw. */
export function readThroughCanvas<Result>(
  source: CanvasImageSource,
  sourceWidth: number,
  sourceHeight: number,
  { use, packed }: Reader<Result>,
): Result | Promise<Result> {
  checkPictureSize(sourceWidth, sourceHeight);
  const drawn = snapshot(source, sourceWidth, sourceHeight, packed);
  if ('data' in drawn) return use(fromPixels(drawn, sourceWidth, sourceHeight));
  return withPlanes(drawn, (picture) => use({ ...picture, sourceWidth, sourceHeight }));
}

export async function decodeInBrowser<Result>(file: Blob, reader: Reader<Result>): Promise<Result> {
  if (typeof createImageBitmap === 'undefined') {
    throw new MidfeaError('BAD_IMAGE', 'Only a browser decodes picture files. Pass { data, width, height } here.');
  }
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    const advice = 'It is damaged, or in a format that this browser lacks. Save it as JPEG or PNG.';
    throw new MidfeaError('BAD_IMAGE', `The picture could not be decoded. ${advice}`, { cause });
  });
  try {
    return await readThroughCanvas(bitmap, bitmap.width, bitmap.height, reader);
  } finally {
    bitmap.close();
  }
}
