// An engine that miscalculates is played by a sound one, running binaries whose dot product has been swapped.
import { join } from 'node:path';
import { loadModel } from 'midfea';
import { loadDetector } from 'midfea/detect';
import { afterEach, expect, test, vi } from 'vitest';
import { root } from '../support/paths.js';

const dotProduct = Buffer.from([0xfd, 0xba, 0x01]); // i32x4.dot_i16x8_s
const lowProducts = Buffer.from([0xfd, 0xbc, 0x01]); // i32x4.extmul_low_i16x8_s

function breakDotProduct(): void {
  const compile = WebAssembly.compile.bind(WebAssembly);
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  vi.spyOn(WebAssembly, 'compile').mockImplementation((bytes) => {
    const binary = Buffer.from(bytes as Uint8Array);
    for (let at; (at = binary.indexOf(dotProduct)) >= 0;) lowProducts.copy(binary, at);
    return compile(binary);
  });
}
afterEach(() => void vi.restoreAllMocks());

test.each([
  ['a model', () => loadModel(join(root, 'tests/core/saved/format-1-default.midfea'))],
  ['a detector', () => loadDetector(join(root, 'models/pedestrians.midfea'))],
])('%s loads only where the dot product is right', async (_, load) => {
  breakDotProduct();
  const message = expect.stringMatching(/miscalculates.*17\.2/) as string;
  await expect(load()).rejects.toMatchObject({ code: 'UNSUPPORTED', message });
  vi.restoreAllMocks();
  await expect(load()).resolves.toHaveProperty('watch');
});
