// What each interface makes of a picture file. docs/limits.md has the same table.
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { encodePng } from '../support/files.js';
import { exportsOf, siteFor } from '../support/page.js';
import { drawShape, paint } from '../support/pictures.js';
import { serve, type Server } from '../support/server.js';
import { keepFile, type Outcome } from './pages/keep-file.js';
import { Workspace } from './workspace.js';

const here = new Workspace();
let browser: Browser;
let server: Server;
let page: Page;
const inPage = exportsOf<typeof import('./pages/keep-file.js')>(() => page);

/** Puts a chunk after a PNG's header. */
function withChunk(png: Uint8Array, type: string, hex: string): Buffer {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(hex, 'hex')]);
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer).swap32();
  return Buffer.concat([png.subarray(0, 33), word(body.length - 4), body, word(crc32(body)), png.subarray(33)]);
}

// A dull red, with a white top left quarter.
const plain = encodePng(paint(128, 128, (x, y) => (x < 64 && y < 64 ? [255, 255, 255] : [150, 60, 60])));
const exif = (orientation: number) => `4d4d002a0000000800010112000300000001000${orientation}000000000000`;

beforeAll(async () => {
  here.trainShapes();
  here.write({
    'plain.png': plain,
    'linear.png': withChunk(plain, 'gAMA', '000186a0'),
    'usual.png': withChunk(plain, 'gAMA', '0000b18f'),
    'turned.png': withChunk(plain, 'eXIf', exif(3)),
    'busy.png': encodePng(drawShape('stripes', 1)),
  });
  here.ok(`vips copy turned.png turned.jpg[Q=98]; vips copy turned.png turned.webp[lossless]
    vips icc_transform plain.png p3.png p3 --input-profile srgb; vips copy p3.png p3.jpg[Q=98]
    vips copy busy.png whole.jpg[keep=none]; vips copy busy.png progressive.jpg[interlace]`);
  server = await serve(await siteFor(join(import.meta.dirname, 'pages/keep-file.ts')));
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(server.url);
});
afterAll(async () => {
  await browser.close();
  await server.close();
});

/** The picture as the command, Node and Chromium each take it in. */
async function readEverywhere(file: Uint8Array): Promise<Outcome[]> {
  here.write({ given: file });
  const { status } = here.shell(
    'rm -rf seen; midfea inspect shapes.midfea given -o seen; cp seen/*-picture.png input.png',
  );
  return [
    status === 0 ? [...here.read('input.png')] : 'refused',
    await keepFile([...file]),
    await inPage.keepFile([...file]),
  ];
}

test.each([
  ['whole.jpg', -2, true],
  ['progressive.jpg', -2, true],
  ['whole.jpg', 0.3, false],
  ['whole.jpg', 0.9, false],
  ['progressive.jpg', 0.5, false],
])('%s cut at %d is read everywhere: %s', async (name, end, isRead) => {
  const whole = here.read(name);
  const outcomes = await readEverywhere(whole.subarray(0, end < 0 ? end : end * whole.length));
  expect(outcomes.map((outcome) => outcome !== 'refused')).toEqual([isRead, isRead, isRead]);
});

function describe(outcome: Outcome): string {
  if (outcome === 'refused') return outcome;
  const { data, width, height, channels } = decode(Uint8Array.from(outcome));
  const at = (place: number) =>
    data.subarray((Math.floor(place * height) * width + Math.floor(place * width)) * channels);
  const [red, green] = at(0.25)[1]! > 240 ? at(0.75) : at(0.25);
  const colour = Math.abs(red! - 150) + Math.abs(green! - 60) < 5 ? 'red' : green! > 120 ? 'pale' : 'dull';
  return at(0.25)[1]! > 240 ? colour : `${colour}, turned`;
}

test.each([
  ['plain.png', 'red', 'red', 'red'],
  ['turned.jpg', 'red, turned', 'red, turned', 'red, turned'],
  ['turned.png', 'red, turned', 'red, turned', 'red, turned'],
  ['turned.webp', 'red, turned', 'refused', 'red'],
  ['linear.png', 'pale', 'pale', 'pale'],
  ['usual.png', 'red', 'red', 'red'],
  ['p3.png', 'red', 'dull', 'red'],
  ['p3.jpg', 'red', 'dull', 'red'],
])('%s is %s in the command, %s in Node and %s in Chromium', async (name, ...expected) => {
  expect((await readEverywhere(here.read(name))).map(describe)).toEqual(expected);
});

test('Node turns a PNG in each of the eight ways as libvips does', async () => {
  const pixels = (file: Outcome | Buffer) => {
    const { data, width, channels } = decode(Uint8Array.from(file as number[]));
    return [width, ...data.filter((_, i) => i % channels === 0)];
  };
  for (let orientation = 1; orientation <= 8; orientation++) {
    const file = withChunk(encodePng(paint(3, 2, (x, y) => [x + 3 * y])), 'eXIf', exif(orientation));
    here.write({ 'tagged.png': file });
    here.ok('vips autorot tagged.png upright.png');
    expect(pixels(await keepFile([...file]))).toEqual(pixels(here.read('upright.png')));
  }
});
