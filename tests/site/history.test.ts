import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { shapes } from '../support/pictures.js';
import {
  alertsOn,
  button,
  card,
  classesOn,
  downloadTo,
  dropOn,
  takeOf,
  textOf,
  train,
  untilSaved,
  useSite,
} from './site.js';
import {
  blankProject,
  classesArea,
  holdKey,
  holdToRecord,
  holdTrainer,
  nameClasses,
  newsOn,
  secondTab,
  studioOn,
  tallyOf,
  threeEach,
} from './studio.js';
import { predictWithCli } from '../support/cli.js';

const site = useSite();
const { shapePictures: pictures, showToCamera, openWithShapes, downloadProject } = studioOn(site);

const untilIdle = (page: Page) => button(page, /^Stop/).waitFor({ state: 'detached' });
const bin = (page: Page) => page.getByRole('dialog', { name: 'Bin' });

test('two presses of Ctrl+Z bring back a class and a recording, and after a reload the bin does', async () => {
  const page = await site.open('teach');
  await nameClasses(page, shapes);
  await showToCamera(page, takeOf('disc', 0));
  const whole: [string, number][] = [];
  for (const shape of shapes) {
    await holdToRecord(page, shape, 2);
    whole.push([shape, await tallyOf(page, shape)]);
  }
  const reduced = [['disc', 0], whole[1]];
  await button(card(page, 'disc'), 'Options for Recording 1').click();
  await button(page, 'Delete recording').click();
  await button(card(page, 'stripes'), 'Delete class').click();
  await classesOn(page).toEqual(reduced);
  for (const [keys, expected] of [
    ['Control+z', whole],
    ['Control+Shift+z', reduced],
  ] as const) {
    await page.keyboard.press(keys);
    await page.keyboard.press(keys);
    await classesOn(page).toEqual(expected);
    expect(await page.locator('input:focus').count()).toBe(0);
  }

  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual(reduced);
  await button(page, 'Bin').click();
  await button(bin(page), /^Restore: The class “stripes”/).click();
  await button(bin(page), /^Restore: \d+ pictures of “disc”/).click();
  await classesOn(page).toEqual(whole);
});

test('a held key, a double click and a typed name are one step each', async () => {
  const page = await openWithShapes();
  await button(page, 'Add a class').click();
  await page.locator('input:focus').pressSequentially('extra');
  await page.keyboard.press('Control+z');
  await classesOn(page).toEqual([...threeEach, ['Class 4', 0]]);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Control+z');
  await classesOn(page).toEqual(threeEach);

  await card(page, 'disc').getByRole('option').first().click();
  await holdKey(page, 'Delete');
  await button(card(page, 'cross'), 'Delete class').dblclick();
  await classesOn(page).toEqual([
    ['disc', 2],
    ['stripes', 3],
  ]);
  await holdKey(page, 'z', 'Control');
  await classesOn(page).toEqual([
    ['cross', 3],
    ['disc', 2],
    ['stripes', 3],
  ]);
});

test('undo in one tab leaves another tab’s pictures, classes and model alone', async () => {
  const first = await openWithShapes();
  const second = await secondTab(first);
  await dropOn(card(second, 'disc'), pictures.slice(6, 8));
  await newsOn(second).toContain('Added 2');
  await dropOn(card(second, 'cross'), pictures.slice(0, 1));
  await newsOn(second).toContain('Added 1');
  await untilSaved(second);
  await expect.poll(() => tallyOf(first, 'cross')).toBe(4);
  await button(first, /^Undo:/).click();
  for (const tab of [first, second]) await classesOn(tab).toEqual([...blankProject, ['cross', 1], ['disc', 2]]);

  await button(first, 'Start over').click();
  await classesOn(second).toEqual(blankProject);
  for (const [index, name] of ['Class 1', 'Class 2'].entries()) {
    await dropOn(card(second, name), pictures.slice(3 * index, 3 * index + 3));
    await expect.poll(() => tallyOf(second, name)).toBe(3);
    await untilIdle(second);
  }
  await train(second);
  await untilSaved(second);
  await button(first, /^Undo:/).click();
  const names = ['Class 1', 'Class 2', 'cross', 'disc', 'Class 1 (2)', 'Class 2 (2)'];
  const saved = await downloadProject(first);
  expect([saved.classes, saved.samples.length]).toEqual([names, 9]);
  const model = await downloadTo(site.inScratch('second.midfea'), button(first, /^Download old model/));
  expect(await predictWithCli(model, [pictures[4]!])).toMatchObject([{ label: 'Class 2' }]);
});

test('an import, a recording and a training each end when their class or project goes', async () => {
  const page = await site.open('teach');
  await untilSaved(page);
  for (const [ending, left] of [
    [button(page, 'Start over'), blankProject],
    [button(card(page, 'cross'), 'Delete class'), threeEach.slice(1)],
  ] as const) {
    const release = await holdTrainer(page, 'add', 4);
    await dropOn(classesArea(page), [site.inScratch('shapes')]);
    await expect.poll(() => tallyOf(page, 'cross')).toBe(3);
    await ending.click();
    await release();
    await untilIdle(page);
    await classesOn(page).toEqual(left);
  }

  const release = await holdTrainer(page, 'train');
  await button(page, 'Train').click();
  await button(page, 'Start over').click();
  await release();
  await untilIdle(page);
  expect(await button(page, /^Download.* model/).count()).toBe(0);

  await showToCamera(page, takeOf('disc', 0));
  await holdToRecord(page, 'Class 1', 2);
  await page.keyboard.press('Control+z');
  await classesOn(page).toEqual(blankProject);
  await button(card(page, 'Class 1'), /^Record hands-free/).click();
  await button(page, 'Start over').click();
  await newsOn(page).not.toContain('Recording');
  await classesOn(page).toEqual(blankProject);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await classesOn(page).toEqual(threeEach.slice(1));
});

test('a picture or a whole take moves to any class, and only emptying the bin loses any', async () => {
  const page = await openWithShapes();
  await card(page, 'cross').getByRole('option').first().click();
  await page.getByRole('combobox', { name: 'Move picture to' }).selectOption('stripes');
  await button(card(page, 'disc'), 'Options for Files 1').click();
  await page.getByRole('combobox', { name: 'Move these to' }).selectOption('cross');
  await button(card(page, 'stripes'), 'Delete class').click();
  await button(page, 'Bin').click();
  await button(page, 'Empty the bin').click();
  await alertsOn(page).toContain('4 pictures for good');
  await button(page, 'Delete for good').click();
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual([
    ['cross', 5],
    ['disc', 0],
  ]);
  await button(page, 'Bin').click();
  await textOf(bin(page)).toContain('The bin is empty');
});

test('a name that is empty or taken is refused, and an empty class stops training', async () => {
  const page = await openWithShapes();
  const name = page.getByRole('textbox', { name: 'Class name' }).first();
  await name.clear();
  await name.pressSequentially('disc');
  await name.blur();
  await newsOn(page).toContain('Another class has this name');
  await classesOn(page).toEqual(threeEach);
  await button(page, 'Add a class').click();
  await textOf(page.locator('#train-status')).toContain('“Class 4” has no pictures');
  expect(await button(page, 'Train').isDisabled()).toBe(true);
});

test('two tabs see each other’s work and lose none of it', async () => {
  const first = await openWithShapes();
  const second = await secondTab(first);
  await classesOn(second).toEqual(threeEach);
  await Promise.all([
    dropOn(card(first, 'disc'), pictures.slice(3, 5)),
    dropOn(card(second, 'disc'), pictures.slice(5, 6)),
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
