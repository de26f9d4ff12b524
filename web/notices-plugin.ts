import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { formatSections } from '../scripts/notices/notice.js';
import { npmNotices } from '../scripts/notices/npm.js';

/** Puts NOTICES.txt beside the site: the package's notices, and those of all else that its pages and workers bundle. */
export function notices(): Plugin {
  // Vite's own helper, which loads a page's parts, is in the bundle too.
  const sources = [join(import.meta.dirname, '../node_modules/vite/')];
  const renderChunk: Plugin['renderChunk'] = (_code, { moduleIds }) => void sources.push(...moduleIds);
  return {
    name: 'notices',
    apply: 'build',
    config: () => ({ worker: { plugins: () => [{ name: 'notices-of-workers', renderChunk }] } }),
    renderChunk,
    generateBundle() {
      const ofPackage = readFileSync(join(import.meta.dirname, '../dist/NOTICES.md'), 'utf8');
      const others = npmNotices(sources).filter(({ name }) => !ofPackage.includes(`## ${name}\n`));
      // The mark tells a browser the encoding, which hosts seldom state for text.
      this.emitFile({ type: 'asset', fileName: 'NOTICES.txt', source: `\ufeff${ofPackage}${formatSections(others)}` });
    },
  };
}
