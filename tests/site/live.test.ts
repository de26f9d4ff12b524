import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTrainer } from 'midfea/train';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { midfea, predictWithCli } from '../support/cli.js';
import { writePng, writeShapeFolders } from '../support/files.js';
import { root } from '../support/paths.js';
import { drawClutter, drawShape, shapes } from '../support/pictures.js';
import {
  alertsOn,
  answerOn,
  barsOn,
  button,
  card,
  choose,
  classesOn,
  dropOn,
  takeOf,
  textOf,
  useSite,
} from './site.js';

const site = useSite();
const model = site.inScratch('shapes.midfea');
const cross = writePng(site.inScratch('cross.png'), drawShape('cross', 500));

beforeAll(async () => {
  writeShapeFolders(site.inScratch('shapes'), 15);
  await midfea('train', site.inScratch('shapes'), '-o', model, '--set', 'dictionary=shared');
});

async function openWithShapes(path: string): Promise<Page> {
  const page = await site.open(path);
  await choose(button(page, 'Open a model'), model);
  await textOf(page.locator('option:checked')).toBe('shapes.midfea');
  return page;
}

test('the label follows the camera, with a model that the command trained', async () => {
  const scenes = [...shapes.map((shape) => drawShape(shape, 500)), drawClutter(1)];
  site.film(scenes.flatMap((scene) => Array<typeof scene>(24).fill(scene)));
  const page = await openWithShapes('');
  await button(page, 'Turn on the camera').click();
  for (const label of [...shapes, 'Unknown']) await answerOn(page).toBe(label);
  await textOf(page.locator('.frame-time')).toMatch(/^\d+\.\d ms a frame$/);

  await button(page, 'Turn off').click();
  await answerOn(page).toBe('');
  expect(
    await page.locator('video').evaluate((video: HTMLVideoElement) => (video.srcObject as MediaStream).active),
  ).toBe(false);
});

test('a dropped picture gets bars, the seen region and a heat map', async () => {
  const page = await openWithShapes('');
  await dropOn(page.getByRole('region', { name: 'Viewfinder' }), [cross]);
  await answerOn(page).toBe('cross');
  expect(new Map(await barsOn(page)).get('cross')).toBeGreaterThan(0.5);

  await page.getByRole('switch', { name: 'Heat map' }).check();
  await expect.poll(() => coloursIn(page, '.heat-map')).toBeGreaterThan(10);
  expect(await page.locator('.heat-map').boundingBox()).toEqual(await page.locator('.seen-region').boundingBox());
});

test('a file that is no picture or no model is named, and changes nothing', async () => {
  const page = await openWithShapes('');
  await choose(button(page, 'Try a picture'), cross);
  const broken = site.inScratch('<i>broken.jpg');
  writeFileSync(broken, 'not a picture');
  await choose(button(page, 'Try a picture'), broken);
  await alertsOn(page).toContain('“<i>broken.jpg” could not be shown. It is damaged, or is not a picture');
  await choose(button(page, 'Open a model'), cross);
  await alertsOn(page).toContain('“cross.png” could not be opened');
  await answerOn(page).toBe('cross');
});

test('a model dropped on the viewfinder opens, and outlives its file and a reload', async () => {
  const page = await site.open('');
  const moving = site.inScratch('moving.midfea');
  copyFileSync(model, moving);
  await dropOn(page.getByRole('region', { name: 'Viewfinder' }), [moving]);
  await textOf(page.locator('option:checked')).toBe('moving.midfea');
  rmSync(moving);
  await page.getByRole('link', { name: 'Look inside' }).click();
  await choose(button(page, 'Try a picture'), cross);
  await answerOn(page).toBe('cross');
  await page.reload();
  await textOf(page.locator('option:checked')).toBe('moving.midfea');

  await choose(button(page, 'Open a model'), join(root, 'models/pedestrians.midfea'));
  await alertsOn(page).toContain('Open it on the Detect page');
  await alertsOn(page).not.toContain('loadDetector');
  await page.goto(page.url().replace(/#.*/, '#/detect/'));
  await textOf(page.getByRole('heading', { level: 1 })).toBe('Find where it is');
});

test('a number shows with the digits that tell it from its neighbours', async () => {
  using trainer = await createTrainer();
  for (let seed = 0; seed < 8; seed++)
    await trainer.add(drawShape(shapes[seed % 2]!, seed), seed % 2 ? 2017.32 : 2024.5);
  const years = site.inScratch('years.midfea');
  writeFileSync(years, (await trainer.train()).save());
  const taught = site.inScratch('shapes/cross/1.png');
  const [expected] = await predictWithCli(years, [taught]);

  const page = await site.open('');
  await choose(button(page, 'Open a model'), years);
  await choose(button(page, 'Try a picture'), taught);
  await expect.poll(async () => Number(await page.getByTestId('answer').innerText())).toBeCloseTo(expected!.value!, 1);
});

describe('a first visit', () => {
  const lesson = (page: Page) => page.getByRole('list', { name: 'First lesson' });
  const recordButton = (page: Page) => button(lesson(page), /^Record for/);

  test('teaches two things by camera', async () => {
    const page = await site.open('');
    for (const shape of ['disc', 'stripes'] as const) {
      site.film(takeOf(shape, 0, 45));
      await button(page, 'Turn on the camera').click();
      await lesson(page).locator('[aria-current]').getByRole('textbox').fill(shape);
      await recordButton(page).click();
      await (shape === 'disc' ? lesson(page).locator('[data-state=done]').waitFor() : answerOn(page).toBe(shape));
      await button(page, 'Turn off').click();
    }
    site.film([drawShape('disc', 500)]);
    await button(page, 'Turn on the camera').click();
    await answerOn(page).toBe('disc');
  });

  test('works on a phone with no camera, and its project goes on in the studio', async () => {
    const page = await site.open('', { context: { viewport: { width: 375, height: 667 }, hasTouch: true } });
    await button(page, 'Try it without a camera').tap();
    await recordButton(page).tap();
    await lesson(page).locator('[data-state=done]').waitFor();
    await recordButton(page).tap();
    await answerOn(page).toBe('Mug');
    await button(page, 'Lemon').tap();
    await answerOn(page).toBe('Lemon');
    await page.getByRole('link', { name: 'Carry on in Teach' }).tap();
    await classesOn(page).toEqual(['Lemon', 'Mug'].map((name): unknown[] => [name, expect.any(Number)]));
  });
});

function coloursIn(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

const undescribedStages = (page: Page) => page.locator('.stage-maps header:has(p:empty) h3').allInnerTexts();

test('looking inside shows the stages, and the neurons of the class in sight', async () => {
  const page = await openWithShapes('inside');
  await choose(button(page, 'Try a picture'), cross);
  for (const stage of ['filters', 'soft convolution', 'words']) {
    const canvas = `.maps[aria-label^="${stage}:"] canvas >> nth=0`;
    await page.locator(canvas).scrollIntoViewIfNeeded();
    await expect.poll(() => coloursIn(page, canvas)).toBeGreaterThan(5);
  }
  const neurons = await page
    .getByRole('button', { name: /^Neuron/ })
    .evaluateAll((all) => all.map((each) => ({ name: each.ariaLabel!, level: parseInt(each.ariaDescription!) })));
  const brightest = neurons.reduce((a, b) => (b.level > a.level ? b : a));
  expect(brightest.name).toMatch(/of cross$/);
  await button(page, brightest.name).click();
  await expect.poll(() => coloursIn(page, '.heat-map')).toBeGreaterThan(10);
  expect(await undescribedStages(page)).toEqual([]);

  await page.setViewportSize({ width: 1000, height: 450 });
  await page
    .getByRole('button', { name: /^Neuron/ })
    .last()
    .click();
  expect((await page.getByRole('region', { name: 'Viewfinder' }).boundingBox())!.y).toBeGreaterThanOrEqual(0);
});

test('looking inside a convolutional network has words for every stage', async () => {
  const network = site.inScratch('network.midfea');
  writeShapeFolders(site.inScratch('few'), 2);
  await midfea('train', site.inScratch('few'), '-o', network, '--recipe', 'convnet', '--set', 'convnet=RR');
  const page = await site.open('inside');
  await choose(button(page, 'Open a model'), network);
  await choose(button(page, 'Try a picture'), cross);
  await page.getByRole('heading', { name: 'stage 2 rectified encoder' }).waitFor();
  expect(await undescribedStages(page)).toEqual([]);
});

describe('the camera', () => {
  test('has a plain message for each refusal, and starts once it is allowed', async () => {
    const page = await site.open('');
    const refusals = [
      ['NotAllowedError', 'Permission denied', 'blocked for this site'],
      ['NotAllowedError', 'Permission denied by system', 'privacy settings'],
      ['NotFoundError', '', 'No camera was found'],
      ['NotReadableError', '', 'in use'],
      ['OverconstrainedError', '', 'no longer there'],
      ['SecurityError', '', 'offers no camera'],
      ['OddError', 'gremlins', 'gremlins'],
    ] as const;
    for (const [name, message, shown] of refusals) {
      await page.evaluate(
        ([name, message]) => {
          navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException(message, name));
        },
        [name, message],
      );
      await button(page, /Turn on the camera|Try again/).click();
      await alertsOn(page).toContain(shown);
    }
    await page.evaluate('delete navigator.mediaDevices.getUserMedia');
    await button(page, 'Try again').click();
    await button(page, 'Turn off').waitFor();

    await page.evaluate("document.querySelector('video').srcObject.getTracks()[0].dispatchEvent(new Event('ended'))");
    await alertsOn(page).toContain('The camera stopped');
    await page.evaluate('delete Navigator.prototype.mediaDevices');
    await page.evaluate(() => Object.defineProperty(window, 'isSecureContext', { value: false }) && undefined);
    await button(page, 'Try again').click();
    await alertsOn(page).toContain('needs a secure page');
  });

  test.for([
    ['new Promise(() => {})', 'Still waiting'],
    ['new MediaStream()', 'sends no picture'],
  ])('says so when %s is all that comes', async ([answer, shown]) => {
    const page = await site.open('', { prepare: (page) => page.clock.install() });
    await page.evaluate(`navigator.mediaDevices.getUserMedia = async () => ${answer}; undefined`);
    await button(page, 'Turn on the camera').click();
    await page.clock.fastForward(10_000);
    await alertsOn(page).toContain(shown);
  });

  test('that is chosen is the one that is asked for', async () => {
    const page = await site.open('');
    await page.evaluate(() => {
      const devices = navigator.mediaDevices;
      const [list, start] = [devices.enumerateDevices.bind(devices), devices.getUserMedia.bind(devices)];
      const rear = { kind: 'videoinput', deviceId: 'rear-id', label: 'Rear camera' } as MediaDeviceInfo;
      devices.enumerateDevices = async () => [...(await list()), rear];
      devices.getUserMedia = (constraints) => {
        document.body.dataset.asked = JSON.stringify(constraints);
        return start({ video: true });
      };
    });
    await button(page, 'Turn on the camera').click();
    await page.getByRole('combobox', { name: 'Camera' }).selectOption({ label: 'Rear camera' });
    expect(await page.locator('body').getAttribute('data-asked')).toContain('"deviceId":{"exact":"rear-id"}');
    await button(page, 'Turn off').waitFor();
  });

  test('is not mirrored if it faces away, and can be turned off behind a picture', async () => {
    const page = await site.open('detect');
    await page.evaluate(`MediaStreamTrack.prototype.getSettings = () => ({ facingMode: 'environment' }); 0`);
    await button(page, 'Turn on the camera').click();
    await button(page, 'Turn off').waitFor();
    expect(await page.locator('.frame').evaluate((frame) => getComputedStyle(frame).scale)).toBe('none');
    await choose(button(page, 'Try a picture'), cross);
    await button(page, 'Close picture').waitFor();
    await button(page, 'Turn off').click();
    expect(await page.evaluate("document.querySelector('video').srcObject.active")).toBe(false);
  });

  test('that freezes says so, and is not recorded', async () => {
    const page = await site.open('teach');
    await page.evaluate(() => {
      const pen = document.createElement('canvas').getContext('2d')!;
      navigator.mediaDevices.getUserMedia = () => Promise.resolve(pen.canvas.captureStream());
      const timer = setInterval(() => pen.fillRect(Math.random() * 300, Math.random() * 150, 9, 9), 30);
      addEventListener('freeze-camera', () => clearInterval(timer));
    });
    await button(page, 'Turn on the camera').click();
    await button(page, 'Turn off').waitFor();
    await page.evaluate("dispatchEvent(new Event('freeze-camera'))");
    await textOf(page.getByRole('region', { name: 'Viewfinder' })).toContain('frozen');
    await button(card(page, 'Class 1'), 'Hold to record').click();
    await textOf(card(page, 'Class 1')).toMatch(/\b0 pictures.*frozen/s);
  });
});
