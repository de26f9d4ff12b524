import { MidfeaError } from '../errors.js';

const side = 16;
// Some browsers nudge a few pixels by a level or two, which changes no answer.
const harmlessMeanError = 4;

/** A canvas to read pictures through, once it has given back a known one. */
export function faithfulContext(): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
  const known = new Uint8ClampedArray(side * side * 4).map((_, i) => (i % 4 === 3 ? 255 : (i * 37) % 251));
  context.putImageData(new ImageData(known, side, side), 0, 0);
  const read = context.getImageData(0, 0, side, side).data;
  const error = known.reduce((sum, level, i) => sum + Math.abs(level - read[i]!), 0);
  if (error / known.length <= harmlessMeanError) return context;
  throw new MidfeaError(
    'UNSUPPORTED',
    'This browser hands back false pixels from a canvas, to resist fingerprinting. Allow this site to read canvas ' +
      'data, with the icon in the address bar or by turning off privacy.resistFingerprinting in Firefox, or use ' +
      'another browser.',
  );
}
