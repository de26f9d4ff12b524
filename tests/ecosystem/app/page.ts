import { teach } from './teach.js';

const inWorker = new Promise<string>((resolve) => {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<string>) => resolve(data);
  worker.onerror = ({ message }) => resolve(`The worker failed. ${message}`);
});

void Promise.all([teach().catch(String), inWorker]).then((answers) => {
  document.body.append(Object.assign(document.createElement('output'), { textContent: answers.join(', ') }));
});
