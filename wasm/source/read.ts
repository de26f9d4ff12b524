import { MidfeaError } from '../errors.js';
import { kindOf } from '../runtime/files.js';
import type { Pixels, Source, Wrapped } from '../types.js';
import { decodeInBrowser, readThroughCanvas } from './canvas.js';
import { readImage } from './image.js';
import { fromPixels, type Picture } from './picture.js';
import { hasPlainPlanes, reportsRotation, withPlanes } from './video-frame.js';

export function hasFrame(video: HTMLVideoElement): boolean {
  return video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0 && video.videoHeight > 0;
}

export function checkVideoError({ error }: HTMLVideoElement): void {
  if (error)
    throw new MidfeaError('BAD_IMAGE', `The video cannot be played: check its address and format. ${error.message}`);
}

function currentFrame(video: HTMLVideoElement): VideoFrame | undefined {
  try {
    return reportsRotation() ? new VideoFrame(video) : undefined;
  } catch {
    return undefined; // The canvas either manages, or finds the reason.
  }
}

/** p5.js, and Teachable Machine's webcam, keep the real thing in one of these fields. */
export function unwrap<Plain extends Source>(source: Plain | Wrapped<Plain>): Plain {
  if (kindOf(source) !== 'Object' || 'data' in source) return source as Plain;
  const { elt, canvas } = source as { elt?: Plain; canvas?: Plain };
  return elt ?? canvas ?? (source as Plain);
}

/** Reads a source as it is at this call, or as soon as it has loaded, and passes it to `use`. */
export async function withPicture<Result>(
  given: Source,
  use: (picture: Picture) => Result,
  packed = false,
): Promise<Result> {
  const source = unwrap(given);
  const [kind, reader] = [kindOf(source), { use, packed }];
  switch (kind) {
    case 'HTMLVideoElement': {
      const video = source as HTMLVideoElement;
      checkVideoError(video);
      if (!hasFrame(video)) {
        throw new MidfeaError(
          'NOT_READY',
          'The video is not ready: it has no frame yet. Await video.play(), or use watch().',
        );
      }
      const frame = packed ? undefined : currentFrame(video);
      if (frame && hasPlainPlanes(frame)) return withPlanes(frame, use);
      frame?.close();
      return readThroughCanvas(video, video.videoWidth, video.videoHeight, reader);
    }
    case 'VideoFrame': {
      const frame = source as VideoFrame;
      if (frame.codedWidth === 0)
        throw new MidfeaError('BAD_IMAGE', 'The VideoFrame is closed. Close it after the call.');
      if (!packed && hasPlainPlanes(frame)) return withPlanes(frame.clone(), use);
      return readThroughCanvas(frame, frame.displayWidth, frame.displayHeight, reader);
    }
    case 'HTMLCanvasElement':
    case 'OffscreenCanvas':
    case 'ImageBitmap': {
      const drawing = source as ImageBitmap;
      return readThroughCanvas(drawing, drawing.width, drawing.height, reader);
    }
    case 'HTMLImageElement':
      return readImage(source as HTMLImageElement, reader);
    case 'Blob':
    case 'File':
      return decodeInBrowser(source as Blob, reader);
  }
  if ((source as Partial<Pixels> | undefined)?.data) return use(fromPixels(source as Pixels));
  throw new MidfeaError(
    'BAD_IMAGE',
    `A source is a video, an image, a canvas, an ImageBitmap, a VideoFrame, a Blob or { data, width, height }, not ${kind}.`,
  );
}
