import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The folder that holds data/, formats/ and peers/. Tests that need it skip without it. */
export const dataRoot = process.env.MIDFEA_DATA;

export interface Scratch extends Disposable {
  path: string;
  remove(): void;
}

/** An empty folder outside the checkout. */
export function scratchFolder(): Scratch {
  const path = mkdtempSync(join(tmpdir(), 'midfea-'));
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  return { path, remove, [Symbol.dispose]: remove };
}
