import { encode } from 'fast-png';
import { loadModel } from 'midfea';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng } from '../support/files.js';
import { drawShape, shapes, type Shape } from '../support/pictures.js';
import { testTrainer } from '../support/teaching.js';
import { decodeNpy } from './npy.js';
import { Workspace } from './workspace.js';

const here = new Workspace();
const greyOf = (shape: Shape, seed: number) => Array.from(drawShape(shape, seed).data.filter((_, i) => i % 4 === 0));
const [width, height] = [160, 120];

function pgm(values: number[], maximum: number): Buffer {
  const scaled = values.map((value) => Math.round((value * maximum) / 255));
  const samples = maximum > 255 ? Buffer.from(Uint16Array.from(scaled).buffer).swap16() : Buffer.from(scaled);
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n${maximum}\n`), samples]);
}

/** A grey square of 12 bits, with its directory before its pixels. */
function packedTiff(side: number, claimedSide = side): Buffer {
  const bytes = side * side * 1.5;
  const tags = { 256: claimedSide, 257: claimedSide, 258: 12, 262: 1, 273: 128, 279: bytes };
  const file = Buffer.alloc(128 + bytes).fill('noise', 128);
  file.write('49492a000800000006', 'hex');
  Object.entries(tags).forEach(([tag, value], i) => {
    [Number(tag), 3, 1, 0, value].forEach((half, j) => file.writeUInt16LE(half, 10 + 12 * i + 2 * j));
  });
  return file;
}

beforeAll(() => {
  here.trainShapes();
  // Multiples of 17, which 4 bits hold exactly.
  const grey = greyOf('cross', 7).map((value) => Math.round(value / 17) * 17);
  here.write({ 'colour.png': encodePng(drawShape('cross', 7)) });
  for (const maximum of [15, 255, 1023, 65535]) here.write({ [`${maximum}.pgm`]: pgm(grey, maximum) });
});

describe('a picture is scaled by the range that it declares', () => {
  const float = '-define quantum:format=floating-point -depth 32';
  test.each([
    ['255.pgm', '15.pgm', ':'],
    ['255.pgm', '1023.pgm', ':'],
    ['255.pgm', '65535.pgm', ':'],
    ['255.pgm', 'float.tif', `magick 255.pgm ${float} float.tif`],
    ['255.pgm', 'float255.tif', 'vips cast 255.pgm float255.tif float'],
    ['255.pgm', '32.tif', 'magick 255.pgm -depth 32 32.tif'],
    ['255.pgm', '10.tif', 'magick 255.pgm -depth 10 10.tif'],
    ['colour.png', '12.tif', 'magick colour.png -depth 12 12.tif'],
    ['colour.png', '12.ppm', 'magick colour.png -depth 12 12.ppm'],
    ['colour.png', 'rgb.tif', `magick colour.png ${float} rgb.tif`],
    ['colour.png', 'rgba.tif', `magick colour.png -alpha on ${float} rgba.tif`],
    ['bits.png', 'bits.pbm', 'magick colour.png -threshold 50% bits.pbm; magick bits.pbm PNG24:bits.png'],
  ])('%s and %s', (plain, deep, making) => {
    here.write({ 'pair.csv': `path\n${plain}\n${deep}` });
    expect(here.ok(`${making}; midfea extract shapes.midfea pair.csv -o X.npy`).stderr).toBe('');
    const [expected, actual] = decodeNpy(here.read('X.npy'));
    expect(actual!.reduce((sum, value, i) => sum + (value - expected![i]!) ** 2, 0)).toBe(0);
  });

  test('and is refused if it is cut short, or has floats of no known range', () => {
    const whole = packedTiff(64);
    here.write({ 'whole.tif': whole, 'cut.tif': whole.subarray(0, 3000), 'vast.tif': packedTiff(64, 60_000) });
    here.ok('midfea predict shapes.midfea whole.tif; vips linear 255.pgm wild.tif 9 0');
    expect(here.refusal('midfea predict shapes.midfea cut.tif')).toContain('cut.tif is damaged');
    expect(here.refusal('ulimit -t 5; midfea predict shapes.midfea vast.tif')).toMatch(/vast.tif.*limit/);
    expect(here.refusal('midfea predict shapes.midfea wild.tif')).toContain('nothing says which are black and white');
  });
});

describe('pictures that use a sliver of 16 bits', () => {
  // All within one level of 8 bits, but for a dead pixel.
  const counts = (shape: Shape, seed: number) =>
    greyOf(shape, seed)
      .map((value) => 29_952 + value)
      .with(seed, 65_535);
  const thermal = (shape: Shape, seed: number) =>
    encode({ width, height, depth: 16, channels: 1, data: Uint16Array.from(counts(shape, seed)) });
  const file = (shape: Shape, seed: number) => new Blob([thermal(shape, seed) as BlobPart]);

  beforeAll(() => {
    for (const shape of shapes) {
      for (let seed = 0; seed < 12; seed++) {
        here.write({ [`heat/${seed < 8 ? 'train' : 'test'}/${shape}/${seed}.png`]: thermal(shape, seed) });
      }
    }
    here.ok('midfea train heat -o heat.midfea');
  });

  test('train a model that reads them through the same window', () => {
    expect(here.scores('midfea eval heat.midfea heat').accuracy).toBeGreaterThan(0.9);
    expect(here.scores('midfea crossval heat --train-per-class 6').accuracy).toBeGreaterThan(0.8);
  });

  test('do so as floats in any unit', () => {
    here.ok('for f in heat/*/*/*.png; do mkdir -p warm/${f%/*}; vips linear $f warm/$f.tif -- 0.001 -9.7; done');
    here.ok('midfea train warm -o warm.midfea');
    expect(here.scores('midfea eval warm.midfea warm').accuracy).toBeGreaterThan(0.9);
  });

  test('draw a warning from a model of ordinary pictures, and the other way round', () => {
    expect(here.ok('midfea predict shapes.midfea 1023.pgm').stderr).toBe('');
    expect(here.ok('midfea predict heat.midfea colour.png').stderr).toContain('has 8 bits');
    here.write({
      'flat.pgm': pgm(
        greyOf('disc', 1).map((value) => 100 + value / 255),
        65535,
      ),
    });
    expect(here.ok('midfea predict shapes.midfea flat.pgm').stderr).toContain('uses a small part of its range');
  });

  test('get the same answer from the package once its levels are applied, and a refusal as a file', async () => {
    const model = await loadModel(here.path('heat.midfea'));
    const { black, white } = model.framing.levels!;
    const data = Uint8ClampedArray.from(
      counts('cross', 9),
      (count) => (255 * (count / 65_535 - black)) / (white - black),
    );
    const [expected] = here.predictions('midfea predict heat.midfea heat/test/cross/9.png');
    expect((await model.predict({ data, width, height })).scores.cross).toBeCloseTo(expected!.scores.cross!, 2);
    await expect(model.predict(file('cross', 9))).rejects.toThrow('keeps 8 of');
    expect((await loadModel(here.path('shapes.midfea'))).framing).not.toHaveProperty('levels');
  });

  test("make the package's report say what is lost", async () => {
    const trainer = await testTrainer();
    for (const shape of shapes) await trainer.add(file(shape, 0), shape);
    expect((await trainer.train()).report.warnings).toContainEqual(
      expect.stringMatching(/^3 of the pictures have 16 bits/),
    );
  });
});
