// Caltech-101: the main result, the sweeps and the departures from the paper.
import { lineChart, type Point } from '../common/chart.ts';
import { crossValidate, type Data, extractWithCli, settings, trainWithCli, type Validation } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { shared } from '../common/paths.ts';
import { labelsOf, listPictures, type Picture, splitPerClass } from '../common/pictures.ts';
import { count, percent, table } from '../common/results-page.ts';
import { withSpread } from '../common/scores.ts';
import { peerMatrix } from '../peer/matrix.ts';
import { rawMatrix } from './features.ts';
import { PAPER, SVM, UNPROJECTED } from './options.ts';

const SCORES = ['Per image', 'Mean per class'];

const allPictures = () => listPictures(shared('data', 'caltech101'));
const scores = ({ splits }: Validation) => [
  withSpread(splits.map(({ accuracy }) => accuracy)),
  withSpread(splits.map(({ meanClassAccuracy }) => meanClassAccuracy)),
];

function validate(data: Data, splits: number, options: string[]): Promise<Validation> {
  return crossValidate(data, '--train-per-class', '30', '--repeats', String(splits), ...options);
}

async function fiveSplits(methods: [string, Data, string[]][]): Promise<string> {
  const rows = await inTurn(methods, async ([name, data, options]) => [
    name,
    ...scores(await validate(data, 5, options)),
  ]);
  return table(['Method', ...SCORES], rows);
}

export async function mainTable(): Promise<string> {
  const pictures = allPictures();
  return fiveSplits([
    ['Raw pixels, SVM', await rawMatrix(pictures), [...UNPROJECTED, ...SVM]],
    ['MidFea, SVM', pictures, [...UNPROJECTED, ...SVM]],
    ['MidFea, NS layer', pictures, UNPROJECTED],
  ]);
}

export async function cnnTable(): Promise<string> {
  const embeddings = await peerMatrix(allPictures());
  return fiveSplits([
    ['MobileNet, SVM', embeddings, [...UNPROJECTED, ...SVM]],
    ['MobileNet, NS layer', embeddings, UNPROJECTED],
  ]);
}

/** Every third class, and at most 60 pictures of each. */
function subset(): Picture[] {
  const pictures = allPictures();
  const kept = new Set(labelsOf(pictures).filter((_, index) => index % 3 === 1));
  return splitPerClass(
    pictures.filter(({ label }) => kept.has(label)),
    60,
    1,
  ).train;
}

const SUBSET_SPLITS = 2;

async function sweep(line: string, key: string, values: number[], options: string[]): Promise<Point[]> {
  const pictures = subset();
  const features = await extractWithCli(await trainWithCli(pictures, ...UNPROJECTED, ...SVM), pictures);
  return inTurn(values, async (x) => {
    const { accuracy } = await validate(features, SUBSET_SPLITS, [...options, ...settings(`${key}=${x}`)]);
    return { line, x, y: accuracy };
  });
}

function sweepFigure(name: string, xLabel: string, lines: Point[][]): string {
  const header = [xLabel, ...(lines[0] ?? []).map(({ x }) => (x < 1000 ? String(x) : count(x)))];
  const rows = lines.map((points) => [points[0]?.line ?? '', ...points.map(({ y }) => percent(y))]);
  return `${table(header, rows)}\n\n${lineChart(name, xLabel, lines.flat())}`;
}

export async function projectionSweep(): Promise<string> {
  const sizes = [300, 1000, 3000, 6000, 12000];
  const projected = await sweep('Projected', 'projection.size', sizes, [...PAPER, ...SVM]);
  const whole = await sweep('All 21,000', 'projection.size', [1], [...UNPROJECTED, ...SVM]);
  return sweepFigure('projection', 'Projected size', [
    projected,
    whole.flatMap((point) => sizes.map((x) => ({ ...point, x }))),
  ]);
}

export async function neuronSweep(): Promise<string> {
  const lines = await inTurn(
    Object.entries({ 'k-means start': 'classes', 'Random start': 'random' }),
    ([line, start]) =>
      sweep(line, 'ns.per-class', [1, 2, 5, 10, 20], [...UNPROJECTED, ...settings(`ns.start=${start}`)]),
  );
  return sweepFigure('neurons', 'Neurons per class', lines);
}

export async function weightSweep(): Promise<string> {
  const lines = await inTurn(Object.entries({ α: 'alpha', β: 'beta', γ: 'gamma', λ: 'lambda' }), ([line, key]) =>
    sweep(line, `ns.${key}`, [0.1, 0.3, 2, 8, 32], UNPROJECTED),
  );
  return sweepFigure('weights', 'Weight', lines);
}

/** How to undo each departure. */
const DEPARTURES = {
  'No whitening of patches': ['shape.whitening=0'],
  'Signed responses': ['shape.rectify=off'],
  'No noise floor': ['shape.noise-floor=0.001'],
  'Words sought in all 144 dimensions': ['shape.components=144'],
  'The aspect ratio kept': ['fit=contain'],
  'Level weights and cost not chosen by validation': ['adapt=off'],
};

export async function departureTable(): Promise<string> {
  const variants = Object.entries({ '`paper`': [], ...DEPARTURES, 'All of these': Object.values(DEPARTURES).flat() });
  const rows = await inTurn(variants, async ([name, pairs]) => [
    name,
    pairs.length === 1 ? `\`${pairs.join('')}\`` : '',
    ...scores(await validate(subset(), SUBSET_SPLITS, [...UNPROJECTED, ...SVM, ...settings(...pairs)])),
  ]);
  return table(['Variant', '`--set`', ...SCORES], rows);
}
