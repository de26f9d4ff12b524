import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { writeShapeFolders } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';

test('an outside project finds the installed core, and runs a model that the installed command trained', async () => {
  using scratch = scratchFolder();
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd: scratch.path });
  const prefix = join(scratch.path, 'prefix');
  await run('cmake', '--install', join(root, 'build/native'), '--prefix', prefix);

  writeShapeFolders(join(scratch.path, 'shapes'), 6);
  await run(join(prefix, 'bin/midfea'), 'train', 'shapes', '-o', 'shapes.midfea');

  const source = join(root, 'tests/install/consumer');
  await run(
    'cmake',
    '-S',
    source,
    '-B',
    'out',
    '-GNinja',
    '-DCMAKE_CXX_COMPILER=clang++',
    `-DCMAKE_PREFIX_PATH=${prefix}`,
  );
  await run('cmake', '--build', 'out');
  writeFileSync(join(scratch.path, 'pixels'), drawShape('cross', 100, 160, 120).data);
  const { stdout } = await run(join(scratch.path, 'out/classify'), 'shapes.midfea', 'pixels', '160', '120');
  expect(stdout).toBe('cross\n');
});
