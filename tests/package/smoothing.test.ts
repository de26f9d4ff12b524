import { expect, test } from 'vitest';
import { smoother } from '../../wasm/smoothing.js';
import { seededRandom } from '../support/pictures.js';

function smoothed(novelties: number[], gap: () => number, timeConstant = 100): number[] {
  const smooth = smoother(timeConstant);
  let time = 0;
  return novelties.map((novelty) => smooth(Float64Array.of(novelty, 0), (time += gap()))[0]!);
}

test('one strange frame flags no later one, wherever it comes and however the frames are spaced', () => {
  for (let seed = 0; seed < 500; seed++) {
    const random = seededRandom(seed);
    const strange = Math.floor(random() * 10);
    const novelties = Array.from({ length: 20 }, (_, i) => (i === strange ? 1 + 1000 ** random() : 0.8 + random() / 5));
    const later = smoothed(novelties, () => 1000 ** random()).slice(strange + 1);
    expect(Math.max(...later), `seed ${seed}`).toBeLessThanOrEqual(1);
  }
});

test('at 30 frames a second, a change of three frames shows and a flicker does not', () => {
  const run = (novelty: number, frames: number) => Array<number>(frames).fill(novelty);
  const novelties = [...run(0.5, 20), 9, ...run(0.5, 20), ...run(3, 20), 0.5, ...run(3, 20), ...run(0.5, 5)];
  const flags = smoothed(novelties, () => 1000 / 30).map((novelty) => Number(novelty > 1));
  expect(flags).toEqual([...run(0, 43), ...run(1, 41), ...run(0, 3)]);
});

test('without smoothing, each frame keeps its own novelty', () => {
  const novelties = [0.25, 7, 0.5, 1, 2];
  expect(smoothed(novelties, () => 1, 0)).toEqual(novelties);
});
