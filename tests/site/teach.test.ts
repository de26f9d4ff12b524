import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { midfea, predictWithCli } from '../support/cli.js';
import { writePng, writeShapeFolders } from '../support/files.js';
import { root } from '../support/paths.js';
import { drawClutter, drawShape, paint, shapes, type Picture } from '../support/pictures.js';
import { serve } from '../support/server.js';
import {
  answerOn,
  barsOn,
  button,
  card,
  choose,
  classesOn,
  downloadTo,
  takeOf,
  textOf,
  train,
  untilSaved,
  useSite,
} from './site.js';

const site = useSite();

/** Chromium reads its camera's file afresh each time the camera starts. */
async function showToCamera(page: Page, frames: Picture[]): Promise<void> {
  if (await button(page, 'Turn off').isVisible()) await button(page, 'Turn off').click();
  site.film(frames);
  await button(page, 'Turn on the camera').click();
  await button(page, 'Turn off').waitFor();
}

async function nameClasses(page: Page, names: readonly string[]): Promise<void> {
  await untilSaved(page);
  for (const [index, name] of names.entries()) {
    if (index >= 2) await button(page, 'Add a class').click();
    await page.getByRole('textbox', { name: 'Class name' }).nth(index).fill(name);
  }
}

async function holdToRecord(page: Page, name: string, pictures: number, by: 'mouse' | 'keyboard'): Promise<void> {
  const tally = async () => parseInt(await card(page, name).locator('.tally').innerText());
  const goal = (await tally()) + pictures;
  const record = button(card(page, name), 'Hold to record');
  await (by === 'mouse' ? record.hover() : record.focus());
  await (by === 'mouse' ? page.mouse.down() : page.keyboard.down('Space'));
  await expect.poll(tally).toBeGreaterThanOrEqual(goal);
  await (by === 'mouse' ? page.mouse.up() : page.keyboard.up('Space'));
  await record.waitFor();
}

/** Builds an app from nothing but the studio's code and model, as its user would. */
async function serveSnippet(snippet: string) {
  writeFileSync(site.inScratch('app/main.js'), snippet);
  writeFileSync(site.inScratch('app/index.html'), '<!doctype html><script type="module" src="./main.js"></script>');
  mkdirSync(site.inScratch('app/node_modules'));
  symlinkSync(root, site.inScratch('app/node_modules/midfea'));
  await build({ root: site.inScratch('app'), logLevel: 'error' });
  const server = await serve({ folders: { '/': site.inScratch('app/dist') } });
  onTestFinished(() => server.close());
  return `${server.url}/`;
}

test('three classes taught by camera survive a reload, answer live, and answer the same elsewhere', async () => {
  const page = await site.open('teach');
  await nameClasses(page, shapes);
  for (const shape of shapes) {
    await showToCamera(page, takeOf(shape, 0, 45));
    await holdToRecord(page, shape, 7, 'mouse');
    await holdToRecord(page, shape, 7, 'keyboard');
  }
  await untilSaved(page);
  const tallies = await page.locator('.tally').allInnerTexts();
  await page.reload();
  await classesOn(page).toEqual(shapes.map((shape, index) => [shape, parseInt(tallies[index]!)]));

  await train(page);
  await textOf(page.getByRole('region', { name: 'How well it does' })).toMatch(/right on \d+ pictures/);
  for (const shape of shapes) {
    await showToCamera(page, [drawShape(shape, 500)]);
    await answerOn(page).toBe(shape);
  }
  await showToCamera(page, [drawClutter(1)]);
  await answerOn(page).toBe('Unknown');

  mkdirSync(site.inScratch('app'));
  const model = await downloadTo(site.inScratch('app/model.midfea'), button(page, /^Download model/));
  const pictures = [...shapes.map((shape) => drawShape(shape, 501)), drawClutter(2)];
  const paths = pictures.map((picture, index) => writePng(site.inScratch(`${index}.png`), picture));
  const predictions = await predictWithCli(model, paths);
  expect(predictions.map(({ unknown, label }) => (unknown ? 'Unknown' : label))).toEqual([...shapes, 'Unknown']);
  for (const { path, unknown, label, scores } of predictions) {
    await choose(button(page, 'Try a picture'), path);
    await answerOn(page).toBe(unknown ? 'Unknown' : label);
    for (const [name, shown] of await barsOn(page)) expect(Math.abs(shown - scores[name]!)).toBeLessThan(0.006);
  }

  await button(page, 'Close picture').click();
  await button(page, 'Turn off').click();
  site.film([drawShape('stripes', 502)]);
  const app = await site.visit(await serveSnippet(await page.getByRole('region', { name: 'Code' }).innerText()));
  await textOf(app.locator('output')).toBe('stripes');
});

test('the preview, the thumbnails and the model are mirrored together', async () => {
  const half = (dark: 'left' | 'right', tone: number) =>
    paint(160, 120, (x, y) => Array<number>(3).fill(x < 80 === (dark === 'left') ? tone + (y % 20) * 4 : 220));
  const page = await site.open('teach');
  await nameClasses(page, ['left', 'right']);
  for (const side of ['left', 'right'] as const) {
    await showToCamera(
      page,
      [20, 30, 40, 50].map((tone) => half(side, tone)),
    );
    await holdToRecord(page, side, 4, 'mouse');
  }
  const left = writePng(site.inScratch('left.png'), half('left', 25));
  for (const mirrored of [true, false]) {
    expect(await page.getByRole('switch', { name: 'Mirror' }).isChecked()).toBe(mirrored);
    await train(page);
    await answerOn(page).toBe('right');
    const scales = await page
      .locator('.frame, .thumbnail')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).scale));
    expect(new Set(scales)).toEqual(new Set([mirrored ? '-1 1' : 'none']));
    expect((await page.getByRole('region', { name: 'Code' }).innerText()).includes('-1 1')).toBe(mirrored);
    const model = await downloadTo(site.inScratch('sides.midfea'), button(page, /^Download model/));
    expect(await predictWithCli(model, [left])).toMatchObject([{ label: 'left' }]);
    await page.getByRole('switch', { name: 'Mirror' }).click();
    await textOf(page.locator('#train-status')).toContain('has changed');
  }
});

test('awkward class names stay text through the disk, the project, the model and the command', async () => {
  const names = ['3', '<b>a</b>', 'a/b', '__proto__', '猫'];
  const page = await site.open('teach');
  await nameClasses(page, names);
  for (const [index, name] of names.entries()) {
    const draw = (seed: number) => (index < 3 ? drawShape(shapes[index]!, seed) : drawClutter(index, 160 + seed, 120));
    const files = [0, 1, 2].map((seed) => writePng(site.inScratch(`named/${index}-${seed}.png`), draw(seed)));
    await choose(button(card(page, name), 'Add pictures'), files);
    await textOf(card(page, name)).toContain('3 pictures');
  }
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual(names.map((name) => [name, 3]));
  const project = await downloadTo(site.inScratch('named.zip'), button(page, 'Download project'));

  const fresh = await site.open('teach');
  await choose(button(fresh, /^Import/), project);
  await classesOn(fresh).toEqual(names.map((name) => [name, 3]));
  await train(fresh);
  const cat = site.inScratch('named/4-0.png');
  await choose(button(fresh, 'Try a picture'), cat);
  await answerOn(fresh).toBe('猫');
  expect((await barsOn(fresh)).map(([name]) => name)).toEqual(names);
  expect(await fresh.locator('b').count()).toBe(0);

  const exported = await downloadTo(site.inScratch('named.midfea'), button(fresh, /^Download model/));
  const retrained = site.inScratch('named-by-command.midfea');
  await midfea('train', project, '-o', retrained, '--set', 'dictionary=shared');
  for (const model of [exported, retrained]) {
    const [prediction] = await predictWithCli(model, [cat]);
    expect(prediction?.label).toBe('猫');
    expect(Object.keys(prediction!.scores).sort()).toEqual(names.toSorted());
  }
});

test('a misfiled picture shows as a mistake, and can be moved to its class', async () => {
  writeShapeFolders(site.inScratch('misfiled'), 12);
  writePng(site.inScratch('misfiled/disc/stray.png'), drawShape('stripes', 77));
  const page = await site.open('teach');
  await choose(button(page, /^Folder/), site.inScratch('misfiled'));
  await textOf(page.getByRole('status')).toContain('Added 37 pictures');
  await train(page);
  const mistake = page.getByRole('listitem').filter({ hasText: 'In disc, but taken for stripes' }).first();
  await button(mistake, 'Move it there').click();
  await classesOn(page).toEqual([
    ['cross', 12],
    ['disc', 12],
    ['stripes', 13],
  ]);
  await textOf(page.locator('#train-status')).toContain('has changed');
});

test('after one visit to any page, the studio teaches with the host gone', async () => {
  const from = await site.host();
  const page = await site.open('', { from, context: { serviceWorkers: 'allow' } });
  await page.evaluate('navigator.serviceWorker.ready');
  await from.close();
  await page.reload();
  await page.getByRole('list', { name: 'Confidence' }).waitFor();

  await page.getByRole('link', { name: 'Teach', exact: true }).click();
  const [disc] = writeShapeFolders(site.inScratch('offline'), 4);
  await choose(button(page, /^Folder/), site.inScratch('offline'));
  await textOf(page.getByRole('status')).toContain('Added 12 pictures');
  await train(page);
  await choose(button(page, 'Try a picture'), disc!);
  await answerOn(page).toBe('disc');
  expect(from.requests.filter((path) => !path.startsWith('/some/sub path/'))).toEqual([]);
});
