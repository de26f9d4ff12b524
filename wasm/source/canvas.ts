import { MidfeaError } from '../errors.js';
import { checkPictureSize, fromPixels, type Picture } from './picture.js';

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

/** Reads anything that a browser can draw, as RGBA. */
export function readThroughCanvas(source: CanvasImageSource, sourceWidth: number, sourceHeight: number): Picture {
  checkPictureSize(sourceWidth, sourceHeight);
  let [width, height] = [sourceWidth, sourceHeight];
  while (width * height > comfortablePixels && Math.min(width, height) >= smallestHalvedSide) {
    [width, height] = [Math.round(width / 2), Math.round(height / 2)];
  }
  try {
    context ??= new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.globalCompositeOperation = 'copy';
    context.imageSmoothingQuality = sourceWidth > 2 * width ? 'medium' : 'low';
    context.drawImage(source, 0, 0, width, height);
    return fromPixels(context.getImageData(0, 0, width, height), sourceWidth, sourceHeight);
  } catch (cause) {
    context = undefined; // A tainted canvas stays tainted.
    throw explainFailure(cause);
  }
}

export async function decodeInBrowser(file: Blob): Promise<Picture> {
  if (typeof createImageBitmap === 'undefined') {
    throw new MidfeaError('BAD_IMAGE', 'Only a browser decodes picture files. Pass { data, width, height } here.');
  }
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    const advice = 'It is damaged, or in a format that this browser lacks. Save it as JPEG or PNG.';
    throw new MidfeaError('BAD_IMAGE', `The picture could not be decoded. ${advice}`, { cause });
  });
  try {
    return readThroughCanvas(bitmap, bitmap.width, bitmap.height);
  } finally {
    bitmap.close();
  }
}
