// Any number of pictures of any number of classes. It runs in Node and in pages.
import { seededRandom, type Picture } from '../../tests/support/pictures.ts';

const GRID = 8;

function tiles(seed: number): Float32Array {
  const random = seededRandom(seed);
  return Float32Array.from({ length: GRID * GRID * 3 }, () => random() * 112);
}

/** The class's own grid of colours, moved and zoomed, under another as strong that belongs to this picture alone. */
export function generatedPicture(label: number, index: number, width = 160, height = 120): Picture {
  const seed = 1000 + index * 1000 + label;
  const [signal, clutter, random] = [tiles(label), tiles(seed), seededRandom(-seed)];
  const [zoom, left, top] = [0.8 + 0.1 * random(), 0.1 * random(), 0.1 * random()];
  const cell = (u: number, v: number) => 3 * (Math.floor(v * GRID) * GRID + Math.floor(u * GRID));
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const [own, other] = [cell(left + (zoom * x) / width, top + (zoom * y) / height), cell(x / width, y / height)];
      const noise = 30 * random();
      for (let c = 0; c < 3; c++) data[at + c] = (signal[own + c] ?? 0) + (clutter[other + c] ?? 0) + noise;
    }
  }
  return { data, width, height };
}
