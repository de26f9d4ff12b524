// Packs what has been built. Usage: main.ts COMMAND FOLDER
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { zipSync } from 'fflate';
import manifest from '../../package.json' with { type: 'json' };
import { filesUnder } from '../notices/notice.js';
import { packCommand } from './command.js';
import { packPackage } from './package.js';
import { root } from './staging.js';

function packSite(archive: string): string {
  const site = join(root, 'build/site');
  const files = filesUnder(site).map((path) => [relative(site, path), readFileSync(path)] as const);
  writeFileSync(archive, zipSync(Object.fromEntries(files)));
  return archive;
}

const [command, folder] = process.argv.slice(2).map((path) => resolve(path)) as [string, string];
const name = `midfea-${manifest.version}`;
mkdirSync(folder, { recursive: true });
console.log(packPackage(folder));
console.log(packSite(join(folder, `${name}-site.zip`)));
console.log(packCommand(command, `${name}-linux-x64`, folder));
