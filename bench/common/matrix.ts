import { readFileSync, writeFileSync } from 'node:fs';
import { csvFormat } from 'd3-dsv';
import { dump, parse } from 'npyjs';
import type { Picture } from './pictures.ts';

export function joinRows(rows: Float32Array[]): Float32Array {
  const width = rows[0]?.length ?? 0;
  const joined = new Float32Array(rows.length * width);
  rows.forEach((row, index) => {
    joined.set(row, index * width);
  });
  return joined;
}

/** Writes X.npy, and X.csv to describe its rows. */
export function writeMatrix(path: string, pictures: Picture[], rows: Float32Array[]): string {
  const values = joinRows(rows);
  writeFileSync(path, new Uint8Array(dump(values, [rows.length, values.length / rows.length])));
  writeFileSync(path.replace(/\.npy$/, '.csv'), csvFormat(pictures));
  return path;
}

export function readMatrix(path: string): Float32Array[] {
  const { data, shape } = parse(new Uint8Array(readFileSync(path)).buffer);
  const [count = 0, width = 0] = shape;
  return Array.from({ length: count }, (_, row) => (data as Float32Array).subarray(row * width, (row + 1) * width));
}
