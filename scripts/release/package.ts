import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, withStage } from './staging.js';

/** Packs dist/ as it stands into `folder`, and gives the tarball's path. */
export function packPackage(folder: string): string {
  return withStage((stage) => {
    for (const name of ['package.json', 'README.md', 'LICENSE', 'dist']) {
      cpSync(join(root, name), join(stage, name), { recursive: true, dereference: true });
    }
    // `npm pack` would otherwise build again.
    run(stage, 'npm', 'pkg', 'delete', 'scripts');
    return join(folder, run(stage, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder).trim());
  });
}
