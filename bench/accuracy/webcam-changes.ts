// What a webcam does to a scene between teaching and use.
import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { randomNormal } from 'd3-random';
import sharp, { type Sharp } from 'sharp';
import { cachedPath, codeDigest } from '../common/cache.ts';
import {
  decode,
  labelsOf,
  listPictures,
  type Picture,
  picturesDigest,
  type Pixels,
  seeded,
  splitPerClass,
} from '../common/pictures.ts';
import type { Task } from './tasks.ts';

const PICTURES_PER_TASK = 150;

function open({ data, width, height }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels: 3 } });
}

/** A window of the picture's own size, off centre and turned. Beyond the picture, its edge pixels repeat. */
async function moved(pixels: Pixels, right: number, down: number, degrees: number): Promise<Sharp> {
  const { width, height } = pixels;
  const margin = Math.ceil(0.15 * Math.max(width, height));
  const wide = await open(pixels)
    .extend({ top: margin, bottom: margin, left: margin, right: margin, extendWith: 'copy' })
    .toBuffer({ resolveWithObject: true });
  const { data, info } = await open({ data: wide.data, ...wide.info })
    .rotate(degrees)
    .toBuffer({ resolveWithObject: true });
  const left = Math.round((info.width - width) / 2 + right * width);
  const top = Math.round((info.height - height) / 2 + down * height);
  return open({ data, ...info }).extract({ left, top, width, height });
}

function zoomed(pixels: Pixels, factor: number): Sharp {
  const [width, height] = [Math.round(pixels.width / factor), Math.round(pixels.height / factor)];
  return open(pixels)
    .extract({ left: (pixels.width - width) >> 1, top: (pixels.height - height) >> 1, width, height })
    .resize(pixels.width, pixels.height, { fit: 'fill' });
}

function noisy(pixels: Pixels, seed: number): Sharp {
  const noise = randomNormal.source(seeded(seed))(0, 10);
  const values = new Uint8ClampedArray(pixels.data).map((value) => value + noise());
  return open({ ...pixels, data: new Uint8Array(values.buffer) });
}

const eitherWay = (index: number) => (index % 2 ? 1 : -1);

const CHANGES: Record<string, (pixels: Pixels, index: number) => Sharp | Promise<Sharp>> = {
  unchanged: open,
  'half-light': (pixels) => open(pixels).linear(0.5, 0),
  'double-light': (pixels) => open(pixels).linear(2, 0),
  'colour-cast': (pixels, index) => open(pixels).linear(index % 2 ? [1.2, 1, 0.8] : [0.8, 1, 1.2], [0, 0, 0]),
  shift: (pixels, index) =>
    index % 4 < 2 ? moved(pixels, 0.1 * eitherWay(index), 0, 0) : moved(pixels, 0, 0.1 * eitherWay(index), 0),
  zoom: (pixels) => zoomed(pixels, 1.15),
  tilt: (pixels, index) => moved(pixels, 0, 0, 10 * eitherWay(index)),
  noise: noisy,
  blur: (pixels) => open(pixels).blur({ sigma: 0.01 * Math.min(pixels.width, pixels.height), minAmplitude: 0.01 }),
};

export const CHANGE_NAMES = Object.keys(CHANGES);

/** A fixed sample of the task's test pictures under one change, as class folders of PNG files. */
export async function changedPictures({ name, test }: Task, change: string): Promise<Picture[]> {
  const apply = CHANGES[change];
  if (!apply) throw new Error(`There is no change called ${change}.`);
  const sample = splitPerClass(test, Math.round(PICTURES_PER_TASK / labelsOf(test).length), 1).train;
  const key = [codeDigest(import.meta.url), picturesDigest(sample)];
  const folder = await cachedPath(`${name}-${change}`, key, async (target) => {
    for (const [index, { path, label }] of sample.entries()) {
      mkdirSync(join(target, label), { recursive: true });
      const changed = await apply(await decode(path), index);
      await changed.png({ compressionLevel: 1 }).toFile(join(target, label, `${parse(path).name}.png`));
    }
  });
  return listPictures(folder);
}
