import { readdirSync } from 'node:fs';
import { decode } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng } from '../support/files.js';
import { drawClutter } from '../support/pictures.js';
import { decodeNpy } from './npy.js';
import { png, Workspace } from './workspace.js';

const here = new Workspace();
let training: { stdout: string; stderr: string };
beforeAll(() => void (training = here.trainShapes()));

describe('train', () => {
  test('reports each class, and draws no progress bar into a pipe', () => {
    expect(training.stdout).toMatch(/^cross +8 +\d+\.\d%$/m);
    expect(training.stdout).toMatch(/Saved shapes.midfea .* 24 samples of 3 classes/);
    expect(training.stderr).not.toContain('\r');
  });

  test('gives the same file on one thread, here at a terminal, which gets a progress bar', () => {
    const { stdout } = here.ok(`script -qec 'midfea train train -o again.midfea --threads 1' /dev/null`);
    expect(stdout).toMatch(/\r\[=*> *\] \d+%/);
    expect(here.read('again.midfea').equals(here.read('shapes.midfea'))).toBe(true);
  });

  test('takes the settings that `recipes` lists, and names a wrong one', () => {
    expect(here.ok('midfea recipes').stdout.split('\n')).toEqual(expect.arrayContaining(['default', 'paper']));
    expect(here.ok('midfea recipes default').stdout).toMatch(/^ns=on$/m);
    here.ok('midfea train --set ns=off train -o plain.midfea');
    expect(here.ok('midfea inspect plain.midfea --data test -o plain').stderr).toContain('no NS layer');
    expect(here.refusal('midfea train train -o m --set sn=off')).toContain('no setting "sn"');
    expect(here.refusal('midfea train train -o m --set ns')).toContain('key=value');
    expect(here.refusal('midfea train train -o m --recipe best')).toContain('default');
  });
});

describe('predict', () => {
  test('answers in the order asked, with probabilities', () => {
    const paths = ['test/stripes/0.png', 'test/disc/1.png', 'test/cross/2.png'];
    const answers = here.predictions(`midfea predict shapes.midfea ${paths.join(' ')}`);
    expect(answers.map(({ path, label }) => [path, label])).toEqual(paths.map((path) => [path, path.split('/')[1]]));
    for (const { scores, label, confidence } of answers) {
      expect(Object.keys(scores)).toEqual(['cross', 'disc', 'stripes']);
      expect(Object.values(scores).reduce((a, b) => a + b)).toBeCloseTo(1, 4);
      expect([scores[label], Math.max(...Object.values(scores))]).toEqual([confidence, confidence]);
    }
  });

  test('flags a picture unlike every class', () => {
    here.write({ 'clutter.png': encodePng(drawClutter(1)) });
    const [familiar, strange] = here.predictions('midfea predict shapes.midfea train/disc/0.png clutter.png');
    expect([familiar!.unknown, strange!.unknown]).toEqual([false, true]);
    expect(strange!.novelty).toBeGreaterThan(1);
    expect(here.ok('midfea predict shapes.midfea clutter.png').stdout).toMatch(
      /^clutter.png\t\w+\t[\d.]+%\tunknown\n$/,
    );
  });

  test('takes a folder, and standard input', () => {
    const all = here.predictions('midfea predict shapes.midfea test');
    expect(all).toHaveLength(12);
    const [piped] = here.predictions('cat test/cross/0.png | midfea predict shapes.midfea /dev/stdin');
    expect(piped!.scores).toEqual(all[0]!.scores);
  });

  test('fails for a damaged picture, but still answers for the others', () => {
    here.write({ 'cut.png': png('disc', 1).subarray(0, 9000) });
    const { status, stdout, stderr } = here.shell('midfea predict shapes.midfea cut.png test/disc/0.png gone.png');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^test\/disc\/0.png\tdisc\t.*\n$/);
    expect(stderr).toMatch(/cut.png is damaged[^]*gone.png: No such file[^]*2 of 3/);
  });
});

describe('eval', () => {
  test('counts per image and per class, matching classes by name', () => {
    here.write({
      'uneven/Stripes/1.png': png('stripes', 101),
      'uneven/Stripes/2.png': png('stripes', 102),
      'uneven/Stripes/3.png': png('stripes', 103),
      'uneven/disc/wrong.png': png('cross', 101),
      'uneven/a new one/1.png': encodePng(drawClutter(2)),
    });
    expect(here.scores('midfea eval shapes.midfea uneven')).toMatchObject({
      accuracy: 0.75,
      meanClassAccuracy: 0.5,
      samples: 4,
      labels: ['cross', 'disc', 'stripes'],
      confusion: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 0, 3],
      ],
      classes: [{ accuracy: null }, { accuracy: 0 }, { accuracy: 1 }],
      newClasses: [{ label: 'a new one', samples: 1, unknownRate: 1 }],
    });
    const { stdout, stderr } = here.ok('midfea eval shapes.midfea uneven');
    expect(stdout).toMatch(/^disc +1 +0 +0$[^]*Accuracy per image +75.0%\nAccuracy per class +50.0%/m);
    expect(stderr).toContain('no class "a new one"');
    expect(here.refusal('midfea eval shapes.midfea "uneven/a new one"')).toContain("none of the model's classes");
  });

  test('writes a report that shows the mistakes, and in which names stay text', () => {
    here.write({ 'odd/disc/<img onerror=x>.png': png('cross', 102), 'odd/<script>/1.png': png('disc', 1) });
    here.ok('midfea eval shapes.midfea odd --report report.html');
    const page = here.text('report.html');
    expect(page).toContain('&lt;img onerror=x&gt;.png: disc, taken for cross');
    expect(page).toContain('&lt;script&gt;');
    expect(page.match(/<(img|script)/g)).toEqual(['<img']);
  });
});

test('extract writes unit-length rows and their table, which train a model of their own', () => {
  here.ok('midfea extract shapes.midfea train -o X.npy; midfea extract shapes.midfea test -o Y.npy');
  const rows = decodeNpy(here.read('Y.npy'));
  expect(rows.map((row) => Math.hypot(...row).toFixed(2))).toEqual(Array(12).fill('1.00'));
  expect(here.text('Y.csv')).toMatch(/^path,label\ntest\/cross\/0.png,cross\n(.*\n){11}$/);
  here.ok('midfea train X.npy -o features.midfea');
  expect(here.scores('midfea eval features.midfea Y.npy').accuracy).toBe(1);
  expect(here.predictions('midfea predict features.midfea Y.npy')[11]).toMatchObject({
    path: 'test/stripes/3.png',
    label: 'stripes',
  });
  expect(here.refusal('midfea predict features.midfea test/disc/0.png')).toContain('--embedding');
  expect(here.refusal('midfea eval shapes.midfea Y.npy')).toContain('takes pictures');
});

test('inspect draws the filters, the stages, the evidence, and neurons that fire for their own class', () => {
  here.ok('midfea inspect shapes.midfea test/disc/0.png --data train -o inside');
  const names = readdirSync(here.path('inside'));
  for (const part of [
    'filters',
    'soft-convolution',
    'pool',
    'heat-map',
    'neuron-',
    'activation-matrix',
    'index.html',
  ]) {
    expect(names.join()).toContain(part);
  }
  const { data, width, height, channels } = decode(
    here.read(`inside/${names.find((name) => name.includes('matrix'))}`),
  );
  const brightness = (blockX: number, blockY: number) => {
    let sum = 0;
    for (let y = 0; y < height / 6; y++) {
      const row = blockY === 0 ? y : height - 1 - y;
      for (let x = 0; x < width / 3; x++) sum += data[(row * width + (blockX * width) / 3 + x) * channels]!;
    }
    return sum;
  };
  expect(brightness(0, 0)).toBeGreaterThan(1.5 * brightness(2, 0));
  expect(brightness(2, 2)).toBeGreaterThan(1.5 * brightness(0, 2));
});

test.each(['', 'tarin', 'train train', 'predict shapes.midfea', 'eval a b --threads 0'])(
  '`midfea %s` is misuse',
  (line) => {
    const { status, stdout, stderr } = here.shell(`midfea ${line}`);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('--help');
  },
);
