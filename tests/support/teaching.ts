import type { Model } from 'midfea';
import { createTrainer, type Trainer, type TrainerOptions } from 'midfea/train';
import { onTestFinished } from 'vitest';
import { drawShape, shapes } from './pictures.js';

/** A trainer that lasts as long as the current test. */
export async function testTrainer(options?: TrainerOptions): Promise<Trainer> {
  const trainer = await createTrainer(options);
  onTestFinished(() => trainer.dispose());
  return trainer;
}

/** Adds six pictures for each name, of one shape each, in three bursts. Gives their ids. */
export function addShapes(trainer: Trainer, names: readonly string[] = shapes): Promise<number[]> {
  const samples = names.flatMap((name, index) =>
    [0, 1, 2, 3, 4, 5].map((seed) =>
      trainer.add(drawShape(shapes[index % 3]!, seed), name, { burst: `${name}${seed >> 1}` }),
    ),
  );
  return Promise.all(samples);
}

export function nameShapes(model: Model): Promise<string[]> {
  return Promise.all(shapes.map(async (shape) => (await model.predict(drawShape(shape, 100))).label));
}
