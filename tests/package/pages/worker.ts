import { answersBySource, teachShapes } from './answers.js';

void Promise.all([answersBySource(), teachShapes()]).then(
  (result) => postMessage(result),
  (error) => postMessage([String(error)]),
);
