import sharp from 'sharp';
import { inTurn } from '../common/in-turn.ts';
import type { Picture } from '../common/pictures.ts';

export const RAW_SIDE = 32;

/** Each picture in grey, stretched to a small square, with its mean removed and at unit length. */
export function rawPixels(pictures: Picture[]): Promise<Float32Array[]> {
  return inTurn(pictures, async ({ path }) => {
    const grey = await sharp(path).greyscale().resize(RAW_SIDE, RAW_SIDE, { fit: 'fill' }).raw().toBuffer();
    const mean = grey.reduce((total, value) => total + value) / grey.length;
    const centred = Float32Array.from(grey, (value) => value - mean);
    const length = Math.hypot(...centred) || 1;
    return centred.map((value) => value / length);
  });
}
