import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { loadModel } from 'midfea';
import { expect, onTestFinished, test } from 'vitest';
import { midfea, predictWithCli } from '../support/cli.js';
import { writePng, writeShapeFolders } from '../support/files.js';
import { drawClutter, drawShape, paint, shapes, type Picture } from '../support/pictures.js';
import { serve } from '../support/server.js';
import {
  alertsOn,
  answerOn,
  barsOn,
  button,
  card,
  choose,
  classesOn,
  downloadTo,
  subPath,
  takeOf,
  textOf,
  train,
  untilSaved,
  useSite,
} from './site.js';

import { holdToRecord, nameClasses, newsOn, studioOn, tallyOf } from './studio.js';

const site = useSite();
const { showToCamera, openWithShapes, downloadProject } = studioOn(site);

/** Serves a folder that holds nothing but the studio's code and what it says to download. */
async function serveSnippet(page: Page): Promise<string> {
  await page.getByText('Put it in a page of your own').click();
  await downloadTo(site.inScratch('app/midfea.global.js'), page.getByRole('link', { name: 'midfea.global.js' }));
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy code').click();
  await newsOn(page).toContain('Copied');
  writeFileSync(site.inScratch('app/index.html'), await page.evaluate(() => navigator.clipboard.readText()));
  const server = await serve({ folders: { '/': site.inScratch('app') } });
  onTestFinished(() => server.close());
  return `${server.url}/`;
}

test('three classes taught by camera survive a reload, answer live, and answer the same elsewhere', async () => {
  const page = await site.open('teach');
  await nameClasses(page, shapes);
  for (const shape of shapes) {
    await showToCamera(page, takeOf(shape, 0, 45));
    await holdToRecord(page, shape, 7, 'mouse');
    // Smaller than any in the first film, since recordings with two near-identical frames count as one.
    await showToCamera(
      page,
      Array.from({ length: 45 }, (_, index) => drawShape(shape, 45 + index, 160, 120, 0.22)),
    );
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

  const model = await downloadTo(site.inScratch('model.midfea'), button(page, /^Download model/));
  const pictures = [...shapes.map((shape) => drawShape(shape, 501)), drawClutter(2)];
  const paths = pictures.map((picture, index) => writePng(site.inScratch(`${index}.png`), picture));
  const predictions = await predictWithCli(model, paths);
  expect(predictions.map(({ unknown, label }) => (unknown ? 'Unknown' : label))).toEqual([...shapes, 'Unknown']);
  for (const { path, unknown, label, scores } of predictions) {
    await choose(button(page, 'Try a picture'), path);
    await answerOn(page).toBe(unknown ? 'Unknown' : label);
    for (const [name, shown] of await barsOn(page)) expect(Math.abs(shown - scores[name]!)).toBeLessThan(0.006);
  }
});

test('the copied code and the working page both name what the camera shows, the page from a file and offline', async () => {
  writeShapeFolders(site.inScratch('plenty'), 12);
  const page = await site.open('teach');
  await choose(button(page, /^Folder/), site.inScratch('plenty'));
  await newsOn(page).toContain('Added 36 pictures');
  await train(page);
  await downloadTo(site.inScratch('app/model.midfea'), button(page, /^Download model/));
  site.film([drawShape('stripes', 502)]);
  const app = await site.visit(await serveSnippet(page));
  await textOf(app.locator('output')).toBe('stripes');
  await app.close();

  const file = await downloadTo(site.inScratch('working.html'), button(page, 'Download a working page'));
  site.film(shapes.flatMap((shape) => Array<Picture>(30).fill(drawShape(shape, 500))));
  const working = await site.visit(pathToFileURL(file).href, { context: { offline: true } });
  for (const shape of shapes) await textOf(working.getByRole('heading')).toBe(shape);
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
    expect((await page.locator('pre').textContent())!.includes('-1 1')).toBe(mirrored);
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

test('a misfiled picture shows as a mistake, whatever its class is called by now, and can be moved', async () => {
  writeShapeFolders(site.inScratch('misfiled'), 12);
  writePng(site.inScratch('misfiled/disc/stray.png'), drawShape('stripes', 77));
  const page = await site.open('teach');
  await choose(button(page, /^Folder/), site.inScratch('misfiled'));
  await newsOn(page).toContain('Added 37 pictures');
  await train(page);
  await card(page, 'disc').getByRole('textbox').fill('ball');
  await card(page, 'stripes').getByRole('textbox').fill('lines');
  const mistake = page.getByRole('listitem').filter({ hasText: 'In ball, but taken for lines' }).first();
  await button(mistake, 'Move it there').click();
  await classesOn(page).toEqual([
    ['cross', 12],
    ['ball', 12],
    ['lines', 13],
  ]);
  await textOf(page.locator('#train-status')).toContain('has changed');
});

test('after one visit, the studio teaches with the host gone, even one that redirects the folder', async () => {
  const from = await site.host({
    [`${subPath}index.html`]: (request, response) =>
      request.url!.endsWith('/')
        ? response.writeHead(302, { location: 'index.html' }).end()
        : response.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync(`${site.folder}/index.html`)),
  });
  const page = await site.open('', { from, context: { serviceWorkers: 'allow' } });
  await page.evaluate('navigator.serviceWorker.ready');
  await from.close();
  await page.reload();
  await page.getByRole('heading', { level: 1 }).waitFor();

  await page.getByRole('link', { name: 'Teach', exact: true }).click();
  const [disc] = writeShapeFolders(site.inScratch('offline'), 4);
  await choose(button(page, /^Folder/), site.inScratch('offline'));
  await newsOn(page).toContain('Added 12 pictures');
  await train(page);
  await choose(button(page, 'Try a picture'), disc!);
  await answerOn(page).toBe('disc');
  await downloadTo(site.inScratch('offline.html'), button(page, 'Download a working page'));
  const notices = page.getByRole('link', { name: /notices/ });
  expect(await notices.evaluate(async (link: HTMLAnchorElement) => (await fetch(link.href)).text())).toContain(
    '## preact',
  );
  expect(from.requests.filter((path) => !path.startsWith('/some/sub path/'))).toEqual([]);
});

test('a model that is out of date says so wherever it is used, and a deleted class does not answer', async () => {
  const page = await openWithShapes();
  await train(page);
  await choose(button(page, 'Try a picture'), site.inScratch('shapes/disc/0.png'));
  await answerOn(page).toBe('disc');
  const viewfinder = page.getByRole('region', { name: 'Viewfinder' });
  const places = [viewfinder, ...['Live result', 'Use it'].map((name) => page.getByRole('region', { name }))];
  const expectMarked = async (marked: boolean) => {
    for (const place of places)
      await expect.poll(async () => /out of date/i.test(await place.innerText())).toBe(marked);
  };
  await expectMarked(false);
  await button(page, 'Add a class').click();
  await expectMarked(true);
  await button(page, /^Undo:/).click();
  await expectMarked(false);

  await button(card(page, 'disc'), 'Delete class').click();
  await expectMarked(true);
  await answerOn(page).toBe('');
  expect((await barsOn(page)).map(([name]) => name)).toEqual(['cross', 'stripes']);
  await page.getByRole('link', { name: 'Live', exact: true }).click();
  await textOf(page.getByRole('region', { name: 'Model' })).toContain('out of date');
  await textOf(viewfinder).toBe('Out of date');

  await page.getByRole('link', { name: 'Train it again' }).click();
  await train(page);
  await expectMarked(false);
  await button(page, 'Close picture').click();
  await showToCamera(page, takeOf('cross', 50));
  await holdToRecord(page, 'cross', 1);
  await expectMarked(true);
});

test('the kind of model is kept in the project, and in what is trained from it', async () => {
  const page = await openWithShapes();
  await page.getByText('Options', { exact: true }).click();
  await page.getByRole('radio', { name: /^Compact/ }).check();
  const fresh = await site.open('teach');
  await choose(button(fresh, /^Import/), (await downloadProject(page)).path);
  await newsOn(fresh).toContain('Added');
  await train(fresh);
  using model = await loadModel(await downloadTo(site.inScratch('compact.midfea'), button(fresh, /^Download model/)));
  expect(model.recipe).toBe('compact');
});

test('the sensitivity is saved in the model', async () => {
  const page = await openWithShapes();
  await page.getByText('Options', { exact: true }).click();
  const noveltyAt = async (sensitivity: string) => {
    await page.getByRole('slider', { name: 'Sensitivity' }).fill(sensitivity);
    await train(page);
    using model = await loadModel(await downloadTo(site.inScratch('keen.midfea'), button(page, /^Download model/)));
    return (await model.predict({ data: new Uint8Array(64).fill(90), width: 8, height: 8 })).novelty;
  };
  expect(await noveltyAt('1')).toBeGreaterThan((await noveltyAt('0.1')) + 1);
});

test('a number is taught with a slider for each recording, and survives a round trip', async () => {
  const discOf = (size: number, seed: number) => drawShape('disc', seed, 160, 120, size / 100);
  const page = await site.open('teach');
  await button(page, 'A number').click();
  for (const size of [12, 22, 32, 42]) {
    // The last is recorded under a wrong number, and put right afterwards.
    await page.getByRole('slider', { name: 'Next number' }).fill(String(size === 42 ? 90 : size));
    await showToCamera(
      page,
      Array.from({ length: 20 }, (_, seed) => discOf(size, 100 * size + seed)),
    );
    await holdToRecord(page, 'The number', 16);
  }
  const last = page.getByRole('slider', { name: 'Number of Recording 4' });
  await last.fill('60');
  await last.fill('42');
  await page.keyboard.press('Control+z');
  await expect.poll(() => last.inputValue()).toBe('90');
  await page.keyboard.press('Control+Shift+z');
  await train(page);
  await textOf(page.getByRole('region', { name: 'How well it does' })).toContain('average miss');
  for (const size of [17, 37]) {
    await choose(button(page, 'Try a picture'), writePng(site.inScratch(`${size}.png`), discOf(size, 1)));
    await expect
      .poll(async () => Math.abs(Number(await page.getByTestId('answer').innerText()) - size))
      .toBeLessThan(7);
  }

  const saved = await downloadProject(page);
  expect(new Set(saved.samples.map(({ target }) => target))).toEqual(new Set([12, 22, 32, 42]));
  const recorded = await tallyOf(page, 'The number');
  await page.close();
  const fresh = await site.open('teach');
  await choose(button(fresh, /^Import/), saved.path);
  await textOf(fresh.getByRole('main')).toContain(`Added ${recorded} pictures`);
  const values = await Promise.all(
    (await fresh.getByRole('spinbutton', { name: /^Number of/ }).all()).map((each) => each.inputValue()),
  );
  expect(values).toEqual(['42', '32', '22', '12']);
  await button(fresh, 'Classes').click();
  await textOf(fresh.getByRole('group', { name: 'Project' })).toContain(`${saved.samples.length} pictures of a number`);
});

test('messages are plain, offer a way on, cover nothing, and go with their cause', async () => {
  const page = await site.open('teach', {
    context: { viewport: { width: 390, height: 760 } },
    prepare: (blank) => blank.context().route('**/train-*.wasm', (route) => route.abort()),
  });
  await alertsOn(page).toContain('could not be downloaded');
  await alertsOn(page).not.toMatch(/CORS|wasm/i);
  await page.context().unrouteAll();
  await button(page, 'Try again').click();
  await alertsOn(page).not.toContain('could not be downloaded');

  await page.evaluate(
    `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError')); 0`,
  );
  await button(card(page, 'Class 1'), 'Hold to record').click();
  await textOf(card(page, 'Class 1')).toContain('No camera was found');
  await choose(button(page, 'Teach from files'), site.inScratch('shapes/disc/0.png'));
  await newsOn(page).toContain('Added 1 picture');
  await textOf(card(page, 'Class 1')).not.toContain('No camera was found');

  const coveredButtons = () =>
    page.getByRole('button').evaluateAll((all) =>
      all.flatMap((each) => {
        each.scrollIntoView({ block: 'end' });
        const { x, y, width, height } = each.getBoundingClientRect();
        return y < 0 || each.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? [] : [each.outerHTML];
      }),
    );
  expect(await coveredButtons()).toEqual([]);

  await page.evaluate('delete navigator.mediaDevices.getUserMedia');
  await button(page, 'Try again').click();
  await button(page, 'Turn off').waitFor();
  await holdToRecord(page, 'Class 2', 2, 'keyboard');
  await train(page);
  const report = page.getByRole('region', { name: 'How well it does' });
  await textOf(report).toContain('could not be tested. That takes a second recording');
  await textOf(report).not.toMatch(/validat|burst/);
});
