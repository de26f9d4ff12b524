import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from './paths.js';

export const cliPath = process.env.MIDFEA_CLI ?? join(root, 'build/native/midfea');

/** Runs `midfea` and gives its standard output. A failure rejects with its standard error. */
export async function midfea(...args: string[]): Promise<string> {
  return (await promisify(execFile)(cliPath, args, { maxBuffer: 2 ** 28 })).stdout;
}

export interface CliPrediction {
  path: string;
  label: string;
  confidence: number;
  unknown: boolean;
  scores: Record<string, number>;
  value?: number;
}

export async function predictWithCli(model: string, pictures: string[]): Promise<CliPrediction[]> {
  const lines = (await midfea('predict', model, ...pictures, '--json')).trim().split('\n');
  return lines.map((line) => JSON.parse(line) as CliPrediction);
}
