import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from 'midfea';
import { loadDetector, type Box, type DetectOptions } from 'midfea/detect';
import { afterAll, expect, test } from 'vitest';
import { midfea } from '../support/cli.js';
import { writePng } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawScene, overlap, walker } from '../support/scenes.js';

const scratch = scratchFolder();
afterAll(() => scratch.remove());

const file = join(root, 'models/pedestrians.midfea');
const detector = await loadDetector(file);
const people = [
  { x: 30, y: 100, width: 45, height: 108 },
  { x: 220, y: 0, width: 100, height: 240 },
];
const street = drawScene(1, 320, 240, people, walker);

test('it finds a small person, and one who fills the height at the edge', async () => {
  const boxes = await detector.detect(street);
  for (const person of people) expect(Math.max(...boxes.map((box) => overlap(box, person)))).toBeGreaterThan(0.7);
  const tall = await detector.detect(street, { minHeight: 200 });
  expect(tall.map((box) => overlap(box, people[1]!) > 0.7)).toEqual([true]);
});

test('its boxes are those of the command', async () => {
  const picture = writePng(join(scratch.path, 'street.png'), street);
  const { boxes } = JSON.parse(await midfea('detect', file, picture, '--json', '--threshold', '0.01')) as {
    boxes: Box[];
  };
  const numbers = (list: Box[]) => list.flatMap(({ x, y, width, height, score }) => [x, y, width, height, score]);
  expect(numbers(await detector.detect(street, { threshold: 0.01 }))).toEqual(
    numbers(boxes).map((value): unknown => expect.closeTo(value, 3)),
  );
});

test('a picture smaller than the window has no boxes', async () => {
  expect(await detector.detect(drawScene(1, 30, 60, []))).toEqual([]);
  expect(await detector.detect({ data: new Uint8Array(1), width: 1, height: 1 })).toEqual([]);
});

test.each([{ threshold: 50 }, { threshold: NaN }, { threshold: '0.5' }, { minHeight: 5 }, { minScore: 0.5 }])(
  '%o is refused',
  (options) => expect(detector.detect(street, options as DetectOptions)).rejects.toMatchObject({ code: 'BAD_SETTING' }),
);

test('an option of another function is refused', async () => {
  await expect(loadDetector(file, { threshold: 0.2 } as object)).rejects.toThrow('no option "threshold"');
  await expect(detector.watch(undefined as never, { smoothing: 0 } as object).next()).rejects.toThrow('no option');
});

test('a damaged file, the wrong kind of model and a disposed detector are refused', async () => {
  await expect(loadDetector(readFileSync(file).subarray(0, 5000))).rejects.toMatchObject({ code: 'BAD_MODEL' });
  await expect(loadDetector(join(root, 'tests/core/saved/format-1-default.midfea'))).rejects.toThrow('not a detector');
  await expect(loadModel(file)).rejects.toThrow('detect');
  const other = await loadDetector(file);
  other.dispose();
  await expect(other.detect(street)).rejects.toMatchObject({ code: 'DISPOSED' });
});
