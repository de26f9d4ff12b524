import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { workingPage } from '../../web/teach/working-page.js';
import { launchChromium } from '../support/browser.js';
import { writeY4m } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawClutter, drawShape, shapes } from '../support/pictures.js';
import { addShapes, testTrainer } from '../support/teaching.js';

const scratch = scratchFolder();
const library = readFileSync(join(root, 'dist/midfea.global.js'), 'utf8');
const names = ['disc', '</script><b>cross', 'stripes `${é}`'];
let browser: Browser;

beforeAll(async () => {
  const frames = [...shapes.map((shape) => drawShape(shape, 100, 320, 240, 0.33)), drawClutter(1, 320, 240)];
  const held = frames.flatMap((frame) => Array<typeof frame>(10).fill(frame));
  browser = await launchChromium({ camera: writeY4m(join(scratch.path, 'camera.y4m'), held, 10) });
});
afterAll(async () => {
  await browser.close();
  scratch.remove();
});

/** Opens a page as a double click does, with no network. `requests` is all that it asks for after that. */
async function open(html: string, prepare?: () => void): Promise<{ page: Page; requests: string[] }> {
  const path = join(scratch.path, 'my model.html');
  writeFileSync(path, html);
  const page = await browser.newPage({ offline: true, locale: 'en-GB' });
  onTestFinished(() => page.close());
  if (prepare) await page.addInitScript(prepare);
  const requests: string[] = [];
  page.on('request', (request) => request.isNavigationRequest() || requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, requests };
}

const heading = (page: Page) => () => page.locator('h1').textContent();

let classifier: Uint8Array | undefined;
async function classifierPage(text = library): Promise<string> {
  if (!classifier) {
    const trainer = await testTrainer({ mirror: true });
    await addShapes(trainer, names);
    classifier = (await trainer.train()).save();
  }
  return workingPage(text, classifier);
}

test('it names what the camera shows, from a file and offline, and keeps names as text', async () => {
  const { page, requests } = await open(await classifierPage());
  for (const name of [...names, 'Not sure']) await expect.poll(heading(page)).toBe(name);
  expect(
    (await page.locator('pre').textContent())!
      .replace(/: \d+%/g, '')
      .split('\n')
      .sort(),
  ).toEqual(names.toSorted());
  expect(await page.locator('video').evaluate((video) => video.style.transform)).toBe('scaleX(-1)');
  expect(requests).toEqual([]);

  await page.locator('video').evaluate((video: HTMLVideoElement) => {
    for (const track of (video.srcObject as MediaStream).getTracks()) track.stop();
  });
  await expect.poll(heading(page)).toBe('The camera stopped');
});

test("it shows a regressor's number", async () => {
  const trainer = await testTrainer();
  for (let i = 0; i < 24; i++) await trainer.add(drawShape('disc', i, 160, 120, 0.15 + i / 100), 15 + i);
  const { page } = await open(workingPage(library, (await trainer.train()).save()));
  await expect.poll(async () => Math.abs(Number(await heading(page)()) - 33)).toBeLessThan(5);
});

test('its own code comes first, is short, and can be changed', async () => {
  const html = await classifierPage();
  expect(html.slice(0, html.indexOf('base64,')).split('\n').length).toBeLessThan(70);
  const { page } = await open(html.replace('answer.textContent = label;', 'answer.textContent = label + "!";'));
  await expect.poll(heading(page)).toBe('disc!');
});

test('markup within the library stays part of it, and so do its notices', async () => {
  const markup = '<!-- <script> </SCRIPT>';
  const { page } = await open(await classifierPage(`document.title = '${markup}';\n${library}`));
  expect(await page.title()).toBe(markup);
  const script = await page.locator('script').last().textContent();
  for (const words of ['Mozilla Public License', 'Apache License', 'Rich Felker']) expect(script).toContain(words);
});

test('it says why when the camera is refused', async () => {
  const { page } = await open(await classifierPage(), () => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('Permission denied'));
  });
  await expect.poll(heading(page)).toBe('Could not start');
  expect(await page.locator('pre').textContent()).toMatch(/Permission denied.*needs a camera/s);
});
