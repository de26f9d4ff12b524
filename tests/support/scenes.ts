// Seeded scenes for the detector's tests: dark rings and walkers among grey blocks.
import type { Region } from 'midfea';
import { paint, seededRandom, type Picture } from './pictures.js';

export const square = (x: number, y: number, side: number): Region => ({ x, y, width: side, height: side });

export function overlap(a: Region, b: Region): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const shared = Math.max(0, across) * Math.max(0, down);
  return shared / (a.width * a.height + b.width * b.height - shared);
}

/** `u` and `v` run from -1 to 1 across the figure's box. */
type Figure = (u: number, v: number) => boolean;

const ring: Figure = (u, v) => Math.abs(Math.hypot(u, v) - 0.8) < 0.2;

export const walker: Figure = (u, v) => {
  const side = Math.abs(u);
  if (v < -0.72) return Math.hypot(u / 0.27, (v + 0.86) / 0.15) < 1;
  if (v < 0.05) return side < Math.min(0.68, 0.2 + 4 * (v + 0.72));
  return v < 1 && Math.abs(side - 0.22 - 0.2 * v) < 0.27 - 0.12 * v;
};

export function drawScene(seed: number, width: number, height: number, boxes: Region[], figure = ring): Picture {
  const random = seededRandom(seed);
  const blocks = Array.from({ length: 12 }, () => ({
    x: random() * width,
    y: random() * height,
    reach: [random() * 0.2 * width, random() * 0.2 * height] as const,
    level: 120 + random() * 110,
  }));
  const dark = random() * 60;
  return paint(width, height, (x, y) => {
    const covers = (box: Region) =>
      figure((2 * (x + 0.5 - box.x)) / box.width - 1, (2 * (y + 0.5 - box.y)) / box.height - 1);
    const block = blocks.find(({ reach, ...at }) => Math.abs(x - at.x) < reach[0] && Math.abs(y - at.y) < reach[1]);
    const level = (boxes.some(covers) ? dark : (block?.level ?? 175)) + random() * 8;
    return [level, level, level];
  });
}
