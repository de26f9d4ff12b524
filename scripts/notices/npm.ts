import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { filesUnder, type Notice } from './notice.js';

function packageNotice(folder: string): Notice {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    name: string;
    version: string;
    license: string;
    repository?: string | { url: string };
  };
  // At any depth, since a codec's licence lies beside its binary.
  const files = filesUnder(folder).filter(
    (path) => /^(licen[cs]e|notice|copying)/i.test(basename(path)) && !relative(folder, path).includes('node_modules'),
  );
  const address = typeof repository === 'object' ? repository.url : repository;
  // npm reads OWNER/NAME as a place on GitHub.
  const source = address?.replace(/^git\+/, '').replace(/^[\w.-]+\/[\w.-]+$/, 'https://github.com/$&');
  return { name: `${name} ${version}`, licence: license, source, files };
}

/** The notices of the npm packages that these files of a bundle come from. */
export function npmNotices(sources: string[]): Notice[] {
  const folders = sources.flatMap((path) => /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)].sort().map(packageNotice);
}
