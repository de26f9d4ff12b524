// What the NS layer adds, and whether confidence is earned.
import { transpose } from 'd3-array';
import { settings } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { labelsOf, type Picture, splitPerClass } from '../common/pictures.ts';
import { percent, table } from '../common/results-page.ts';
import { average, score } from '../common/scores.ts';
import { byCli, scoreOf } from './learners.ts';
import { allTasks, SEED, type Task } from './tasks.ts';

const MIXTURES = 3;
const FEW = [2, 3, 5];

function merged({ name, train, test }: Task): Task {
  const labels = labelsOf(train);
  const relabel = (pictures: Picture[]) =>
    pictures.map(({ path, label }) => ({ path, label: String(labels.indexOf(label) % MIXTURES) }));
  return { name, train: relabel(train), test: relabel(test) };
}

export async function neuronTable(): Promise<string> {
  const tasks = allTasks();
  const mixtures = tasks.filter(({ train }) => labelsOf(train).length > MIXTURES).map(merged);
  const rows = await inTurn(
    Object.entries({ 'As they are': tasks, 'Merged into three classes': mixtures }),
    async ([name, some]) => {
      const pairs = await inTurn(some, async (task) => [
        await scoreOf(byCli(...settings('ns=off')), task),
        await scoreOf(byCli(), task),
      ]);
      const gains = pairs.map(([off = NaN, on = NaN]) => on - off);
      return [
        name,
        some.length,
        ...[...transpose<number>(pairs).map(average), Math.min(...gains), Math.max(...gains)].map(percent),
      ];
    },
  );
  return table(['Tasks', 'Count', '`ns=off`', 'With the NS layer', 'Worst change', 'Best change'], rows);
}

export async function confidenceTable(): Promise<string> {
  const tasks = allTasks();
  const rows = await inTurn(FEW, async (count) => {
    const excesses = await inTurn(tasks, async ({ train, test }) => {
      const some = splitPerClass(test, 12, SEED).train;
      const answers = await byCli()(splitPerClass(train, count, SEED).train, some, SEED);
      return average(answers.map(({ confidence }) => confidence)) - score(some, answers).accuracy;
    });
    const most = Math.max(...excesses);
    return [
      count,
      percent(average(excesses)),
      `${percent(most)}, ${tasks[excesses.indexOf(most)]?.name ?? ''}`,
      percent(Math.min(...excesses)),
    ];
  });
  return table(['Pictures a class', 'Confidence less accuracy: mean', 'Highest', 'Lowest'], rows);
}
