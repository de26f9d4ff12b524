// The ways of getting from training pictures to answers that the tables compare.
import { writeFileSync } from 'node:fs';
import { loadModel } from 'midfea';
import { createTrainer } from 'midfea/train';
import { cached, cachedPath, contentDigest } from '../common/cache.ts';
import { type Prediction, predictWithCli, trainWithCli } from '../common/cli.ts';
import { built } from '../common/paths.ts';
import { decode, type Picture, picturesDigest, type Split } from '../common/pictures.ts';
import { type Answer, score } from '../common/scores.ts';
import { SEED } from './tasks.ts';

export type Learner<Result = Answer> = (train: Picture[], test: Picture[], seed: number) => Promise<Result[]>;

export function byCli(...options: string[]): Learner<Prediction> {
  return async (train, test, seed) =>
    predictWithCli(await trainWithCli(train, '--seed', String(seed), ...options), test);
}

export const byPackage: Learner<Prediction> = async (train, test) => {
  const build = contentDigest(built('dist'));
  const file = await cachedPath('model.midfea', [build, picturesDigest(train)], async (path) => {
    using trainer = await createTrainer();
    for (const { path, label } of train) await trainer.add(await decode(path), label);
    using trained = await trainer.train();
    writeFileSync(path, trained.save());
  });
  return cached('predictions', [build, contentDigest(file), picturesDigest(test)], async () => {
    using model = await loadModel(file);
    const predictions: Prediction[] = [];
    for (const { path } of test) {
      const { label, confidence, unknown, novelty } = await model.predict(await decode(path));
      predictions.push({ label, confidence, unknown, novelty });
    }
    return predictions;
  });
};

/** The mean accuracy per class. */
export async function scoreOf(learner: Learner, { train, test }: Split): Promise<number> {
  return score(test, await learner(train, test, SEED)).meanClassAccuracy;
}
