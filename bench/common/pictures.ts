import { writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { group, shuffler } from 'd3-array';
import { csvFormat } from 'd3-dsv';
import { randomLcg } from 'd3-random';
import sharp from 'sharp';
import { filesUnder } from '../../scripts/notices/notice.ts';
import { contentDigest, digest } from './cache.ts';
import { scratch } from './paths.ts';

export interface Picture {
  path: string;
  label: string;
  burst?: string;
}

export interface Split {
  train: Picture[];
  test: Picture[];
}

export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

/** The pictures in a folder of class folders. */
export function listPictures(folder: string): Picture[] {
  return filesUnder(folder)
    .filter((path) => /\.(jpe?g|png)$/i.test(path))
    .map((path) => ({ path, label: basename(dirname(path)) }));
}

export function labelsOf(pictures: Picture[]): string[] {
  return [...new Set(pictures.map(({ label }) => label))];
}

export function picturesDigest(pictures: Picture[]): string {
  return digest(pictures.map(({ path, label }) => [contentDigest(path), label]));
}

/** A generator of numbers in [0, 1). Neighbouring seeds give unrelated streams. */
export function seeded(seed: number): () => number {
  return randomLcg(parseInt(digest(seed).slice(0, 8), 16));
}

export function shuffled<T>(items: T[], seed: number): T[] {
  return shuffler(seeded(seed))([...items]);
}

/** Up to `count` random pictures of each class as `train` and the rest as `test`, both in their first order. */
export function splitPerClass(pictures: Picture[], count: number, seed: number): Split {
  const classes = group(shuffled(pictures, seed), ({ label }) => label);
  const chosen = new Set([...classes.values()].flatMap((members) => members.slice(0, count)));
  return { train: pictures.filter((p) => chosen.has(p)), test: pictures.filter((p) => !chosen.has(p)) };
}

/** Writes the list as a CSV file that the CLI takes as DATA. */
export function listFile(pictures: Picture[]): string {
  const path = scratch('lists', `${digest(pictures)}.csv`);
  writeFileSync(path, csvFormat(pictures));
  return path;
}

/** Three channels, whatever the file has. */
export async function decode(path: string): Promise<Pixels> {
  const { data, info } = await sharp(path).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
