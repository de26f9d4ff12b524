import { MidfeaError } from '../errors.js';

const pngDepthAt = 24;

/** Whether a file is a PNG of 16 bits, of which a browser and the package's own decoder give only the upper 8. */
export function isDeep(file: Uint8Array): boolean {
  return String.fromCharCode(...file.subarray(0, 4)) === '\x89PNG' && file[pngDepthAt] === 16;
}

/** For a model that has `framing.levels`. */
export async function refuseDeep(file: Blob): Promise<void> {
  if (!isDeep(new Uint8Array(await file.slice(0, pngDepthAt + 1).arrayBuffer()))) return;
  throw new MidfeaError(
    'BAD_IMAGE',
    "A browser keeps 8 of this picture's 16 bits, and loses the levels that the model looks at. Decode it yourself, " +
      'scale model.framing.levels to 0 and 255, and pass { data, width, height }.',
  );
}
