// Networks trained and scored through the command line, on one split of Caltech-101.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliPath, midfea } from '../../tests/support/cli.ts';
import { cachedPath, contentDigest } from '../common/cache.ts';
import { predictWithCli, settings } from '../common/cli.ts';
import { shared } from '../common/paths.ts';
import { listFile, listPictures, picturesDigest, type Split, splitPerClass } from '../common/pictures.ts';
import { millisecondsOf } from '../common/rounds.ts';
import { score } from '../common/scores.ts';

export interface Run {
  model: string;
  ms: number;
}

/** 30 pictures of each class to train on, and up to 50 of the rest to test on. */
function caltechSplit(): Split {
  const { train, test } = splitPerClass(listPictures(shared('data', 'caltech101')), 30, 1);
  return { train, test: splitPerClass(test, 50, 1).train };
}

export async function train(recipe: string, ...pairs: string[]): Promise<Run> {
  const pictures = caltechSplit().train;
  const options = ['--recipe', recipe, ...settings(...pairs), '--threads', '1'];
  const key = [contentDigest(cliPath), picturesDigest(pictures), options];
  const folder = await cachedPath('network', key, async (path) => {
    mkdirSync(path);
    const command = ['train', listFile(pictures), ...options, '-o', join(path, 'model.midfea')];
    writeFileSync(join(path, 'ms.txt'), String(await millisecondsOf(() => midfea(...command))));
  });
  return { model: join(folder, 'model.midfea'), ms: Number(readFileSync(join(folder, 'ms.txt'), 'utf8')) };
}

export async function meanPerClass({ model }: Run): Promise<number> {
  const { test } = caltechSplit();
  return score(test, await predictWithCli(model, test)).meanClassAccuracy;
}

/** The picture from `midfea inspect` whose name ends so. */
export async function inspected({ model }: Run, ending: string): Promise<Buffer> {
  const folder = await cachedPath('inspection', contentDigest(model), (path) => midfea('inspect', model, '-o', path));
  const name = readdirSync(folder).find((file) => file.endsWith(ending));
  if (!name) throw new Error(`inspect wrote no ${ending}.`);
  return readFileSync(join(folder, name));
}

/** Settings that repeat the sparsities which a run chose by validation. Its loss curves name them. */
export async function sparsitiesOf(run: Run): Promise<string[]> {
  const legend = (await inspected(run, 'loss-curve.svg')).toString().matchAll(/stage (\d), sparsity ([\d.]+)/g);
  return [...legend].map(([, stage = '', sparsity = '']) => `stage${stage}.sparsity=${sparsity}`);
}
