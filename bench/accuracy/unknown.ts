// How well "I don't know" works: on photos of other things, and on classes of the same task that were never taught.
import { transpose } from 'd3-array';
import type { Prediction } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { shared } from '../common/paths.ts';
import { labelsOf, listPictures, type Picture, shuffled, splitPerClass } from '../common/pictures.ts';
import { percent, table } from '../common/results-page.ts';
import { auroc, average } from '../common/scores.ts';
import type { Learner } from './learners.ts';
import { allTasks, SEED, type Task } from './tasks.ts';

const FOLDS = 3;

/** Caltech-101 without the classes that some task also shows. */
function unrelatedPhotos(): Picture[] {
  const photos = listPictures(shared('data', 'caltech101')).filter(
    ({ label }) => !/face|flower|lotus|lilly/i.test(label),
  );
  return splitPerClass(photos, 3, 1).train;
}

const flagged = (predictions: Prediction[]) => average(predictions.map(({ unknown }) => Number(unknown)));

export async function unknownRates(learners: Record<string, Learner<Prediction>>): Promise<string> {
  const unrelated = unrelatedPhotos();
  const rows = await inTurn(allTasks(), async ({ name, train, test }) => {
    const rates = await inTurn(Object.values(learners), (learner) =>
      inTurn([unrelated, test], async (pictures) => flagged(await learner(train, pictures, SEED))),
    );
    return [name, ...rates.flat().map(percent)];
  });
  return table(['Task', ...Object.keys(learners).flatMap((name) => [`${name}: unrelated`, `${name}: own`])], rows);
}

async function leaveOut(learner: Learner<Prediction>, { train, test }: Task, fold: number): Promise<number[]> {
  const leftOut = new Set(shuffled(labelsOf(train), 1).filter((_, index) => index % FOLDS === fold));
  const predictions = await learner(
    train.filter(({ label }) => !leftOut.has(label)),
    test,
    fold,
  );
  const side = (wanted: boolean) => predictions.filter((_, index) => leftOut.has(test[index]?.label ?? '') === wanted);
  const [strange, taught] = [side(true), side(false)];
  const separation = (signal: (prediction: Prediction) => number) => auroc(strange.map(signal), taught.map(signal));
  return [separation(({ novelty }) => novelty), separation(({ confidence }) => -confidence), flagged(strange)];
}

export async function leftOutClasses(learners: Record<string, Learner<Prediction>>): Promise<string> {
  const tasks = allTasks();
  const meanRow = (rows: number[][]) => transpose<number>(rows).map(average);
  const rows = await inTurn(tasks, async (task) => {
    const each = await inTurn(Object.values(learners), async (learner) =>
      meanRow(await inTurn([...Array(FOLDS).keys()], (fold) => leaveOut(learner, task, fold))),
    );
    return each.flat();
  });
  const columns = ['`novelty`', 'confidence', 'flagged'];
  return table(
    ['Task', ...Object.keys(learners).flatMap((name) => columns.map((column) => `${name}: ${column}`))],
    [...rows, meanRow(rows)].map((row, index) => [tasks[index]?.name ?? '**Mean**', ...row.map(percent)]),
  );
}
