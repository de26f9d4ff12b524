import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { midfea, predictWithCli, type CliPrediction } from './cli.js';
import { writePng, writeShapeFolders } from './files.js';
import { probes } from './pictures.js';

export type Answer = Pick<CliPrediction, 'label' | 'unknown' | 'scores'>;

export interface Reference {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The command's answers for `probes()`. */
  answers: CliPrediction[];
}

export function predictProbesWithCli(model: string, folder: string): Promise<CliPrediction[]> {
  const paths = probes().map((picture, index) => writePng(join(folder, 'probes', `${index}.png`), picture));
  return predictWithCli(model, paths);
}

/** Has the command train a model of the shapes in this folder. */
export async function trainReference(folder: string, ...options: string[]): Promise<Reference> {
  const path = join(folder, 'shapes.midfea');
  writeShapeFolders(join(folder, 'train'), 8);
  await midfea('train', join(folder, 'train'), '-o', path, ...options);
  return { path, bytes: readFileSync(path), answers: await predictProbesWithCli(path, folder) };
}

export function expectSameAnswers(actual: Answer[], expected: Answer[], tolerance = 0.001): void {
  expect(actual.map(({ label, unknown }) => [label, unknown])).toEqual(
    expected.map(({ label, unknown }) => [label, unknown]),
  );
  expected.forEach(({ scores }, index) => {
    for (const [label, score] of Object.entries(scores)) {
      expect(Math.abs(actual[index]!.scores[label]! - score), `${label} in answer ${index}`).toBeLessThan(tolerance);
    }
  });
}
