import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import { checked, type Core } from '../runtime/core.js';
import { kindOf } from '../runtime/files.js';
import type { Pixels } from '../types.js';

export type PixelFormat = keyof Core['PixelFormat'];

/** A source's bytes, in planes without gaps. */
export interface Picture extends Pixels {
  format: PixelFormat;
  bt709?: boolean;
  fullRange?: boolean;
  /** Larger than `width` and `height` if the source was shrunk while it was read. */
  sourceWidth: number;
  sourceHeight: number;
}

/** What a source is read for. */
export interface Reader<Result> {
  /** It must not keep the bytes, unless they are packed. */
  use: (picture: Picture) => Result;
  /** Asks for grey, RGB or RGBA with its transparency, in place of whatever is fastest to read. */
  packed: boolean;
}

export function checkPictureSize(width: number, height: number): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new MidfeaError(
      'BAD_IMAGE',
      `The picture is ${width}×${height}, but its sides must be whole numbers above 0.`,
    );
  }
  if (Math.max(width, height) > limits.side || width * height > limits.pixels) {
    const most = `${limits.side} pixels a side and ${limits.pixels} in all`;
    throw new MidfeaError('TOO_LARGE', `The picture is ${width}×${height}, and the limit is ${most}. Shrink it first.`);
  }
}

const formatByChannels: Partial<Record<number, PixelFormat>> = { 1: 'grey', 3: 'RGB', 4: 'RGBA' };

export function fromPixels({ data, width, height }: Pixels, sourceWidth = width, sourceHeight = height): Picture {
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1) {
    throw new MidfeaError(
      'BAD_IMAGE',
      `A picture's data must be a Uint8Array or Uint8ClampedArray, not ${kindOf(data)}.`,
    );
  }
  checkPictureSize(width, height);
  const format = formatByChannels[data.length / (width * height)];
  if (!format) {
    throw new MidfeaError(
      'BAD_IMAGE',
      `A ${width}×${height} picture needs 1, 3 or 4 bytes for each of its ${width * height} pixels, but has ${data.length}.`,
    );
  }
  return { data, width, height, format, sourceWidth, sourceHeight };
}

/** Copies a picture into the core, as the input of its next calls. */
export function stagePicture(core: Core, { data, width, height, format, bt709, fullRange }: Picture): void {
  const room = core.stagePicture(width, height, core.PixelFormat[format], bt709 ?? false, fullRange ?? false);
  checked(core, room).set(data);
}
