// Accuracy on the few-shot tasks, whole and with fewer pictures.
import { max, rollup, transpose } from 'd3-array';
import { lineChart } from '../common/chart.ts';
import { inTurn } from '../common/in-turn.ts';
import { labelsOf, splitPerClass } from '../common/pictures.ts';
import { percent, table } from '../common/results-page.ts';
import { average } from '../common/scores.ts';
import { peerAnswers } from '../peer/head.ts';
import { byCli, type Learner, scoreOf } from './learners.ts';
import { allTasks, SEED, type Task } from './tasks.ts';

export const PEER = 'Teachable Machine';

/** A row for each task and a column for each learner, beside the peer. */
export async function taskTable(learners: Record<string, Learner>): Promise<string> {
  const tasks = allTasks();
  const columns = await inTurn([peerAnswers, ...Object.values(learners)], (learner) =>
    inTurn(tasks, (task) => scoreOf(learner, task)),
  );
  const [peer = [], ...ours] = columns;
  const leads = ours.map((column) => column.map((score, task) => score - (peer[task] ?? NaN)));
  return table(
    ['Task', 'Classes', 'Pictures', PEER, ...Object.keys(learners)],
    [
      ...tasks.map(({ name, train }, index) => [
        name,
        labelsOf(train).length,
        train.length,
        ...columns.map((column) => percent(column[index] ?? NaN)),
      ]),
      ['**Mean**', '', '', ...columns.map((column) => `**${percent(average(column))}**`)],
      ['Worst task, against the peer', '', '', '', ...leads.map((lead) => percent(Math.min(...lead)))],
    ],
  );
}

const COUNTS = [5, 10, 30];

function largestClass({ train }: Task): number {
  return (
    max(
      rollup(
        train,
        ({ length }) => length,
        ({ label }) => label,
      ).values(),
    ) ?? 0
  );
}

export async function learningCurves(): Promise<string> {
  const tasks = allTasks().filter((task) => largestClass(task) >= Math.min(...COUNTS));
  const curve = (learner: Learner, task: Task) =>
    inTurn(
      COUNTS.filter((count) => count <= largestClass(task)),
      (count) => scoreOf(learner, { ...task, train: splitPerClass(task.train, count, SEED).train }),
    );
  const curves = await inTurn(tasks, async (task) => ({
    name: task.name,
    ours: await curve(byCli(), task),
    peer: await curve(peerAnswers, task),
  }));

  const complete = curves.filter(({ ours }) => ours.length === COUNTS.length);
  const meanOf = (side: 'ours' | 'peer') => transpose<number>(complete.map((one) => one[side])).map(average);
  const mean = {
    name: `**Mean of the ${complete.length} with all sizes**`,
    ours: meanOf('ours'),
    peer: meanOf('peer'),
  };
  const cell = (value?: number) => (value === undefined ? '' : percent(value));
  const points = (line: string, scores: number[]) => COUNTS.map((x, index) => ({ line, x, y: scores[index] ?? NaN }));
  return [
    table(
      ['Task', ...COUNTS.flatMap((count) => [`${count}: midfea`, `${count}: peer`])],
      [...curves, mean].map(({ name, ours, peer }) => [
        name,
        ...COUNTS.flatMap((_, i) => [cell(ours[i]), cell(peer[i])]),
      ]),
    ),
    lineChart('learning-curves', 'Pictures per class', [...points('midfea', mean.ours), ...points(PEER, mean.peer)]),
  ].join('\n\n');
}
