import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { midfea } from '../support/cli.js';
import { writePng, writeShapeFolders } from '../support/files.js';
import { drawClutter, drawShape, shapes } from '../support/pictures.js';
import { alertsOn, answerOn, barsOn, button, choose, dropOn, textOf, useSite } from './site.js';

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

test('both shipped models answer', async () => {
  const page = await site.open('');
  await choose(button(page, 'Try a picture'), cross);
  for (const [name, classes] of [
    ['Sign-language digits', 10],
    ['Rock, paper, scissors', 3],
  ] as const) {
    await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: name });
    await expect.poll(async () => (await barsOn(page)).filter(([, score]) => score >= 0)).toHaveLength(classes);
  }
});

test('a file that is no picture or no model is named, and changes nothing', async () => {
  const page = await openWithShapes('');
  await choose(button(page, 'Try a picture'), cross);
  const broken = site.inScratch('<i>broken.jpg');
  writeFileSync(broken, 'not a picture');
  await choose(button(page, 'Try a picture'), broken);
  await alertsOn(page).toContain('“<i>broken.jpg” is damaged, or is not a picture');
  await choose(button(page, 'Open a model'), cross);
  await alertsOn(page).toContain('“cross.png” could not be opened');
  await answerOn(page).toBe('cross');
});

function coloursIn(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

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
    await answerOn(page).not.toBe('');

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
    await answerOn(page).not.toBe('');
  });
});
