import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

export const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8' });

/** Lends `use` an empty folder to put an archive's contents together in. */
export function withStage<Result>(use: (stage: string) => Result): Result {
  const stage = mkdtempSync(join(tmpdir(), 'midfea-'));
  try {
    return use(stage);
  } finally {
    rmSync(stage, { recursive: true });
  }
}
