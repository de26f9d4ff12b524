import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { writePng } from '../support/files.js';
import { drawScene, overlap, walker } from '../support/scenes.js';
import { alertsOn, answerOn, button, choose, useSite } from './site.js';

const site = useSite();
const personAt = (x: number) => ({ x, y: 50, width: 60, height: 144 });

/** How well the best box on the screen fits a region of a picture `width` pixels wide. */
function fitOn(page: Page, region: ReturnType<typeof personAt>, width: number) {
  const read = async () => {
    const boxes = await page.locator('.frame').evaluate((frame, pixels) => {
      const whole = frame.getBoundingClientRect();
      const scale = pixels / whole.width;
      return [...frame.querySelectorAll('.found')].map((found) => {
        const { x, y, width, height } = found.getBoundingClientRect();
        return { x: (x - whole.x) * scale, y: (y - whole.y) * scale, width: width * scale, height: height * scale };
      });
    }, width);
    return Math.max(0, ...boxes.map((box) => overlap(box, region)));
  };
  return expect.poll(read);
}

test('a box follows a person across the camera, mirrored as the preview is', async () => {
  const places = [10, 70, 200];
  const scenes = places.map((x) => drawScene(1, 320, 240, [personAt(x)], walker));
  site.film(scenes.flatMap((scene) => Array<typeof scene>(30).fill(scene)));
  const page = await site.open('detect');
  await button(page, 'Turn on the camera').click();
  for (const x of places) await fitOn(page, personAt(320 - 60 - x), 320).toBeGreaterThan(0.7);
  await answerOn(page).toBe('1 found');
  await button(page, 'Turn off').click();
  await expect.poll(() => page.locator('.found').count()).toBe(0);
});

test('a photo that is shrunk as it is read still gets its box in the right place', async () => {
  const person = { x: 300, y: 500, width: 500, height: 1200 };
  const photo = writePng(site.inScratch('photo.png'), drawScene(1, 2400, 1800, [person], walker));
  const page = await site.open('detect');
  await choose(button(page, 'Try a picture'), photo);
  await fitOn(page, person, 2400).toBeGreaterThan(0.7);

  await choose(button(page, 'Open a detector'), photo);
  await alertsOn(page).toContain('“photo.png” could not be opened');
  await fitOn(page, person, 2400).toBeGreaterThan(0.7);
});
