// The package's calls, timed by the same code in Node and in a page.
import { loadModel } from 'midfea';
import { createTrainer } from 'midfea/train';
import { median, millisecondsOf, millisecondsPerCall } from '../common/rounds.ts';
import { generatedPicture } from './generated.ts';

async function typical(work: () => Promise<unknown>): Promise<number> {
  const rounds: number[] = [];
  for (let round = 0; round < 5; round++) rounds.push(await millisecondsPerCall(work, 50));
  return median(rounds);
}

export async function timeModel(url: string) {
  const bytes = await (await fetch(url)).arrayBuffer();
  using model = await loadModel(bytes);
  const frame = generatedPicture(0, 0, 640, 480);
  return {
    loadModel: await typical(async () => (await loadModel(bytes)).dispose()),
    predict: await typical(() => model.predict(frame)),
    embed: await typical(() => model.embed(frame)),
    explain: await typical(() => model.explain(frame)),
    stages: await typical(() => model.stages(frame)),
  };
}

/** Adds generated frames in bursts of 20, trains and saves; then, if asked, trains again from the saved project. */
export async function timeProject(classes: number, perClass: number, reopen: boolean): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  async function timed<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work();
    times[name] = (times[name] ?? 0) + performance.now() - start;
    return result;
  }

  using trainer = await timed('createTrainer', createTrainer);
  for (let label = 0; label < classes; label++) {
    for (let index = 0; index < perClass; index++) {
      const frame = generatedPicture(label, index, 320, 240);
      await timed('add, all', () => trainer.add(frame, String(label), { burst: `${label}/${Math.floor(index / 20)}` }));
    }
  }
  using trained = await timed('train', () => trainer.train());
  await timed('save', () => trained.save());
  const project = await timed('saveProject', () => trainer.saveProject());
  if (reopen) {
    times['import the project and train'] = await millisecondsOf(async () => {
      using reopened = await createTrainer({ project });
      (await reopened.train()).dispose();
    });
  }
  return times;
}
