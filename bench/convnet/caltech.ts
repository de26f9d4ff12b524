// The paper's Caltech-101 table, and the choices around it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inTurn } from '../common/in-turn.ts';
import { root } from '../common/paths.ts';
import { duration, isDryRun, percent, table } from '../common/results-page.ts';
import { inspected, meanPerClass, type Run, sparsitiesOf, train } from './runs.ts';

/** The recipe as it stands: U+U+, with the search for each stage's sparsity. */
const wholeRecipe = () => train('convnet');

/** The quickest way to a two-stage model of the full size. */
export const randomNetwork = () => train('convnet', 'convnet=RR');

/** The other runs take the sparsities that the search chose, which saves repeating it. */
async function variant(recipe: string, stages: number, ...pairs: string[]): Promise<Run> {
  return train(recipe, ...(await sparsitiesOf(await wholeRecipe())).slice(0, stages), ...pairs);
}

const oneStage = (...pairs: string[]) => variant('convnet', 1, 'convnet=U', ...pairs);

type Row = [name: string, published: string, run: () => Promise<Run>];

async function scoreTable(header: string, rows: Row[]): Promise<string> {
  const cells = await inTurn(rows, async ([name, published, start]) => {
    const run = await start();
    return [name, published, percent(await meanPerClass(run)), duration(run.ms)];
  });
  return table([header, 'Published', 'midfea', 'Training, one thread'], cells);
}

export async function paperTable(): Promise<string> {
  const scores = await scoreTable('Network', [
    ['U', '57.1', () => oneStage()],
    ['U+', '57.6', () => variant('convnet', 1, 'convnet=U+')],
    ['UU', '65.3', () => variant('convnet', 2, 'convnet=UU')],
    ['U+U+', '66.3', wholeRecipe],
    ['U under the pyramid', '65.7', () => variant('convnet-pyramid', 1)],
  ]);
  const chosen = (await sparsitiesOf(await wholeRecipe())).map((pair) => `\`${pair}\``).join(' and ');
  return `${scores}\n\nValidation chose ${chosen}. Only the U+U+ row's time includes that search.`;
}

export const controlsTable = () =>
  scoreTable('Network', [
    ['R: random filters', '53.3', () => train('convnet', 'convnet=R')],
    ['RR', '62.9', randomNetwork],
    ['U, shrinkage encoder', '57.3', () => oneStage('convnet.encoder=shrinkage')],
    ['U, steepest descent', '57.1', () => oneStage('convnet.inference=steepest')],
  ]);

export async function patchesTable(): Promise<string> {
  const runs = { patches: await oneStage('convnet.patches=on'), convolution: await oneStage() };
  const rows = await inTurn(Object.entries(runs), async ([name, run]) => {
    const file = `charts/dictionary-${name}.png`;
    if (!isDryRun()) {
      mkdirSync(join(root, 'docs', 'charts'), { recursive: true });
      writeFileSync(join(root, 'docs', file), await inspected(run, 'dictionary.png'));
    }
    return [name, percent(await meanPerClass(run)), `![64 filters trained on ${name}](${file})`];
  });
  return table(['Trained on', 'U, mean per class', 'Dictionary'], rows);
}
