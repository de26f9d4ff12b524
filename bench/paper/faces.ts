// Face identity, the comparison with self-taught learning, and age.
import { readFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import { task } from '../accuracy/tasks.ts';
import { cached, codeDigest, digest } from '../common/cache.ts';
import { cliJson, crossValidate, type Data, trainWithCli } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { writeMatrix } from '../common/matrix.ts';
import { scratch, shared } from '../common/paths.ts';
import { listPictures, shuffled } from '../common/pictures.ts';
import { count, table } from '../common/results-page.ts';
import { type Accuracy, withSpread } from '../common/scores.ts';
import { rawMatrix } from './features.ts';
import { AGES, FACE_NEURONS, FACES, SVM, UNPROJECTED } from './options.ts';
import { rawPixels } from './raw-pixels.ts';
import { sparseCodes } from './sparse-codes.ts';

const SEEDS = [1, 2, 3];

const HEADS = ['SVM', 'NS layer and SVM'];

function withAndWithoutNs(train: Data, test: Data, options: string[]): Promise<string[]> {
  return inTurn([SVM, FACE_NEURONS], async (head) => {
    const scores = await inTurn(SEEDS, async (seed) =>
      cliJson<Accuracy>('eval', await trainWithCli(train, ...options, ...head, '--seed', String(seed)), test),
    );
    return withSpread(scores.map(({ meanClassAccuracy }) => meanClassAccuracy));
  });
}

export async function identityTable(): Promise<string> {
  const sets = { 'Yale B': task('faces-lighting'), ORL: task('faces-pose') };
  const rows = await inTurn(Object.entries(sets), async ([name, { train, test }]) => [
    [`${name}, raw pixels`, ...(await withAndWithoutNs(await rawMatrix(train), await rawMatrix(test), UNPROJECTED))],
    [`${name}, MidFea`, ...(await withAndWithoutNs(train, test, FACES))],
  ]);
  return table(['Features', ...HEADS], rows.flat());
}

export async function selfTaughtTable(): Promise<string> {
  const { train, test } = task('faces-lighting');
  const others = [...listPictures(shared('data', 'fgnet')), ...listPictures(shared('data', 'teach', 'faces-pose'))];
  const [unlabelled, faces] = [await rawPixels(shuffled(others, 1)), await rawPixels([...train, ...test])];
  const key = [codeDigest(new URL('sparse-codes.ts', import.meta.url).href), digest(...unlabelled, ...faces)];
  const rows = await inTurn([200, 600], async (bases) => {
    const codes = await cached('sparse-codes', [key, bases], () => sparseCodes(unlabelled, faces, bases));
    const trainFile = writeMatrix(scratch('codes', `train-${bases}.npy`), train, codes.slice(0, train.length));
    const testFile = writeMatrix(scratch('codes', `test-${bases}.npy`), test, codes.slice(train.length));
    return [`Sparse codes over ${count(bases)} bases`, ...(await withAndWithoutNs(trainFile, testFile, UNPROJECTED))];
  });
  return table(['Yale B', ...HEADS], [...rows, ['MidFea', ...(await withAndWithoutNs(train, test, FACES))]]);
}

export async function ageTable(): Promise<string> {
  const list = shared('data', 'fgnet', 'ages.csv');
  const people = csvParse(readFileSync(list, 'utf8')).map(({ path = '', age = '', person }) => ({
    path: shared('data', 'fgnet', path),
    label: age,
    person,
  }));
  const features: [string, Data, string[]][] = [
    ['Raw pixels', await rawMatrix(people), UNPROJECTED],
    ["MidFea, at the paper's sizes", people, AGES],
    ['`default`', people, []],
  ];
  const rows = await inTurn(features, async ([name, data, options]) => [
    name,
    ...(await inTurn([SVM, []], async (head) => {
      const result = await crossValidate(data, '--regress', 'label', '--group', 'person', ...options, ...head);
      return result.meanAbsoluteError.toFixed(2);
    })),
  ]);
  return table(['Mean absolute error in years', 'Linear', 'With the NS layer'], rows);
}
