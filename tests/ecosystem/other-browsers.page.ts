// These browsers are started without a driver, so the page posts its own results.
import { createTrainer } from 'midfea/train';
import { outcomeOf, shapesModel } from '../package/pages/answers.js';
import { answersInPage, answersInWorker, followVideo, teachShapes, toCanvas } from '../package/pages/index.js';
import { drawShape } from '../support/pictures.js';

async function run() {
  const [inWorker] = await answersInWorker();
  return {
    bySource: [...(await answersInPage()), ...inWorker],
    taught: await teachShapes(),
    watched: location.search === '?watch' ? await followVideo() : undefined,
  };
}

export type Results = Awaited<ReturnType<typeof run>>;

async function outcomes() {
  const [model, trainer] = await Promise.all([shapesModel(), createTrainer()]);
  const pixels = drawShape('disc', 100);
  const [canvas, file] = [toCanvas(pixels), await (await fetch('/disc.png')).blob()];
  const record = (source: Blob | HTMLCanvasElement) => trainer.add(source, 'disc').then(() => ({ label: 'recorded' }));
  return {
    pixels: await outcomeOf(() => model.predict(pixels)),
    canvas: await outcomeOf(() => model.predict(canvas)),
    file: await outcomeOf(() => model.predict(file)),
    recordedCanvas: await outcomeOf(() => record(canvas)),
    recordedFile: await outcomeOf(() => record(file)),
  };
}

void (location.search === '?outcomes' ? outcomes() : run())
  .catch((error: Error) => ({ error: `${error.message}\n${error.stack}` }))
  .then((results) => fetch('/results', { method: 'POST', body: JSON.stringify(results) }));
