import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng } from '../support/files.js';
import { dataRoot } from '../support/paths.js';
import { drawShape, paint } from '../support/pictures.js';
import { decodeNpy } from './npy.js';
import { Workspace } from './workspace.js';

// The toolchain's `vips` and `magick` commands make the files.
const here = new Workspace();
const upright = drawShape('stripes', 7);
const colourAt = (x: number, y: number) => [...upright.data.subarray((y * 160 + x) * 4, (y * 160 + x) * 4 + 3)];
// A red corner, so that no turn or flip of the picture looks like it.
const marked = (x: number, y: number) => (x < 60 && y < 30 ? [200, 30, 30] : colourAt(x, y));
beforeAll(() => {
  here.trainShapes('compact');
  here.write({ 'upright.png': encodePng(paint(160, 120, marked)) });
});

/** The cosine between the features of the first file and those of each other one. */
function likeness(...files: string[]): number[] {
  here.write({ 'files.csv': ['path', ...files].join('\n') });
  expect(here.ok('midfea extract shapes.midfea files.csv -o X.npy').stderr).toBe('');
  const [first, ...others] = decodeNpy(here.read('X.npy'));
  const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * b[i]!, 0);
  return others.map((row) => dot(row, first!) / Math.sqrt(dot(row, row) * dot(first!, first!)));
}

test('all eight EXIF orientations give the upright picture', () => {
  const undo = ['', '-flop', '-rotate 180', '-flip', '-transpose', '-rotate 270', '-transverse', '-rotate 90'];
  const names = [
    'TopLeft',
    'TopRight',
    'BottomRight',
    'BottomLeft',
    'LeftTop',
    'RightTop',
    'RightBottom',
    'LeftBottom',
  ];
  here.ok(undo.map((turn, i) => `magick upright.png ${turn} -orient ${names[i]} turned${i}.tif`).join(';'));
  here.ok('vips copy turned5.tif turned.jpg[Q=100]; magick upright.png -flop flopped.png');
  const [flopped, jpeg, ...turned] = likeness(
    'upright.png',
    'flopped.png',
    'turned.jpg',
    ...names.map((_, i) => `turned${i}.tif`),
  );
  for (const cosine of turned) expect(cosine).toBeCloseTo(1, 6);
  expect(1 - jpeg!).toBeLessThan((1 - flopped!) / 3);
});

test('lossless formats, 16 bits and a misleading extension change nothing', () => {
  const copies = [
    'PNG48:deep.png',
    'a.bmp',
    'a.ppm',
    '-depth 16 a.tif',
    '-define webp:lossless=true a.webp',
    'PNG:png.jpg',
  ];
  here.ok(copies.map((copy) => `magick upright.png ${copy}`).join(';'));
  for (const cosine of likeness('upright.png', ...copies.map((copy) => copy.split(/[ :]/).pop()!)))
    expect(cosine).toBeCloseTo(1, 6);
});

test('a JPEG or an interlaced PNG gives the pixels that libvips decodes from it', () => {
  here.ok(
    'magick upright.png -quality 60 lossy.jpg; vips copy lossy.jpg same.tif; magick same.tif -interlace PNG same.png',
  );
  for (const cosine of likeness('same.tif', 'lossy.jpg', 'same.png')) expect(cosine).toBeCloseTo(1, 6);
});

test('grey and palette files match their full-colour copies', () => {
  here.ok(
    'magick upright.png -colorspace Gray -depth 8 grey.png; magick grey.png PNG24:rgb.png; magick grey.png PNG8:palette.png',
  );
  here.ok('magick grey.png -alpha on -define png:color-type=4 -define png:bit-depth=16 grey16.png');
  for (const cosine of likeness('rgb.png', 'grey.png', 'palette.png', 'grey16.png')) expect(cosine).toBeCloseTo(1, 6);
});

test('CMYK and wide-gamut files are converted by their profiles', () => {
  here.ok('vips icc_transform upright.png p3.png p3 --input-profile srgb; vips copy p3.png bare.png[keep=none]');
  here.ok('vips icc_transform upright.png cmyk.jpg[Q=100] cmyk --input-profile srgb');
  const [p3, bare] = likeness('upright.png', 'p3.png', 'bare.png');
  expect(p3).toBeGreaterThan(bare!);
  here.ok('vips icc_transform cmyk.jpg back.png srgb --embedded');
  expect(likeness('back.png', 'cmyk.jpg')[0]).toBeGreaterThan(0.95);
});

test('transparency lies over white, whatever colour it hides', () => {
  const holed = (hole: number[]) => encodePng(paint(160, 120, (x, y) => (x > 100 ? hole : marked(x, y))));
  here.write({ 'white.png': holed([255, 255, 255]), 'clear.png': holed([0, 90, 0, 0]) });
  expect(likeness('white.png', 'clear.png')[0]).toBeCloseTo(1, 6);
});

test('a large photo, shrunk while it is read, looks like its small copy', () => {
  here.ok(
    'vips resize upright.png large.jpg[Q=98] 16 --kernel nearest; vips resize upright.png large.tif 16 --kernel nearest',
  );
  for (const cosine of likeness('upright.png', 'large.jpg', 'large.tif')) expect(cosine).toBeGreaterThan(0.9);
});

test('tiny, odd and very long pictures get an answer', () => {
  const sizes = [
    [1, 1],
    [53, 53],
    [127, 129],
    [9000, 40],
    [1, 3000],
  ] as const;
  for (const [width, height] of sizes)
    here.write({ [`sizes/${width}x${height}.png`]: encodePng(paint(width, height, (x, y) => [x % 256, y % 256, 0])) });
  const confidences = here.predictions('midfea predict shapes.midfea sizes').map(({ confidence }) => confidence);
  expect(confidences.filter((confidence) => confidence >= 1 / 3 && confidence <= 1)).toHaveLength(sizes.length);
});

test.each(['jpg', 'png', 'webp', 'gif', 'tif', 'bmp', 'ppm'])('half a .%s file is an error', (extension) => {
  here.ok(`magick upright.png whole.${extension}`);
  const file = here.read(`whole.${extension}`);
  here.write({ [`half.${extension}`]: file.subarray(0, file.length >> 1) });
  expect(here.refusal(`midfea predict shapes.midfea half.${extension}`)).toContain(`half.${extension} is`);
});

test('a document that is named like a picture is not rendered', () => {
  here.write({ 'drawing.png': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 'empty.png': '' });
  expect(here.refusal('midfea predict shapes.midfea drawing.png')).toContain('drawing.png is not a JPEG, PNG');
  expect(here.refusal('midfea predict shapes.midfea empty.png')).toContain('empty.png is empty');
});

describe.skipIf(!dataRoot)('real files', () => {
  const formats = join(dataRoot ?? '', 'formats');
  const pictures = (kind: string) =>
    readdirSync(join(formats, kind))
      .filter((name) => !name.startsWith('LICENSE'))
      .map((name) => join(formats, kind, name));

  test('of every kind are read', () => {
    const files = ['png', 'bmp', 'other'].flatMap(pictures);
    expect(likeness(...files)).toHaveLength(files.length - 1);
  });

  test('are turned upright', () => {
    for (const cosine of likeness(...pictures('exif'))) expect(cosine).toBeGreaterThan(0.85);
    expect(
      likeness(join(formats, 'other/kimono.avif'), join(formats, 'other/kimono.rotate90.avif'))[0],
    ).toBeGreaterThan(0.85);
  });

  test('from Teachable Machine train a model', () => {
    const archives = `'${formats}/teachable-machine'`;
    here.ok(`midfea train ${archives} -o caps.midfea`);
    expect(here.scores(`midfea eval caps.midfea ${archives}/*.zip`)).toMatchObject({
      labels: ['Class 1', 'Class 2'],
      accuracy: 1,
    });
  });
});
