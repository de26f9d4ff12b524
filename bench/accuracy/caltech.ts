import { inTurn } from '../common/in-turn.ts';
import { shared } from '../common/paths.ts';
import { listPictures, splitPerClass } from '../common/pictures.ts';
import { percent, table } from '../common/results-page.ts';
import { score } from '../common/scores.ts';
import type { Learner } from './learners.ts';
import { SEED } from './tasks.ts';

/** Every learner gets the same split, and learns from its training pictures alone. */
export async function caltechTable(learners: Record<string, Learner>): Promise<string> {
  const { train, test } = splitPerClass(listPictures(shared('data', 'caltech101')), 30, 1);
  const rows = await inTurn(Object.entries(learners), async ([name, learner]) => {
    const { meanClassAccuracy, accuracy } = score(test, await learner(train, test, SEED));
    return [name, percent(meanClassAccuracy), percent(accuracy)];
  });
  return table(['Method', 'Mean per class', 'Per image'], rows);
}
