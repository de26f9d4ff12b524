import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng } from '../support/files.js';
import { drawClutter, drawShape, seededRandom } from '../support/pictures.js';
import { encodeNpy } from './npy.js';
import { png, Workspace, type Scores } from './workspace.js';

const here = new Workspace();
const random = seededRandom(1);
const range = (count: number) => [...Array(count).keys()];
const noise = (size: number) => range(size).map(() => Math.round(200 * random() - 100));
/** Noise, with one loud feature that gives the class away. */
const telling = (label: number) => noise(16).map((value, feature) => (feature === label ? 900 : value));
const table = (header: string, rows: string[]) => [header, ...rows].join('\n');

const easy = range(48).map((row) => telling(row % 3));
beforeAll(() => {
  const rows = range(48).map((row) => `${'abc'[row % 3]},${Math.floor(row / 4)},${Math.floor(row / 16)}`);
  here.write({ 'easy.npy': encodeNpy(easy), 'easy.csv': table('label,person,site', rows) });
});

describe('crossval', () => {
  test('tests every sample once in five folds, with the keys of eval', () => {
    const scores = here.scores('midfea crossval easy.npy');
    expect(scores).toMatchObject({ accuracy: 1, meanClassAccuracy: 1, samples: 48, spread: { accuracy: 0 } });
    expect(scores.splits).toHaveLength(5);
    here.ok('midfea train easy.npy -o easy.midfea');
    expect(Object.keys(scores)).toEqual(
      expect.arrayContaining(Object.keys(here.scores('midfea eval easy.midfea easy.npy'))),
    );
  });

  test('trains on N of each class, and gives the mean and the spread of the repeats', () => {
    here.write({ 'noise.npy': encodeNpy(range(48).map(() => noise(64))), 'noise.csv': here.text('easy.csv') });
    const { accuracy, spread, splits, samples } = here.scores(
      'midfea crossval noise.npy --train-per-class 6 --repeats 3',
    );
    expect(samples).toBe(3 * 30);
    const each = splits.map((split) => split.accuracy!);
    expect(accuracy).toBeCloseTo(each.reduce((a, b) => a + b) / 3, 9);
    expect(spread.accuracy).toBeCloseTo(Math.hypot(...each.map((value) => value - accuracy)) / Math.SQRT2, 9);
    expect(spread.accuracy).toBeGreaterThan(0);
    expect(here.scores('midfea crossval easy.npy --train-per-class 6 --test-per-class 2').samples).toBe(6);
    expect(here.refusal('midfea crossval easy.npy --train-per-class 16')).toContain('nothing left to test');
  });

  test.each([
    ['--group person', 'person', 24],
    ['--group person --folds 4', 'person', 4],
    ['', 'burst', 5],
  ])('never lets a model see its held-out labels with "%s" and a %s column', (options, column, splits) => {
    // Each person's rows are alike and their label is arbitrary, so only a leak could beat chance.
    const people = range(24).map(() => noise(64));
    const rows = range(96).map((row) => people[row % 24]!.map((value) => value + 40 * (random() - 0.5)));
    const lines = range(96).map((row) => `${'ab'[row % 2]},${row % 24}`);
    here.write({ 'people.npy': encodeNpy(rows), 'people.csv': table(`label,${column}`, lines) });
    const scores = here.scores(`midfea crossval people.npy ${options}`);
    expect([scores.samples, scores.splits.length]).toEqual([96, splits]);
    expect(scores.accuracy).toBeLessThan(0.75);
    here.write({ 'people.csv': table('label,ignored', lines) });
    expect(here.scores('midfea crossval people.npy').accuracy).toBeGreaterThan(0.85);
  });

  test('keeps unmarked frames of one scene together, and warns of a class that is one scene', () => {
    const frame = (scene: number) => {
      const picture = drawClutter(scene * 100_000);
      return encodePng({ ...picture, data: picture.data.map((level, i) => (i % 4 < 3 ? level + 6 * random() : 255)) });
    };
    // The labels are arbitrary again.
    for (const index of range(72)) here.write({ [`frames/${'ab'[index % 2]}/${index}.png`]: frame(index % 24) });
    const crossval = 'midfea crossval frames --recipe compact --set dictionary=shared --set jitter=0';
    expect(here.scores(crossval).accuracy).toBeLessThan(0.75);

    for (const index of range(5)) here.write({ [`frames/still/${index}.png`]: frame(24) });
    const { stdout, stderr } = here.ok(`${crossval} --json`);
    expect(stderr).toContain('"still" are all near-identical');
    expect((JSON.parse(stdout) as Scores).classes[2]).toMatchObject({ label: 'still', samples: 5, accuracy: 1 });
  });
});

describe('regression', () => {
  beforeAll(() => {
    const rows = range(36).map((row) => {
      const radius = 18 + ((row * 7) % 36);
      here.write({ [`discs/${row}.png`]: encodePng(drawShape('disc', row, 120, 120, radius / 120)) });
      return `discs/${row}.png,${radius},${row % 12}`;
    });
    here.write({ 'all.csv': table('path,radius,batch', rows) });
    here.write({
      'some.csv': table('path,radius,batch', rows.slice(0, 28)),
      'rest.csv': table('path,radius,batch', rows.slice(28)),
    });
  });

  test('learns a number, and eval finds its column', () => {
    here.ok('midfea train some.csv --regress radius -o radius.midfea');
    const truths = range(8).map((row) => 18 + (((row + 28) * 7) % 36));
    const errors = here
      .predictions('midfea predict radius.midfea rest.csv')
      .map(({ value }, row) => Math.abs(value! - truths[row]!));
    const { meanAbsoluteError } = here.scores('midfea eval radius.midfea rest.csv --report radius.html');
    expect(meanAbsoluteError).toBeCloseTo(errors.reduce((a, b) => a + b) / 8, 6);
    expect(meanAbsoluteError).toBeLessThan(4.5); // half the error of always guessing the middle
    expect(here.text('radius.html')).toContain('<svg');
    expect(here.refusal('midfea train discs --regress radius -o m')).toContain('Give a CSV');
  });

  test('keeps its columns through extract', () => {
    here.ok('midfea extract radius.midfea rest.csv -o rest-features.npy');
    expect(here.text('rest-features.csv').trim()).toBe(here.text('rest.csv'));
  });

  test('says when many groups share a dictionary', () => {
    const { stdout, stderr } = here.ok(
      'midfea crossval all.csv --regress radius --group batch --set dictionary=learned --json',
    );
    expect(JSON.parse(stdout)).toMatchObject({ samples: 36, dictionarySawHeldOutPictures: true });
    expect(stderr).toContain('share one dictionary');
  });
});

describe('an outside embedding', () => {
  // The pictures say nothing about the class, and the rows come in another order.
  const paths = range(32).map((index) => `${index < 24 ? 'train' : 'test'}/${'ab'[index % 2]}/${index}.png`);
  const rows = range(32)
    .map((index) => telling(index % 2))
    .reverse();
  beforeAll(() => {
    here.write(Object.fromEntries(paths.map((path, index) => [path, png('disc', index)])));
    here.write({ 'E.npy': encodeNpy(rows), 'E.csv': table('path', paths.toReversed()) });
    here.ok('midfea train train --embedding E.npy -o joined.midfea');
  });

  test('is joined by path, however the path is written', () => {
    expect(here.scores('midfea eval joined.midfea test --embedding E.npy').accuracy).toBe(1);
    const expected = here.predictions('midfea predict joined.midfea test --embedding E.npy');
    for (const spell of [here.path, (path: string) => path.replace(/^\w+\//, '').replace('/', '\\')]) {
      here.write({ 'other/E.npy': encodeNpy(rows), 'other/E.csv': table('path', paths.toReversed().map(spell)) });
      expect(here.predictions('midfea predict joined.midfea test --embedding other/E.npy')).toEqual(expected);
    }
  });

  test('is demanded, whole and of the right size', () => {
    expect(here.refusal('midfea eval joined.midfea test')).toMatch(/16 outside features.*--embedding/);
    here.write({ 'stranger.png': png('disc', 99) });
    expect(here.refusal('midfea predict joined.midfea stranger.png --embedding E.npy')).toContain(
      'no row for stranger.png',
    );
    here.write({ 'F.npy': encodeNpy(rows.map((row) => row.slice(1))), 'F.csv': here.text('E.csv') });
    expect(here.refusal('midfea eval joined.midfea test --embedding F.npy')).toContain('has 15 columns');
  });
});

describe('a feature matrix', () => {
  const train = (file: Uint8Array | string) => {
    here.write({ 'copy/easy.npy': file, 'copy/easy.csv': here.text('easy.csv') });
    return 'midfea train copy/easy.npy -o copy.midfea';
  };

  test('gives one model in any number type and order', () => {
    const models = [encodeNpy(easy), encodeNpy(easy, '>f8'), encodeNpy(easy, '<i2', true)].map((file) => {
      here.ok(train(file));
      return here.read('copy.midfea').toString('base64');
    });
    expect(new Set(models).size).toBe(1);
  });

  test.each([
    ['is cut short', encodeNpy(easy).subarray(0, 900)],
    ['has 47 rows, but', encodeNpy(easy.slice(1))],
    ['NaN or an infinity at row index 5', encodeNpy(easy.with(5, Array<number>(16).fill(NaN)))],
    ['is not a NumPy array', '1,2,3\n4,5,6\n7,8,9\n'],
  ])('is refused with "%s"', (message, file) => expect(here.refusal(train(file))).toContain(message));
});
