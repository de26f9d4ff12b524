import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { toolchainPrefix } from '../../scripts/notices/toolchain.js';
import { root, scratchFolder } from '../support/paths.js';

test('building the command installs nothing beyond the native toolchain', () => {
  using cache = scratchFolder();
  const native = toolchainPrefix('MIDFEA_NATIVE');
  symlinkSync(native, join(cache.path, basename(native)));
  // CMake only says what it was asked, so that the build which the other tests use is left alone.
  const script = 'cmake() { echo "$@"; }; export -f cmake; bash scripts/build-command.sh';
  const env = { ...process.env, MIDFEA_CACHE: cache.path };
  expect(String(execFileSync('bash', ['-c', script], { cwd: root, env }))).toBe(
    '--build build/native --target midfea\n',
  );
  expect(readdirSync(cache.path)).toEqual([basename(native)]);
});
