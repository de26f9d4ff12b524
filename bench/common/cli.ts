// The command line, as users call it. Results are cached by the binary and by the bytes of every input.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cliPath, midfea } from '../../tests/support/cli.ts';
import { cached, cachedPath, contentDigest, digest } from './cache.ts';
import { scratch } from './paths.ts';
import { listFile, type Picture, picturesDigest } from './pictures.ts';
import type { Accuracy, Answer } from './scores.ts';

export interface Prediction extends Answer {
  unknown: boolean;
  novelty: number;
}

export interface Validation extends Accuracy {
  meanAbsoluteError: number;
  splits: Accuracy[];
}

/** A list of pictures, or the path of anything that the CLI takes as DATA. */
export type Data = Picture[] | string;

/** `--set` arguments. */
export const settings = (...pairs: string[]) => pairs.flatMap((pair) => ['--set', pair]);

const argument = (part: Data) => (typeof part === 'string' ? part : listFile(part));

function keyOf(parts: Data[]): string {
  const follow = (part: Data) => {
    if (typeof part !== 'string') return [picturesDigest(part), part.map((row) => ({ ...row, path: '' }))];
    if (!part.startsWith('/')) return part;
    return [part, part.replace(/\.npy$/, '.csv')].filter(existsSync).map(contentDigest);
  };
  return digest([cliPath, ...parts].map(follow));
}

/** Runs a command that writes files, and gives the path of the main one. Paths among the arguments must be absolute. */
async function cliOutput(name: string, ...parts: Data[]): Promise<string> {
  const folder = await cachedPath(name, keyOf(parts), (path) => {
    mkdirSync(path);
    return midfea(...parts.map(argument), '-o', join(path, name));
  });
  return join(folder, name);
}

export function cliJson<T>(...parts: Data[]): Promise<T> {
  return cached('json', keyOf(parts), async () => JSON.parse(await midfea(...parts.map(argument), '--json')) as T);
}

export function trainWithCli(data: Data, ...options: string[]): Promise<string> {
  return cliOutput('model.midfea', 'train', data, ...options);
}

/** The mean accuracy per class that `train` prints, in percent. */
export function trainingReport(data: Data): Promise<string> {
  return cached('reported', keyOf([data]), async () => {
    const text = await midfea('train', argument(data), '-o', scratch('reported.midfea'));
    return /^Accuracy per class +([\d.]+)%/m.exec(text)?.[1] ?? 'nothing';
  });
}

export function extractWithCli(model: string, data: Data): Promise<string> {
  return cliOutput('features.npy', 'extract', model, data);
}

export function crossValidate(data: Data, ...options: string[]): Promise<Validation> {
  return cliJson('crossval', data, ...options);
}

export function predictWithCli(model: string, pictures: Picture[], ...options: string[]): Promise<Prediction[]> {
  return cached('predictions', keyOf([model, pictures, ...options]), async () => {
    const lines = await midfea('predict', model, ...pictures.map(({ path }) => path), '--json', ...options);
    return lines
      .trim()
      .split('\n')
      .map((line) => {
        const { label, confidence, unknown, novelty } = JSON.parse(line) as Prediction;
        return { label, confidence, unknown, novelty };
      });
  });
}
