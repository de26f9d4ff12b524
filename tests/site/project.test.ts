import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { strToU8, unzipSync, zipSync, type Zippable } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { encodePng, writePng, writeShapeFolders } from '../support/files.js';
import { dataRoot } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';
import { alertsOn, button, card, choose, classesOn, downloadTo, dropOn, textOf, untilSaved, useSite } from './site.js';

const site = useSite();
const pictures = writeShapeFolders(site.inScratch('shapes'), 3);
const threeEach = [
  ['cross', 3],
  ['disc', 3],
  ['stripes', 3],
];

function writeZip(name: string, files: Zippable): string {
  writeFileSync(site.inScratch(name), zipSync(files));
  return site.inScratch(name);
}

async function openWithShapes(): Promise<Page> {
  const page = await site.open('teach');
  await untilSaved(page);
  await dropOn(page.getByRole('heading', { name: 'Collect examples' }), [site.inScratch('shapes')]);
  await textOf(page.getByRole('status')).toContain('Added 9 pictures');
  await classesOn(page).toEqual(threeEach);
  return page;
}

test('every deletion can be undone, and the undoing is saved', async () => {
  const page = await openWithShapes();
  await page.getByRole('listbox', { name: 'Pictures of disc' }).focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Delete');
  await button(card(page, 'cross'), 'Delete class').click();
  await classesOn(page).toEqual([
    ['disc', 2],
    ['stripes', 3],
  ]);
  await button(page, 'Start over').click();
  await classesOn(page).toEqual([
    ['Class 1', 0],
    ['Class 2', 0],
  ]);
  await untilSaved(page);

  await button(page, 'Undo').click();
  await classesOn(page).toEqual([
    ['disc', 2],
    ['stripes', 3],
  ]);
  await button(page, /^Undo: Deleted “cross”/).click();
  await page.keyboard.press('Control+z');
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual(threeEach);
});

test('a name that is empty or taken is refused, and an empty class stops training', async () => {
  const page = await openWithShapes();
  const name = page.getByRole('textbox', { name: 'Class name' }).first();
  await name.clear();
  await name.pressSequentially('disc');
  await name.blur();
  await alertsOn(page).toContain('Another class has this name');
  await classesOn(page).toEqual(threeEach);
  await button(page, 'Add a class').click();
  await textOf(page.locator('#train-status')).toContain('“Class 4” has no pictures');
  expect(await button(page, 'Train').isDisabled()).toBe(true);
});

test('pictures that cannot be decoded are named, and the others are kept', async () => {
  const page = await site.open('teach');
  const cut = site.inScratch('cut.png');
  writeFileSync(cut, encodePng(drawShape('disc', 0)).slice(0, 30));
  const dot = writePng(site.inScratch('dot.PNG'), drawShape('disc', 0, 1, 1));
  const panorama = writePng(site.inScratch('panorama.png'), drawShape('disc', 0, 2001, 53));
  await dropOn(card(page, 'Class 2'), [pictures[0]!, cut, dot, panorama]);
  await alertsOn(page).toMatch(/1 file was left out\s+cut\.png: It is damaged/);
  await classesOn(page).toEqual([
    ['Class 1', 0],
    ['Class 2', 3],
  ]);
});

test('Teachable Machine’s projects and samples are imported, and its models explained', async () => {
  const page = await site.open('teach');
  const jpeg = await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 224, height: 224 } });
  const project = writeZip('project.tm', {
    'round-!-0.jpg': jpeg,
    'round-!-1.jpg': jpeg,
    '猫-!-0.jpg': jpeg,
    'manifest.json': strToU8('{"type":"image"}'),
  });
  await choose(button(page, /^Import/), [project, writeZip('lines-samples.zip', { '0.jpg': jpeg })]);
  await textOf(page.getByRole('status')).toContain('Added 4 pictures');

  const empty = strToU8('{}');
  await choose(
    button(page, /^Import/),
    writeZip('m.zip', { 'model.json': empty, 'weights.bin': empty, 'metadata.json': empty }),
  );
  await alertsOn(page).toContain('Teachable Machine');
  await classesOn(page).toEqual([
    ['round', 2],
    ['猫', 1],
    ['lines', 1],
  ]);
});

test('two tabs see each other’s work and lose none of it', async () => {
  const first = await openWithShapes();
  const second = await first.context().newPage();
  await second.goto(first.url());
  await classesOn(second).toEqual(threeEach);
  await Promise.all([
    dropOn(card(first, 'disc'), pictures.slice(0, 2)),
    dropOn(card(second, 'disc'), pictures.slice(2, 3)),
  ]);
  await card(second, 'cross').getByRole('textbox').fill('plus');
  const merged = [
    ['plus', 3],
    ['disc', 6],
    ['stripes', 3],
  ];
  for (const tab of [first, second]) await classesOn(tab).toEqual(merged);
  await second.close();
  await first.reload();
  await classesOn(first).toEqual(merged);
});

test('a full disk is reported, and the work is kept until there is room', async () => {
  let setQuota: (quotaSize?: number) => Promise<unknown>;
  const page = await site.open('teach', {
    // Before the first write, because Chromium remembers for a while how much room there was.
    async prepare(blank, origin) {
      const devtools = await blank.context().newCDPSession(blank);
      setQuota = (quotaSize) => devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
      await setQuota(20_000);
    },
  });
  const noise = { data: new Uint8ClampedArray(randomBytes(128 * 128 * 4)), width: 128, height: 128 };
  await dropOn(card(page, 'Class 1'), [writePng(site.inScratch('noise.png'), noise)]);
  await alertsOn(page).toContain('The disk is full');
  await downloadTo(site.inScratch('rescued.zip'), button(page, 'Download project'));

  await setQuota!();
  await button(page, 'Try saving again').click();
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual([
    ['Class 1', 1],
    ['Class 2', 0],
  ]);
});

test('a large class puts only the pictures in sight into the page', async () => {
  const picture = encodePng(drawShape('disc', 0, 16, 16));
  const files = Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`many/${index}.png`, picture]));
  const page = await site.open('teach');
  await choose(button(page, /^Import/), writeZip('many.zip', files));
  await classesOn(page).toEqual([['many', 80]]);
  await page.getByRole('listbox').press('End');
  await page.getByRole('option', { name: 'Picture 1', exact: true, selected: true }).waitFor();
  expect(await page.getByRole('option').count()).toBeLessThan(40);
});

test.skipIf(!dataRoot)('real files are each either kept, upright, or named as left out', async () => {
  const formats = join(dataRoot!, 'formats');
  const page = await site.open('teach');
  const others = readdirSync(join(formats, 'other')).map((name) => join(formats, 'other', name));
  await dropOn(card(page, 'Class 2'), others);
  await textOf(page.getByRole('status')).toContain(`Added ${others.length - 3} pictures`);
  await alertsOn(page).toMatch(/fax4\.tiff: .*\n.*rgb-3c-16b\.tiff: .*\n.*samplefilehub\.heif: /);

  await dropOn(card(page, 'Class 1'), [join(formats, 'exif')]);
  await textOf(page.getByRole('status')).toContain('Added 8 pictures');
  const archive = unzipSync(
    readFileSync(await downloadTo(site.inScratch('real.zip'), button(page, 'Download project'))),
  );
  const [upright, ...turned] = Object.entries(archive)
    .filter(([path]) => /^Class 1\/.+/.test(path))
    .map(([, file]) => Array.from(decode(file).data));
  expect(turned).toHaveLength(7);
  for (const levels of turned) {
    const difference = levels.reduce((sum, level, index) => sum + Math.abs(level - upright![index]!), 0);
    expect(difference / levels.length).toBeLessThan(5);
  }
});
