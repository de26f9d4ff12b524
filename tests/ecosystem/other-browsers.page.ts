// These browsers are started without a driver, so the page posts its own results.
import { answersInPage, answersInWorker, followVideo, teachShapes } from '../package/pages/index.js';

async function run() {
  const [inWorker] = await answersInWorker();
  return {
    bySource: [...(await answersInPage()), ...inWorker],
    taught: await teachShapes(),
    watched: location.search === '?watch' ? await followVideo() : undefined,
  };
}

export type Results = Awaited<ReturnType<typeof run>>;

void run()
  .catch((error: Error) => ({ error: `${error.message}\n${error.stack}` }))
  .then((results) => fetch('/results', { method: 'POST', body: JSON.stringify(results) }));
