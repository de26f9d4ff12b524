import { inTurn } from '../common/in-turn.ts';
import { shared } from '../common/paths.ts';
import { listPictures, splitPerClass } from '../common/pictures.ts';
import { table } from '../common/results-page.ts';
import { score, withSpread } from '../common/scores.ts';
import type { Learner } from './learners.ts';
import { SEED } from './tasks.ts';

const SPLITS = [1, 2];

/** Every learner gets the same splits, and learns from each split's training pictures alone. */
export async function caltechTable(learners: Record<string, Learner>): Promise<string> {
  const pictures = listPictures(shared('data', 'caltech101'));
  const rows = await inTurn(Object.entries(learners), async ([name, learner]) => {
    const scores = await inTurn(SPLITS, async (seed) => {
      const { train, test } = splitPerClass(pictures, 30, seed);
      return score(test, await learner(train, test, SEED));
    });
    return [
      name,
      withSpread(scores.map((one) => one.meanClassAccuracy)),
      withSpread(scores.map((one) => one.accuracy)),
    ];
  });
  return table(['Method', 'Mean per class', 'Per image'], rows);
}
