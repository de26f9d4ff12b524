// Floors, well under the measured figures, that a broken network or head would fall through.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { midfea } from '../support/cli.js';
import { dataRoot, scratchFolder } from '../support/paths.js';

async function accuracy(train: string, ...tests: string[]): Promise<number> {
  using folder = scratchFolder();
  const [model, data] = [join(folder.path, 'model.midfea'), (path: string) => join(dataRoot ?? '', 'data', path)];
  await midfea('train', data(train), '-o', model);
  const scores = JSON.parse(await midfea('eval', model, ...tests.map(data), '--json')) as { meanClassAccuracy: number };
  return scores.meanClassAccuracy;
}

describe.skipIf(!dataRoot)('with default settings', () => {
  test('things taught from shop photos are known before a webcam', async () => {
    expect(await accuracy('teach/desk-objects/train', 'teach/desk-objects/test')).toBeGreaterThan(0.8);
  });

  test("one person's gestures are known when others make them", async () => {
    expect(await accuracy('people/p01', 'people/p02', 'people/p03', 'people/p04')).toBeGreaterThan(0.6);
  });
});
