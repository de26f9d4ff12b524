import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { encodePng, writePng } from '../support/files.js';
import { dataRoot, root } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';
import { alertsOn, button, card, choose, classesOn, dropOn, takeOf, textOf, untilSaved, useSite } from './site.js';
import { holdToRecord, holdTrainer, nameClasses, newsOn, secondTab, studioOn, tallyOf } from './studio.js';

const site = useSite();
const { shapePictures: pictures, showToCamera, writeZip, downloadProject } = studioOn(site);

/** Six pictures of each of two shapes, in two recordings. */
function writeRecordedZip(name: string): string {
  const samples = (['disc', 'cross'] as const).flatMap((shape, index) =>
    [0, 1, 2, 3, 4, 5].map((seed) => ({
      path: `${shape}/${seed}.png`,
      burst: 2 * index + Number(seed > 2),
      shape,
      seed,
    })),
  );
  const classes = ['disc', 'cross'].map((folder) => ({ name: folder, folder }));
  return writeZip(name, {
    ...Object.fromEntries(samples.map(({ path, shape, seed }) => [path, encodePng(drawShape(shape, seed))])),
    'midfea.json': strToU8(JSON.stringify({ format: 1, classes, samples })),
  });
}

test('the good part of an import is added, and every refused file is listed in view with its reason', async () => {
  const page = await site.open('teach', { context: { viewport: { width: 390, height: 700 } } });
  const good = writeRecordedZip('good.zip');
  const write = (name: string, contents: string | Uint8Array) => {
    writeFileSync(site.inScratch(name), contents);
    return site.inScratch(name);
  };
  const notes = Array.from({ length: 10 }, (_, index) => write(`notes-${index}.txt`, 'text'));
  const cut = write('cut.zip', readFileSync(good).subarray(0, 5000));
  await choose(button(page, /^Import/), [cut, good, ...notes, join(root, 'models/pedestrians.midfea'), pictures[0]!]);
  await classesOn(page).toEqual([
    ['disc', 6],
    ['cross', 6],
  ]);
  await alertsOn(page).toContain('13 files were left out');
  await alertsOn(page).toMatch(/cut\.zip\s+.*cut short/);
  await alertsOn(page).toMatch(/pedestrians\.midfea\s+It is a trained model/);
  await alertsOn(page).toMatch(/0\.png\s+It is in no class/);
  await alertsOn(page).toMatch(/(notes-\d\.txt,?\s+){10}It is not a picture/);

  await dropOn(card(page, 'cross'), [write('photo.heic', 'heic'), notes[0]!]);
  await alertsOn(page).toMatch(/photo\.heic\s+.*cannot open HEIC/);
  const isInView = () =>
    page.getByText('2 files were left out').evaluate((title) => {
      const { x, y } = title.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 5) === title;
    });
  await expect.poll(isInView).toBe(true);
});

test('an import that its tab cut short says so, and a repeat adds only what is missing', async () => {
  const first = await site.open('teach');
  const second = await secondTab(first);
  const archive = writeRecordedZip('halves.zip');
  await holdTrainer(first, 'add', 5);
  await choose(button(first, /^Import/), archive);
  await expect.poll(() => tallyOf(second, 'disc')).toBe(4);
  expect(await second.getByRole('main').innerText()).not.toContain('cut short');
  await first.close();
  await textOf(second.getByRole('main')).toContain('The import of “halves.zip” was cut short');
  await second.reload();
  await textOf(second.getByRole('main')).toContain('cut short');

  await card(second, 'disc').getByRole('textbox').fill('ball');
  await choose(button(second, /^Import/), archive);
  await newsOn(second).toContain('Added 8 pictures. 4 were here already');
  await textOf(second.getByRole('main')).not.toContain('cut short');
  const saved = await downloadProject(second);
  expect(saved.samples.map(({ target, burst }) => `${target} ${burst}`)).toEqual(
    ['ball 0', 'ball 1', 'cross 2', 'cross 3'].flatMap((take) => [take, take, take]),
  );
  await choose(button(second, /^Import/), saved.path);
  await newsOn(second).toContain('Added 0 pictures. 12 were here already');
});

test('a round trip keeps the order of the classes, the mirroring, and which recordings are one person', async () => {
  const page = await site.open('teach');
  await nameClasses(page, ['first']);
  await showToCamera(page, takeOf('disc', 0));
  for (const name of ['first', 'first', 'Class 2']) await holdToRecord(page, name, 2);
  for (const name of ['first', 'Class 2']) {
    await button(card(page, name), 'Options for Recording 1').click();
    await card(page, name).getByLabel('Person or place').fill('Kitchen');
  }
  await page.getByRole('switch', { name: 'Mirror' }).uncheck();
  const saved = await downloadProject(page, 'there.zip');
  const takes = ({ samples }: typeof saved) => [...new Set(samples.map(({ target, burst }) => `${target} ${burst}`))];
  expect(takes(saved)).toEqual(['first 0', 'first 1', 'Class 2 0']);
  await page.close();

  const fresh = await site.open('teach');
  await untilSaved(fresh);
  await fresh.getByRole('switch', { name: 'Mirror' }).check();
  await choose(button(fresh, /^Import/), saved.path);
  await newsOn(fresh).toContain('Added');
  const again = await downloadProject(fresh, 'back.zip');
  expect([again.classes, again.mirror, takes(again)]).toEqual([['first', 'Class 2'], false, takes(saved)]);
});

test('pictures that cannot be decoded are named, and the others are kept', async () => {
  const page = await site.open('teach');
  const cut = site.inScratch('cut.png');
  writeFileSync(cut, encodePng(drawShape('disc', 0)).slice(0, 30));
  const dot = writePng(site.inScratch('dot.PNG'), drawShape('disc', 0, 1, 1));
  const panorama = writePng(site.inScratch('panorama.png'), drawShape('disc', 0, 2001, 53));
  await dropOn(card(page, 'Class 2'), [pictures[0]!, cut, dot, panorama]);
  await alertsOn(page).toMatch(/1 file was left out\s+cut\.png\s+It is damaged/);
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
  await newsOn(page).toContain('Added 4 pictures');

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
  await newsOn(page).toContain(`Added ${others.length - 3} pictures`);
  await alertsOn(page).toMatch(/samplefilehub\.heif\s+.*HEIF.*\s+fax4\.tiff, rgb-3c-16b\.tiff\s+.*TIFF/);

  await dropOn(card(page, 'Class 1'), [join(formats, 'exif')]);
  await newsOn(page).toContain('Added 8 pictures');
  const { samples } = await downloadProject(page, 'real.zip');
  const files = await Promise.all(
    samples
      .filter(({ target }) => target === 'Class 1')
      .map(async ({ picture }) => [...new Uint8Array(await picture.arrayBuffer())]),
  );
  const [upright, ...turned] = await page.evaluate(async (files) => {
    const pictures = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
    return pictures.map((picture) => {
      const pen = new OffscreenCanvas(32, 32).getContext('2d')!;
      pen.drawImage(picture, 0, 0, 32, 32);
      return [...pen.getImageData(0, 0, 32, 32).data];
    });
  }, files);
  expect(turned).toHaveLength(7);
  for (const levels of turned) {
    const difference = levels.reduce((sum, level, index) => sum + Math.abs(level - upright![index]!), 0);
    expect(difference / levels.length).toBeLessThan(5);
  }
});
