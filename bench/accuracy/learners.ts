// The ways of getting from training pictures to answers that the tables compare.
import { writeFileSync } from 'node:fs';
import { loadModel } from 'midfea';
import { createTrainer } from 'midfea/train';
import { cached, cachedPath, contentDigest } from '../common/cache.ts';
import { type Prediction, predictWithCli, trainWithCli } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { built } from '../common/paths.ts';
import { decode, type Picture, picturesDigest, shuffled, type Split } from '../common/pictures.ts';
import { type Answer, score } from '../common/scores.ts';
import { peerMatrix } from '../peer/matrix.ts';
import { SEEDS } from './tasks.ts';

export type Learner<Result = Answer> = (train: Picture[], test: Picture[], seed: number) => Promise<Result[]>;

export function byCli(...options: string[]): Learner<Prediction> {
  return async (train, test, seed) =>
    predictWithCli(await trainWithCli(train, '--seed', String(seed), ...options), test);
}

export function joinedWithPeer(...options: string[]): Learner<Prediction> {
  return async (train, test, seed) => {
    const embedding = ['--embedding', await peerMatrix([...train, ...test].sort((a, b) => (a.path < b.path ? -1 : 1)))];
    return predictWithCli(
      await trainWithCli(train, '--seed', String(seed), ...embedding, ...options),
      test,
      ...embedding,
    );
  };
}

/** The package takes no seed, so the seed orders the pictures. */
export const byPackage: Learner<Prediction> = async (train, test, seed) => {
  const build = contentDigest(built('dist'));
  const file = await cachedPath('model.midfea', [build, picturesDigest(train), seed], async (path) => {
    using trainer = await createTrainer();
    for (const { path, label } of shuffled(train, seed)) await trainer.add(await decode(path), label);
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

/** The mean accuracy per class, for each seed. */
export function scoresBySeed(learner: Learner, split: (seed: number) => Split): Promise<number[]> {
  return inTurn(SEEDS, async (seed) => {
    const { train, test } = split(seed);
    return score(test, await learner(train, test, seed)).meanClassAccuracy;
  });
}
