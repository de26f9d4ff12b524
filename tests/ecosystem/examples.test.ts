// The examples that use dist/midfea.global.js, each set up as its first lines say.
import { copyFileSync, cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { trainReference, type Reference } from '../support/answers.js';
import { launchChromium } from '../support/browser.js';
import { encodePng, writePng, writeY4m } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape, shapes } from '../support/pictures.js';
import { serve } from '../support/server.js';

const scratch = scratchFolder();
let reference: Reference;
let browser: Browser;

beforeAll(async () => {
  reference = await trainReference(scratch.path);
  const frames = shapes.flatMap((shape) =>
    Array<ReturnType<typeof drawShape>>(10).fill(drawShape(shape, 100, 320, 240)),
  );
  browser = await launchChromium({ camera: writeY4m(join(scratch.path, 'shapes.y4m'), frames, 10) });
});
afterAll(async () => {
  await browser.close();
  scratch.remove();
});

function setUp(example: string, ...others: string[]): string {
  const folder = join(scratch.path, example);
  cpSync(join(root, 'examples', example), folder, { recursive: true });
  for (const path of ['dist/midfea.global.js', ...others]) copyFileSync(join(root, path), join(folder, basename(path)));
  copyFileSync(reference.path, join(folder, 'model.midfea'));
  return folder;
}

/** Also gives the page's uncaught errors. */
async function open(address: string): Promise<{ page: Page; errors: Error[] }> {
  const page = await browser.newPage({ offline: address.startsWith('file:') });
  onTestFinished(() => page.close());
  const errors: Error[] = [];
  await page.on('pageerror', (error) => errors.push(error)).goto(address);
  return { page, errors };
}

const openPlainPage = () => open(pathToFileURL(join(setUp('plain-page'), 'index.html')).href);

test('the plain page, opened from its folder, ranks the classes of a picture', async () => {
  const { page, errors } = await openPlainPage();
  await page.getByLabel('Model').setInputFiles(reference.path);
  for (const shape of shapes) {
    await page.getByLabel('Picture').setInputFiles(writePng(join(scratch.path, `${shape}.png`), drawShape(shape, 100)));
    await expect.poll(() => page.locator('h1').textContent()).toBe(shape);
    const items = await page.locator('li').allTextContents();
    expect([items.length, items[0]!.split(':')[0]]).toEqual([shapes.length, shape]);
  }
  expect(errors).toEqual([]);
  expect(await page.evaluate('Object.keys(midfea).sort()')).toEqual(['MidfeaError', 'limits', 'loadModel']);
});

test('a page opened from its folder is told why it cannot name a file there', async () => {
  const { page } = await openPlainPage();
  expect(await page.evaluate("midfea.loadModel('model.midfea').catch(String)")).toMatch(/Serve the folder/);
});

test('the p5.js sketch follows the camera, and all that p5.js draws on is a source', async () => {
  const server = await serve({
    folders: { '/': setUp('p5', 'node_modules/p5/lib/p5.min.js') },
    files: { '/cross.png': encodePng(drawShape('cross', 100)) },
  });
  onTestFinished(() => server.close());
  const { page, errors } = await open(server.url);
  for (const shape of shapes) await expect.poll(() => page.evaluate('answer')).toBe(shape);

  const labels = await page.evaluate(`(async () => {
    noLoop();
    const classifier = await midfea.loadModel('model.midfea');
    const picture = await new Promise((resolve) => loadImage('cross.png', resolve));
    const [graphics, canvas] = [createGraphics(160, 120), createCanvas(160, 120)];
    graphics.image(picture, 0, 0);
    image(picture, 0, 0);
    const sources = [picture, graphics, canvas, createImg('cross.png', 'A cross')];
    return Promise.all(sources.map(async (source) => (await classifier.predict(source)).label));
  })()`);
  expect(labels).toEqual(['cross', 'cross', 'cross', 'cross']);
  expect(errors).toEqual([]);
});
