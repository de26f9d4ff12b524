// Features from outside midfea, as .npy files.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cachedPath, codeDigest } from '../common/cache.ts';
import { writeMatrix } from '../common/matrix.ts';
import { type Picture, picturesDigest } from '../common/pictures.ts';
import { rawPixels } from './raw-pixels.ts';

export async function rawMatrix(pictures: Picture[]): Promise<string> {
  const key = [codeDigest(new URL('raw-pixels.ts', import.meta.url).href), picturesDigest(pictures), pictures];
  const folder = await cachedPath('raw', key, async (path) => {
    mkdirSync(path);
    writeMatrix(join(path, 'raw.npy'), pictures, await rawPixels(pictures));
  });
  return join(folder, 'raw.npy');
}
