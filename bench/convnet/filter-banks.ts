// Whether filters from convolutional sparse coding serve the other recipes better than k-means does.
import { byCli } from '../accuracy/learners.ts';
import { allTasks } from '../accuracy/tasks.ts';
import { settings } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { percent, table } from '../common/results-page.ts';
import { average, score } from '../common/scores.ts';

const LEARNERS = ['k-means', 'dictionary', 'encoder'];

export async function filterBankTable(recipe: string): Promise<string> {
  const tasks = allTasks();
  const columns = await inTurn(LEARNERS, (learner) => {
    const learn = byCli('--recipe', recipe, ...settings('dictionary=learned', `shape.learner=${learner}`));
    return inTurn(tasks, async ({ train, test }) => score(test, await learn(train, test, 1)).meanClassAccuracy);
  });
  return table(
    [`\`${recipe}\``, ...LEARNERS],
    [
      ...tasks.map(({ name }, index) => [name, ...columns.map((column) => percent(column[index] ?? NaN))]),
      ['**Mean**', ...columns.map((column) => `**${percent(average(column))}**`)],
    ],
  );
}
