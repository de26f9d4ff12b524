import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Box } from 'midfea/detect';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng, writePng } from '../support/files.js';
import { dataRoot, root } from '../support/paths.js';
import { drawScene, overlap, square } from '../support/scenes.js';
import { Workspace } from './workspace.js';

const manual = readFileSync(join(root, 'docs/detector.md'), 'utf8');
const documented = (start: string) => manual.split('\n').find((line) => line.startsWith(start))!;
const quickly = '--set size=20 --set maps=8,8 --set passes=1 --set windows=10000';
const pedestrians = join(root, 'models/pedestrians.midfea');

const here = new Workspace();
const rings = [square(0, 50, 70), square(130, 10, 45)];
const boxesOf = (line: string) =>
  here
    .ok(`${line} --json`)
    .stdout.trim()
    .split('\n')
    .map((json) => (JSON.parse(json) as { boxes: Box[] }).boxes);

function expectRings(model: string): void {
  const [found] = boxesOf(`midfea detect ${model} photo.png`);
  expect(found).toHaveLength(2);
  for (const ring of rings) expect(Math.max(...found!.map((box) => overlap(box, ring)))).toBeGreaterThan(0.7);
}

beforeAll(() => {
  const rows = ['path,x,y,width,height'];
  for (let seed = 0; seed < 20; seed++) {
    const ring = square(5 + 3 * seed, 25 - seed, 30 + seed);
    writePng(here.path(`crops/${seed}.png`), drawScene(seed, 64, 64, [square(8, 8, 48)]));
    writePng(here.path(`backgrounds/${seed}.png`), drawScene(100 + seed, 120, 90, []));
    writePng(here.path(`frames/${seed}.png`), drawScene(200 + seed, 120, 90, [ring]));
    rows.push(`frames/${seed}.png,${ring.x},${ring.y},${ring.width},${ring.height}`);
  }
  here.write({ 'boxes.csv': rows.join('\n'), 'photo.png': encodePng(drawScene(300, 200, 120, rings)) });
  here.ok(`${documented('midfea train-detector --objects')} ${quickly} --keep-passes passes`);
});

test('the documented command learns an object from crops, and keeps each pass', () => {
  expectRings('logo.midfea');
  expect(readdirSync(here.path('passes'))).toEqual(['pass-0.midfea', 'pass-1.midfea']);
  expect(here.read('passes/pass-1.midfea')).toEqual(here.read('logo.midfea'));
});

test('the documented command learns an object from boxes', () => {
  here.ok(`${documented('midfea train-detector --boxes').replace('logo', 'boxed')} ${quickly}`);
  expectRings('boxed.midfea');
});

test('a picture smaller than the window has no boxes', () => {
  here.write({ 'tiny.png': encodePng(drawScene(1, 9, 7, [])) });
  expect(boxesOf('midfea detect logo.midfea tiny.png')).toEqual([[]]);
});

test('--min-height passes over small objects', () => {
  const [found] = boxesOf('midfea detect logo.midfea photo.png --min-height 70');
  expect(found!.map((box) => overlap(box, rings[0]!) > 0.7)).toEqual([true]);
});

test('--draw keeps pictures of one name apart', () => {
  here.ok('midfea detect logo.midfea frames/1.png backgrounds/1.png --draw drawn');
  expect(readdirSync(here.path('drawn'))).toEqual(['1-boxes-2.jpg', '1-boxes.jpg']);
});

test('an unreadable picture fails the command, after the others have their answer', () => {
  here.write({ 'broken.png': 'no picture' });
  const { status, stdout, stderr } = here.shell('midfea detect logo.midfea broken.png photo.png');
  expect([status, stdout.trim().split('\n').length]).toEqual([1, 2]);
  expect(stderr).toContain('broken.png');
});

test('eval counts misses and false positives, whichever way the table was saved', () => {
  // One ring is listed, one is left out, and a box is listed where there is none.
  here.write({
    'plain.csv': 'path,x,y,width,height\nphoto.png,0,50,70,70\nphoto.png,80,70,40,40\nbackgrounds/0.png,,,,',
    'saved.csv':
      'Rings\r\n\r\nPath;Width;Height;X;Y\r\n./photo.png;70,0;70;0;50\r\nbackgrounds\\0.png\r\nPHOTO.png;40;40;80;70\r\n',
  });
  const { stdout } = here.ok('midfea eval logo.midfea plain.csv --json --report report.html');
  expect(JSON.parse(stdout)).toMatchObject({ frames: 2, objects: 2, missRate: 0.5, falsePositivesPerFrame: 0.5 });
  expect(here.ok('midfea eval logo.midfea saved.csv --json').stdout).toBe(stdout);
  expect(here.text('report.html')).toMatch(/<svg.*False positives per frame/s);
  expect(here.ok(documented('midfea eval')).stdout).toContain('20 objects in 40 frames');
});

test('a table of several classes brings a warning', () => {
  here.write({ 'mixed.csv': 'path,label,x,y,width,height\nphoto.png,cat,0,50,70,70\nphoto.png,dog,130,10,45,45' });
  expect(here.ok('midfea eval logo.midfea mixed.csv').stderr).toMatch(/one kind of object.*cat.*dog/);
});

describe('refusals', () => {
  const header = 'path,x,y,width,height\n';
  beforeAll(() =>
    here.write({
      'outside.csv': `${header}photo.png,0,0,40,40\nphoto.png,500,0,40,40`,
      'fractions.csv': `${header}photo.png,0.5,0.5,0.2,0.2`,
      'missing.csv': `${header}absent.png,0,0,40,40`,
    }),
  );
  const train = 'train-detector -o refused.midfea';
  test.each([
    [`${train} --objects crops`, /--backgrounds/],
    [`${train} --objects crops --backgrounds .`, /both with objects and as a background/],
    [`${train} --objects crops --backgrounds backgrounds --object-size 48`, /such as 40x96/],
    [`${train} --objects crops --backgrounds backgrounds --object-size 48x99`, /is 64x64/],
    [`${train} --boxes outside.csv`, /line 3.*outside the picture/],
    [`${train} --boxes fractions.csv`, /line 2.*in pixels/],
    [`${train} --boxes missing.csv`, /line 2.*absent\.png/],
    ['detect logo.midfea photo.png --threshold 50', /from 0 to 1/],
    ['detect logo.midfea photo.png --min-height 2', /10 pixels/],
    ['eval logo.midfea frames', /CSV/],
    ['predict logo.midfea photo.png', /detect/],
  ])('%s', (line, cause) => expect(here.refusal(`midfea ${line}`)).toMatch(cause));
});

test.skipIf(!dataRoot)("the shipped detector finds INRIA's test people, and little else", () => {
  const search = (pictures: string) =>
    boxesOf(`midfea detect '${pedestrians}' '${dataRoot}'/data/inria/test/${pictures}`);
  const person = { x: 15, y: 19, width: 40, height: 96 };
  const crops = search('person');
  expect(
    crops.filter((boxes) => boxes.some((box) => overlap(box, person) > 0.5)).length / crops.length,
  ).toBeGreaterThan(0.93);
  const backgrounds = search('background/*[05].jpg');
  expect(backgrounds.flat().length / backgrounds.length).toBeLessThan(0.4);
});
