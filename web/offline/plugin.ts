import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const fileName = 'service-worker.js';

/** Builds the service worker, and tells it which files make up this version of the site. */
export function offline(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    enforce: 'post',
    buildStart() {
      this.emitFile({ type: 'chunk', id: fileURLToPath(new URL('service-worker.ts', import.meta.url)), fileName });
    },
    generateBundle(_options, bundle) {
      const worker = bundle[fileName];
      if (worker?.type !== 'chunk') this.error('The service worker was not built.');
      const assets = Object.keys(bundle).filter((name) => name.startsWith('assets/') || name === 'NOTICES.txt');
      const version = createHash('sha256').update(assets.sort().join()).digest('hex').slice(0, 16);
      worker.code = `const SITE = ${JSON.stringify({ version, assets })};\n${worker.code}`;
    },
  };
}
