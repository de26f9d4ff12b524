// Every feature through every interface, on inputs that nothing was tuned to.
import { statSync } from 'node:fs';
import { loadModel } from 'midfea';
import { task } from '../accuracy/tasks.ts';
import { Chromium } from '../common/chromium.ts';
import { inTurn } from '../common/in-turn.ts';
import { scratch } from '../common/paths.ts';
import { listFile, type Picture } from '../common/pictures.ts';
import { count, duration, size, table } from '../common/results-page.ts';
import { millisecondsPerCall, race } from '../common/rounds.ts';
import { measureCli } from './command-line.ts';
import {
  CAMERA,
  generatedFiles,
  photo,
  photoFile,
  publishModel,
  publishPhoto,
  type Size,
  tenClassModel,
} from './fixtures.ts';
import { timeModel, timeProject } from './operations.ts';
import { openTraining, readyToPredict } from './tabs.ts';

/** Milliseconds by the name of what was timed. */
type Times = Record<string, number>;

function prefixed(prefix: string, times: Times): Times {
  return Object.fromEntries(Object.entries(times).map(([name, ms]) => [`${prefix}: ${name}`, ms]));
}

function columnsTable(header: string[], columns: Times[], lastRows: string[][] = []): string {
  const names = Object.keys(columns[0] ?? {});
  return table(header, [
    ...names.map((name) => [name, ...columns.map((times) => duration(times[name] ?? NaN))]),
    ...lastRows,
  ]);
}

async function timeCliTraining(pictures: Picture[], ...options: string[]): Promise<number> {
  return (await measureCli(['train', listFile(pictures), '-o', scratch('timed.midfea'), ...options])).ms;
}

/** A whole run on one file, and what each further file adds on one core. */
async function timeCliPrediction(model: string, file: string, files: number) {
  const on = (length: number) => async () =>
    (await measureCli(['predict', model, ...Array<string>(length).fill(file)], '0')).ms;
  const { one, many } = await race({ one: on(1), many: on(1 + files) }, { rounds: 3, warmUp: 0 });
  return { one, further: (many - one) / files };
}

export async function modelsTable(): Promise<string> {
  const digits = task('sign-digits').train;
  const models = [
    ...['default', 'compact', 'accurate', 'paper', 'convnet'].map((recipe) => ({
      name: `\`${recipe}\``,
      recipe,
      pictures: digits,
    })),
    { name: '2 classes', recipe: 'default', pictures: await generatedFiles(2, 30) },
    { name: '200 classes', recipe: 'default', pictures: await generatedFiles(200, 10) },
  ];
  const file = await photoFile(CAMERA, 'jpg');
  const sizes: string[] = [];
  const columns = await inTurn(models, async ({ recipe, pictures }) => {
    const train = await timeCliTraining(pictures, '--recipe', recipe);
    const model = scratch('timed.midfea');
    sizes.push(size(statSync(model).size));
    const { one, further } = await timeCliPrediction(model, file, 50);
    return Chromium.run(async (chromium) => {
      const url = chromium.server.url + publishModel(chromium, model);
      return {
        ...prefixed('CLI', { train, 'predict one file': one, 'each further file': further }),
        ...prefixed('Node', await timeModel(url)),
        ...prefixed('Chromium', await (await openTraining(chromium)).call.timeModel(url)),
      };
    });
  });
  return columnsTable(['', ...models.map(({ name }) => name)], columns, [['Model file', ...sizes]]);
}

async function timeNodeSources(modelFile: string, size: Size): Promise<Times> {
  using model = await loadModel(modelFile);
  const rgba = await photo(size).ensureAlpha().raw().toBuffer();
  const times: Times = {};
  for (const [name, channels] of Object.entries({ RGBA: 4, RGB: 3, grey: 1 })) {
    const data = new Uint8Array(size.width * size.height * channels).map(
      (_, at) => rgba[4 * Math.floor(at / channels) + (at % channels)] ?? 0,
    );
    const predict = () => millisecondsPerCall(() => model.predict({ data, ...size }));
    times[name] = (await race({ predict }, { rounds: 3, warmUp: 1 })).predict;
  }
  return times;
}

export async function sourcesTable(): Promise<string> {
  const sizes = { '640×480': CAMERA, '4K': { width: 3840, height: 2160 }, '12 MP': { width: 4000, height: 3000 } };
  const model = await tenClassModel();
  const columns = await inTurn(Object.values(sizes), async (size) => {
    const inChromium = await Chromium.run(async (chromium) => {
      const [small, url] = [await publishPhoto(chromium, CAMERA), await publishPhoto(chromium, size)];
      const { call } = await readyToPredict(chromium, 'relaxed', publishModel(chromium, model), small);
      await call.predictMany(500);
      return call.fromEachSource(url);
    });
    const fromFile = async (extension: string) =>
      (await timeCliPrediction(model, await photoFile(size, extension), size === CAMERA ? 50 : 3)).further;
    return {
      ...prefixed('Chromium', inChromium),
      ...prefixed('Node', await timeNodeSources(model, size)),
      ...prefixed('CLI', { JPEG: await fromFile('jpg'), PNG: await fromFile('png') }),
    };
  });
  return columnsTable(['`predict` from', ...Object.keys(sizes)], columns);
}

export async function projectsTable(): Promise<string> {
  const projects = [
    [2, 30],
    [3, 100],
    [3, 1000],
    [200, 10],
  ] satisfies [number, number][];
  const columns = await inTurn(projects, async ([classes, perClass]) => ({
    ...prefixed(
      'Chromium',
      await Chromium.run(async (chromium) => (await openTraining(chromium)).call.timeProject(classes, perClass, true)),
    ),
    ...prefixed('Node', await timeProject(classes, perClass, true)),
    ...prefixed('CLI', { train: await timeCliTraining(await generatedFiles(classes, perClass)) }),
  }));
  return columnsTable(
    ['Classes × frames', ...projects.map(([classes, each]) => `${classes} × ${count(each)}`)],
    columns,
  );
}
