// Packs the builds that the other tests use. `npm run release` does the same with a command built for x86-64-v3.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { filesUnder } from '../../scripts/notices/notice.js';
import { toolchainPrefix } from '../../scripts/notices/toolchain.js';
import { cliPath } from '../support/cli.js';
import { writePng, writeShapeFolders } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';

const scratch = scratchFolder();
const name = `midfea-${manifest.version}`;
const release = join(scratch.path, 'release');
const unpacked = join(realpathSync(scratch.path), 'some folder');
const toolchain = toolchainPrefix('MIDFEA_NATIVE');

const run = (program: string, ...args: string[]) =>
  promisify(execFile)(program, args, { cwd: scratch.path, maxBuffer: 2 ** 26 });

beforeAll(async () => {
  await run(join(root, 'node_modules/.bin/tsx'), join(root, 'scripts/release/main.ts'), cliPath, release);
  await run('tar', 'xf', join(release, `${name}-linux-x64.tar.gz`));
  renameSync(join(scratch.path, `${name}-linux-x64`), unpacked);
});
afterAll(() => scratch.remove());

test('a release is the package, the site and the command', async () => {
  expect(readdirSync(release).sort()).toEqual([`${name}-linux-x64.tar.gz`, `${name}-site.zip`, `${name}.tgz`]);

  const packed = (await run('tar', 'tf', join(release, `${name}.tgz`))).stdout.split('\n');
  for (const path of ['index.js', 'midfea.global.js', 'NOTICES.md']) expect(packed).toContain(`package/dist/${path}`);

  const site = unzipSync(readFileSync(join(release, `${name}-site.zip`)));
  const paths = Object.keys(site).map((path) => join(root, 'build/site', path));
  expect(paths).toEqual(filesUnder(join(root, 'build/site')));
  expect(Buffer.from(site['index.html']!)).toEqual(readFileSync(join(root, 'build/site/index.html')));
});

test('the command trains and reads every kind of picture, with only its own folder and the C library', async () => {
  writeShapeFolders(join(scratch.path, 'shapes'), 6);
  await run('env', '-i', join(unpacked, 'bin/midfea'), 'train', 'shapes', '-o', 'shapes.midfea');

  // The last three each need one of libvips's modules.
  const pictures = ['png', 'jpg', 'webp', 'avif', 'jxl', 'bmp'].map((extension) => `cross.${extension}`);
  writePng(join(scratch.path, 'original.png'), drawShape('cross', 100));
  for (const picture of pictures) await run(join(toolchain, 'bin/vips'), 'copy', 'original.png', picture);
  const command = [join(unpacked, 'bin/midfea'), 'predict', 'shapes.midfea', ...pictures, '--json'];
  const { stdout, stderr } = await run('env', '-i', 'LD_DEBUG=files', ...command);
  expect(stdout.match(/(?<="label":")\w+/g)).toEqual(pictures.map(() => 'cross'));

  const loaded = stderr.match(/(?<=calling init: ).*/g)!;
  expect(loaded.filter((path) => /\/vips-\w+\.so$/.test(path))).toHaveLength(3);
  const cLibrary = /\/(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\.so\.\d$/;
  expect(loaded.filter((path) => !path.startsWith(unpacked) && !cLibrary.test(path))).toEqual([]);
});

test('no file of the command names the toolchain that built it', () => {
  expect(filesUnder(unpacked).filter((path) => readFileSync(path).includes(toolchain))).toEqual([]);
});

test('the notices hold the terms of what is linked, loaded later, or compiled in', () => {
  const notices = readFileSync(join(unpacked, 'NOTICES.md'), 'utf8');
  const terms = {
    midfea: 'Permission is hereby granted',
    libvips: 'GNU LESSER GENERAL PUBLIC LICENSE',
    fftw: 'GNU GENERAL PUBLIC LICENSE',
    libstdcxx: 'GCC RUNTIME LIBRARY EXCEPTION',
    libjxl: 'Redistribution and use',
    eigen: 'Mozilla Public License',
    cli11: 'Redistribution and use',
  };
  for (const [library, words] of Object.entries(terms)) {
    expect(notices.split('\n## ').find((section) => section.split(/\s/)[0] === library)).toContain(words);
  }
});
