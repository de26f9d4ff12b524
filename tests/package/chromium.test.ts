import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { expectSameAnswers, trainReference, type Reference } from '../support/answers.js';
import { launchChromium } from '../support/browser.js';
import { predictWithCli } from '../support/cli.js';
import { encodePng, writeY4m } from '../support/files.js';
import { compileForPage, exportsOf, siteFor } from '../support/page.js';
import { dataRoot, root, scratchFolder } from '../support/paths.js';
import { drawShape, shapes } from '../support/pictures.js';
import { serve, type Server } from '../support/server.js';

const scratch = scratchFolder();
const formats = dataRoot && join(dataRoot, 'formats');
let reference: Reference;
let browser: Browser;
let server: Server;
let page: Page;
const inPage = exportsOf<typeof import('./pages/index.js')>(() => page);

beforeAll(async () => {
  reference = await trainReference(scratch.path);
  const files = {
    '/shapes.midfea': reference.bytes,
    ...Object.fromEntries(shapes.map((shape) => [`/${shape}.png`, encodePng(drawShape(shape, 100))])),
    '/worker.js': await compileForPage(join(import.meta.dirname, 'pages/worker.ts')),
  };
  const headers = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };
  const folders = formats ? { '/formats/': formats } : undefined;
  server = await serve(await siteFor(join(import.meta.dirname, 'pages/index.ts'), { files, folders, headers }));
  const frames = shapes.map((shape) => drawShape(shape, 100, 320, 240));
  browser = await launchChromium({ camera: writeY4m(join(scratch.path, 'shapes.y4m'), frames, 5) });
  page = await browser.newPage();
});
beforeEach(() => page.goto(server.url));
afterAll(async () => {
  await browser.close();
  await server.close();
  scratch.remove();
});

describe('sources', () => {
  test.each(['relaxed', 'simd'])("every kind gives the command's answers on the %s build", async (build) => {
    if (build === 'simd') await inPage.withoutRelaxedSimd();
    for (const { answers } of [...(await inPage.answersInPage()), ...(await inPage.answersFromFrames())]) {
      expectSameAnswers(answers, reference.answers);
    }
    const fetched = (await inPage.fetchedFiles()).filter((path) => path.endsWith('.wasm'));
    expect(fetched).toEqual([`/dist/midfea/predict-${build}.wasm`]);
    expect(await inPage.teachShapes()).toEqual(shapes);
  });

  test('a module worker predicts and trains', async () => {
    const [bySource, taught] = await inPage.answersInWorker();
    for (const { answers } of bySource) expectSameAnswers(answers, reference.answers);
    expect(taught).toEqual(shapes);
  });

  const bt601 = { matrix: 'smpte170m', primaries: 'bt709', transfer: 'iec61966-2-1', fullRange: false } as const;
  test.each<Parameters<typeof inPage.yuvDifference>[0]>([
    {},
    { colorSpace: bt601 },
    { colorSpace: { ...bt601, fullRange: true } },
    { colorSpace: { ...bt601, matrix: 'bt709' }, format: 'NV12' },
    { visibleRect: { x: 40, y: 20, width: 201, height: 151 } },
    { displayWidth: 480, displayHeight: 240 },
    { rotation: 90 },
    { rotation: 180, flip: true },
  ])('a YUV frame with %j is within 2 levels of its drawing', async (settings) => {
    expect(await inPage.yuvDifference(settings)).toBeLessThan(2);
  });

  test('a photo that is shrunk on the way is within 1 level, and keeps its coordinates', async () => {
    const { difference, regions } = await inPage.largePhoto();
    expect(difference).toBeLessThan(1);
    expect(regions[0]).toEqual(regions[1]);
  });

  test('transparency is white through a canvas too', async () => {
    expect(await inPage.transparencyDifference()).toBeLessThan(1);
  });

  test('a canvas may be drawn on, and the model disposed, straight after the call', async () => {
    expectSameAnswers(await inPage.answersWithoutWaiting(), reference.answers);
  });

  test('an image answers for the picture that it was loading at the call', async () => {
    expect(await inPage.labelsOfReusedImage(shapes.map((shape) => `/${shape}.png?reused`))).toEqual(shapes);
    expect(await inPage.labelInSlideShow('/cross.png?first', '/disc.png?next')).toBe('cross');
  });

  test('a canvas that gives false pixels is refused until it stops, and a faint noise is not', async () => {
    expect(await inPage.labelWithCanvasNoise(60)).toBe('UNSUPPORTED');
    expect(await inPage.labelWithCanvasNoise(2)).toBe('disc');
  });

  test('each bad source has its code, and harms no later one', async () => {
    const foreign = await serve({ files: { '/disc.png': encodePng(drawShape('disc', 0)) } });
    expect(await inPage.refusals(`${foreign.url}/disc.png`)).toEqual({
      video: 'NOT_READY',
      emptyImage: 'BAD_IMAGE',
      brokenImage: 'BAD_IMAGE',
      foreignImage: 'CROSS_ORIGIN',
      emptyCanvas: 'BAD_IMAGE',
      text: 'BAD_IMAGE',
      closedFrame: 'BAD_IMAGE',
      afterwards: 'disc',
    });
    await foreign.close();
  });

  test.runIf(formats && existsSync(formats))(
    "photos in every EXIF orientation give the command's answers",
    async () => {
      const names = readdirSync(join(formats!, 'exif')).filter((name) => name.endsWith('.jpg'));
      const answers = await Promise.all(names.map((name) => inPage.predictFile(`/formats/exif/${name}`)));
      const paths = names.map((name) => join(formats!, 'exif', name));
      expectSameAnswers(answers, await predictWithCli(reference.path, paths), 0.05);
    },
  );
});

describe('watch', () => {
  test('follows a camera', async () => {
    expect(await inPage.followCamera()).toEqual([...shapes].sort());
  });

  test.each(['visible', 'hidden'])('follows a %s video through changes of size, and ends with it', async (tab) => {
    if (tab === 'hidden') await inPage.withoutFrameCallbacks();
    expect(await inPage.followVideo()).toEqual(shapes);
  });

  test('queues no frames, and smooths as asked', async () => {
    expect(await inPage.afterBusySpell(0)).toMatchObject({ label: 'cross' });
    expect(await inPage.afterBusySpell(60_000)).toMatchObject({ label: 'disc' });
  });

  test('a strange frame does not flag the next', async () => {
    expect(await inPage.flagsAfterStrangeFrame()).toEqual([true, false]);
  });

  test.each(['signal', 'dispose'] as const)('ends quietly on %s', async (by) => {
    expect(await inPage.countUntilStopped(by)).toBe(2);
  });

  test('refuses a video that will never play', async () => {
    expect(await inPage.watchFailure()).toBe('NOT_READY');
    expect(await inPage.watchFailure('/missing.webm')).toBe('BAD_IMAGE');
  });
});

test('a page that predicts downloads one script and one binary, under 1.2 MB gzipped with its model', async () => {
  server.requests.length = 0;
  await page.evaluate(`import('/dist/index.js').then(({ loadModel }) => loadModel('/shapes.midfea')).then(() => {})`);
  const files = server.requests.filter((path) => path.startsWith('/dist/'));
  expect(files).toHaveLength(2);
  const downloads = [reference.bytes, ...files.map((path) => readFileSync(join(root, path)))];
  expect(downloads.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThan(1_200_000);
});
