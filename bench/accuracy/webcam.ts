import { transpose } from 'd3-array';
import { inTurn } from '../common/in-turn.ts';
import { percent, table } from '../common/results-page.ts';
import { average, score } from '../common/scores.ts';
import type { Learner } from './learners.ts';
import { allTasks, SEED } from './tasks.ts';
import { CHANGE_NAMES, changedPictures } from './webcam-changes.ts';

/** The points that each learner loses, by change and by task. */
export async function webcamTables(learners: Record<string, Learner>): Promise<string> {
  const tasks = allTasks();
  const results = await inTurn(Object.values(learners), async (learner) => {
    const scores = await inTurn(tasks, (task) =>
      inTurn(CHANGE_NAMES, async (change) => {
        const test = await changedPictures(task, change);
        return score(test, await learner(task.train, test, SEED)).meanClassAccuracy;
      }),
    );
    const losses = scores.map(([unchanged = NaN, ...changed]) => changed.map((accuracy) => unchanged - accuracy));
    return {
      unchanged: average(scores.map(([unchanged = NaN]) => unchanged)),
      byChange: transpose<number>(losses).map(average),
      byTask: losses.map(average),
    };
  });
  const row = (name: string, figure: (result: (typeof results)[number]) => number | undefined) => [
    name,
    ...results.map((result) => percent(figure(result) ?? NaN)),
  ];
  return [
    table(
      ['Points lost, mean of the tasks', ...Object.keys(learners)],
      [
        ...CHANGE_NAMES.slice(1).map((change, index) => row(change, ({ byChange }) => byChange[index])),
        row('**Mean loss**', ({ byChange }) => average(byChange)),
        row('Accuracy, unchanged', ({ unchanged }) => unchanged),
        row('Accuracy, changed', ({ unchanged, byChange }) => unchanged - average(byChange)),
      ],
    ),
    table(
      ['Points lost, mean of the changes', ...Object.keys(learners)],
      tasks.map(({ name }, index) => row(name, ({ byTask }) => byTask[index])),
    ),
  ].join('\n\n');
}
