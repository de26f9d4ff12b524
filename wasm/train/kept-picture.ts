import { checked, type Core } from '../runtime/core.js';
import { stagePicture, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';

const mostShortSide = 256;
// Of a strip that is longer still, the middle is kept: shrinking it further would leave a model nothing to see.
const mostLongSide = 4096;

/** The size at which a sample is kept. Nothing is enlarged. */
export function keptSize(width: number, height: number): { width: number; height: number } {
  const scale = Math.min(1, mostShortSide / Math.min(width, height));
  const shrink = (side: number) => Math.min(Math.round(side * scale), mostLongSide);
  return { width: shrink(width), height: shrink(height) };
}

/** The whole picture at that size, as opaque RGBA. It belongs to no recipe, and is never mirrored. */
export function keptPicture(core: Core, picture: Picture): Pixels {
  const size = keptSize(picture.width, picture.height);
  stagePicture(core, picture);
  return { ...size, data: checked(core, core.framePicture({ ...size, fit: 'cover', mirror: false })) };
}
