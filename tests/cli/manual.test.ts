import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeShapeFolders } from '../support/files.js';
import { root } from '../support/paths.js';
import { png, Workspace } from './workspace.js';

const manual = readFileSync(join(root, 'docs/cli.md'), 'utf8');
const blocks = (language: string) =>
  [...manual.matchAll(new RegExp(`^\`{3}${language}\n([^\`]+)`, 'gm'))].map((match) => match[1]!);

const here = new Workspace();
beforeAll(() => {
  writeShapeFolders(here.path('pictures/train'), 4);
  writeShapeFolders(here.path('pictures/test'), 2, 100);
  here.write({ 'photo.png': png('disc', 200), 'labels.csv': blocks('csv')[0]! });
});

test.each(blocks('sh').flatMap((block) => block.trim().split('\n')))('%s', (line) => {
  expect(here.ok(line).stdout).not.toBe('');
});
