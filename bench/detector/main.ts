// The pedestrian detector beside OpenCV's HOG. Rewrites the tables of docs/detector.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { cliPath, midfea } from '../../tests/support/cli.ts';
import { cachedPath, contentDigest } from '../common/cache.ts';
import { Chromium } from '../common/chromium.ts';
import { root, scratch, shared } from '../common/paths.ts';
import { buildProgram, output } from '../common/programs.ts';
import { duration, percent, runSections, table, times } from '../common/results-page.ts';

interface Curve {
  atOne: number;
  atTenth: number;
  missRate: number;
  falsePositives: number;
}

type Accuracy = Record<'crops' | 'pasted' | 'scenes', Curve>;

const shipped = join(root, 'models/pedestrians.midfea');
const contenders = { midfea: shipped, 'HOG, step 1.2': 'hog:1.2', 'HOG, step 1.1': 'hog:1.1' };
const inria = (...parts: string[]) => shared('data', 'inria', ...parts);

const opencv = output('bash', '-c', 'source scripts/toolchain.sh && midfea_environment opencv').trim();
const program = buildProgram('native', 'compare_detectors', `-DMIDFEA_OPENCV=${opencv}`);

function compare<Result>(...args: string[]): Result[] {
  const lines = output(program, ...args).trim();
  return lines.split('\n').map((line) => JSON.parse(line) as Result);
}

const missRates = (curves: Curve[]) => curves.flatMap(({ atOne, atTenth }) => [percent(atOne), percent(atTenth)]);
const columns = (...sets: string[]) => sets.flatMap((set) => [`${set}, at 1`, 'at 0.1']);

function accuracy(): Promise<string> {
  const names = Object.keys(contenders);
  const rows = compare<Accuracy>('accuracy', inria('test'), ...Object.values(contenders)).map(
    ({ crops, pasted, scenes }, index) => [
      names[index] ?? '',
      ...missRates([crops, pasted, scenes]),
      `${percent(crops.missRate)} at ${crops.falsePositives.toFixed(2)}`,
    ],
  );
  return Promise.resolve(table(['Missed, %', ...columns('Crops', 'Pasted', 'Scenes'), 'Crops, by default'], rows));
}

async function speed(): Promise<string> {
  const folder = inria('test', 'background');
  const frame = scratch('detector', 'frame.png');
  await sharp(join(folder, readdirSync(folder)[0] ?? ''))
    .resize(640, 480)
    .toFile(frame);
  const [ours = NaN, hog = NaN, finerHog = NaN] = compare<number>('speed', frame, ...Object.values(contenders));
  const rows: [string, number][] = [
    ['HOG, native, 640×480', hog],
    ['HOG, native, 640×480, step 1.1', finerHog],
    ['midfea, native, 640×480', ours],
  ];
  await Chromium.run(async (chromium) => {
    const model = chromium.publish('pedestrians.midfea', readFileSync(shipped));
    const picture = chromium.publish('frame.png', readFileSync(frame));
    const page = new URL('detector-page.ts', import.meta.url);
    for (const [build, name] of [['relaxed', 'relaxed SIMD'] as const, ['simd', 'SIMD128'] as const]) {
      const { call } = await chromium.open<typeof import('./detector-page.ts')>(page, build);
      rows.push([`midfea, Chromium, ${name}, 320×240`, await call.timeDetection(model, picture, 320, 240)]);
      rows.push([`midfea, Chromium, ${name}, 640×480`, await call.timeDetection(model, picture, 640, 480)]);
    }
  });
  return table(
    ['', 'A frame', 'Speed against the first row'],
    rows.map(([name, milliseconds]) => [name, duration(milliseconds), times(hog / milliseconds)]),
  );
}

async function passesFrom(start: string): Promise<Accuracy[]> {
  const folder = await cachedPath(`detector-${start}`, [cliPath, inria('train')].map(contentDigest), (path) =>
    midfea(
      ...['train-detector', '--objects', inria('train', 'person'), '--object-size', '40x96'],
      ...['--backgrounds', inria('train', 'background'), '--set', `start=${start}`],
      ...['--keep-passes', path, '-o', scratch('detector', `${start}.midfea`)],
    ),
  );
  return compare('crops', inria('test'), ...readdirSync(folder).map((name) => join(folder, name)));
}

async function passes(): Promise<string> {
  const [learned, random] = [await passesFrom('unsupervised'), await passesFrom('random')];
  return table(
    ['Crops missed after pass, %', ...columns('Unsupervised start', 'Random start')],
    learned.map(({ crops }, pass) => [
      pass,
      ...missRates([crops, ...random.slice(pass, pass + 1).map((r) => r.crops)]),
    ]),
  );
}

await runSections('docs/detector.md', {
  accuracy: { measure: accuracy },
  speed: { measure: speed },
  passes: { measure: passes, costly: true },
});
