import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { notices } from '../../web/notices-plugin.js';
import { root, scratchFolder } from '../support/paths.js';

test("a site's notices cover the package, and what its pages and workers bundle", async () => {
  using scratch = scratchFolder();
  const files = {
    'index.html': '<script type="module" src="./page.js"></script>',
    'page.js': "import { h } from 'preact'; console.log(h, new Worker(new URL('./worker.js', import.meta.url)));",
    'worker.js': "import { openDB } from 'idb'; openDB('test');",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch.path, name), text);
  symlinkSync(join(root, 'node_modules'), join(scratch.path, 'node_modules'));
  await build({ root: scratch.path, configFile: false, logLevel: 'error', plugins: [notices()] });

  const words = (path: string) => readFileSync(path, 'utf8').trim().replace(/\s+/g, ' ');
  const written = words(join(scratch.path, 'dist/NOTICES.txt'));
  for (const path of ['LICENSE', 'dist/NOTICES.md', 'node_modules/preact/LICENSE', 'node_modules/idb/LICENSE']) {
    expect(written.includes(words(join(root, path))), path).toBe(true);
  }
  expect(written).not.toContain('## @preact/signals');
});
