// What a user does on the Teach page.
import { readFileSync, writeFileSync } from 'node:fs';
import { zipSync, type Zippable } from 'fflate';
import { readProject } from 'midfea/train';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { writeShapeFolders } from '../support/files.js';
import type { Picture } from '../support/pictures.js';
import { button, card, classesOn, downloadTo, dropOn, textOf, untilSaved, type useSite } from './site.js';

export const threeEach = [
  ['cross', 3],
  ['disc', 3],
  ['stripes', 3],
];
export const blankProject = [
  ['Class 1', 0],
  ['Class 2', 0],
];

export const newsOn = (page: Page) => textOf(page.getByRole('status'));
export const classesArea = (page: Page) => page.getByRole('heading', { name: 'Collect examples' });

export function studioOn(site: ReturnType<typeof useSite>) {
  const shapePictures = writeShapeFolders(site.inScratch('shapes'), 3);

  /** Chromium reads its camera's file afresh each time the camera starts. */
  async function showToCamera(page: Page, frames: Picture[]): Promise<void> {
    if (await button(page, 'Turn off').isVisible()) await button(page, 'Turn off').click();
    site.film(frames);
    await button(page, 'Turn on the camera').click();
    await button(page, 'Turn off').waitFor();
  }

  /** A studio with three pictures of each shape. */
  async function openWithShapes(...options: [Parameters<typeof site.open>[1]?]): Promise<Page> {
    const page = await site.open('teach', ...options);
    await untilSaved(page);
    await dropOn(classesArea(page), [site.inScratch('shapes')]);
    await newsOn(page).toContain('Added 9 pictures');
    await classesOn(page).toEqual(threeEach);
    return page;
  }

  function writeZip(name: string, files: Zippable): string {
    writeFileSync(site.inScratch(name), zipSync(files));
    return site.inScratch(name);
  }

  async function downloadProject(page: Page, name = 'downloaded.zip') {
    const path = await downloadTo(site.inScratch(name), button(page, 'Download project'));
    return { path, ...(await readProject(readFileSync(path))) };
  }

  return { shapePictures, showToCamera, openWithShapes, writeZip, downloadProject };
}

export async function secondTab(first: Page): Promise<Page> {
  await untilSaved(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await untilSaved(second);
  return second;
}

/**
 * Lets the page's workers have only so many more requests of this kind, and holds the rest back until the function that
 * it gives is called. That keeps a job half done for as long as a test needs.
 */
export async function holdTrainer(page: Page, method: 'add' | 'train', allowed = 0) {
  await page.evaluate(
    ([method, allowed]) => {
      const post = Object.getOwnPropertyDescriptor(Worker.prototype, 'postMessage')!;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (message: { method?: string }) {
        const send = () => void Reflect.apply(post.value as () => void, this, [message]);
        if (held.length > 0 || (message.method === method && allowed-- <= 0)) held.push(send);
        else send();
      };
      addEventListener('release', () => {
        Object.defineProperty(Worker.prototype, 'postMessage', post);
        for (const send of held.splice(0)) send();
      });
    },
    [method, allowed] as [string, number],
  );
  return () => page.evaluate(() => dispatchEvent(new Event('release')));
}

/** Presses a key and keeps it down through several repeats. */
export async function holdKey(page: Page, key: string, modifier?: string): Promise<void> {
  if (modifier) await page.keyboard.down(modifier);
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
  if (modifier) await page.keyboard.up(modifier);
}

export const tallyOf = async (page: Page, name: string) =>
  parseInt(await card(page, name).locator('.tally').innerText());

export async function nameClasses(page: Page, names: readonly string[]): Promise<void> {
  await untilSaved(page);
  for (const [index, name] of names.entries()) {
    if (index >= 2) await button(page, 'Add a class').click();
    await page.getByRole('textbox', { name: 'Class name' }).nth(index).fill(name);
  }
}

export async function holdToRecord(
  page: Page,
  name: string,
  pictures: number,
  by: 'mouse' | 'keyboard' = 'mouse',
): Promise<void> {
  const tally = () => tallyOf(page, name);
  const goal = (await tally()) + pictures;
  const record = button(card(page, name), 'Hold to record');
  await (by === 'mouse' ? record.hover() : record.focus());
  await (by === 'mouse' ? page.mouse.down() : page.keyboard.down('Space'));
  await expect.poll(tally).toBeGreaterThanOrEqual(goal);
  await (by === 'mouse' ? page.mouse.up() : page.keyboard.up('Space'));
  await record.waitFor();
}
