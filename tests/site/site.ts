import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { writeY4m } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape, type Picture, type Shape } from '../support/pictures.js';
import { serve, type Server, type Site } from '../support/server.js';

/** Every test runs the site away from the root of its host. */
export const subPath = '/some/sub path/';

export interface Visit {
  context?: BrowserContextOptions;
  /** Runs before the site loads. */
  prepare?: (page: Page, origin: string) => Promise<unknown>;
}

/**
 * Builds and serves the site for a test file, with a browser whose camera plays whatever `film` was last given.
 * MIDFEA_SITE names a site that is built already.
 */
export function useSite() {
  const scratch = scratchFolder();
  const inScratch = (...parts: string[]) => join(scratch.path, ...parts);
  const film = (frames: Picture[]) => writeY4m(inScratch('camera.y4m'), frames);
  const folder = process.env.MIDFEA_SITE ?? inScratch('site');
  const host = (files: Site['files'] = {}) =>
    serve({
      files,
      folders: { [subPath]: folder },
      headers: { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" },
    });
  let server: Server;
  let browser: Browser;

  beforeAll(async () => {
    // Vitest's NODE_ENV would make this a development build.
    process.env.NODE_ENV = 'production';
    if (!process.env.MIDFEA_SITE)
      await build({ root: join(root, 'web'), logLevel: 'error', build: { outDir: folder } });
    [server, browser] = await Promise.all([host(), launchChromium({ camera: film(takeOf('disc', 0)) })]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), server.close()]);
    scratch.remove();
  });

  /** Opens an address as a new visitor. The test fails if a script does, or if anything tries another origin. */
  async function visit(url: string, { context: options, prepare }: Visit = {}): Promise<Page> {
    const context = await browser.newContext({ serviceWorkers: 'block', ...options });
    const faults: string[] = [];
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`request for ${request.url()}`);
    });
    context.on('weberror', (failure) => faults.push(String(failure.error())));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await prepare?.(page, new URL(url).origin);
    await page.goto(url);
    return page;
  }

  const open = (path: string, options?: Visit & { from?: Server }) =>
    visit(`${(options?.from ?? server).url}${subPath}#/${path}`, options);
  return { folder, inScratch, film, host, visit, open };
}

/** One shape, moving about. */
export const takeOf = (shape: Shape, firstSeed: number, length = 15) =>
  Array.from({ length }, (_, index) => drawShape(shape, firstSeed + index));

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const card = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

export const textOf = (locator: Locator) => expect.poll(async () => (await locator.allInnerTexts()).join('\n'));

export const answerOn = (page: Page) => textOf(page.getByTestId('answer'));

export const alertsOn = (page: Page) => textOf(page.getByRole('alert'));

/** Each class of the studio with its number of pictures. */
export const classesOn = (page: Page) =>
  expect.poll(() =>
    page
      .locator('.class-card')
      .evaluateAll((cards) =>
        cards.map((each) => [each.querySelector('input')!.value, parseInt(each.querySelector('.tally')!.textContent)]),
      ),
  );

export const untilSaved = (page: Page) => textOf(page.getByTestId('save-status')).toContain('saved locally');

export async function choose(opener: Locator, files: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([opener.page().waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles(files);
}

/** Drags files or folders from the desktop, as the browser would see it. */
export async function dropOn(target: Locator, files: string[]): Promise<void> {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  const devtools = await target.page().context().newCDPSession(target.page());
  const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, ...drag });
  }
}

export async function downloadTo(path: string, opener: Locator): Promise<string> {
  const [download] = await Promise.all([opener.page().waitForEvent('download'), opener.click()]);
  await download.saveAs(path);
  return path;
}

export async function train(page: Page): Promise<void> {
  await button(page, /^Train( again)?$/).click();
  await textOf(page.locator('#train-status')).toContain('Trained on');
}

/** The confidence bars, in order, as fractions. */
export async function barsOn(page: Page): Promise<[string, number][]> {
  const rows = page.getByRole('list', { name: 'Confidence' }).getByRole('listitem');
  return rows.evaluateAll((items) =>
    items.map((item): [string, number] => [
      item.firstChild!.textContent!,
      parseInt(item.lastChild!.textContent!) / 100,
    ]),
  );
}
