// The real library on TensorFlow.js.
import { type CustomMobileNet, IMAGE_SIZE, load, TeachableMobileNet } from '@teachablemachine/image';
import { cropTo } from '@teachablemachine/image/dist/utils/canvas.js';
import { type LayersModel, setBackend } from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import simd from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { millisecondsPerCall } from '../../common/rounds.ts';
import { PEER_TRAINING } from '../../peer/defaults.ts';
import { drawPhoto, timeCamera } from './frames.ts';
import { type Lesson, type LessonTimes, timeLesson } from './lesson.ts';

let model: CustomMobileNet;
let frame: HTMLCanvasElement;

async function start(backend: string): Promise<void> {
  setWasmPaths({
    'tfjs-backend-wasm.wasm': simd,
    'tfjs-backend-wasm-simd.wasm': simd,
    'tfjs-backend-wasm-threaded-simd.wasm': simd,
  });
  if (!(await setBackend(backend))) throw new Error(`TensorFlow.js has no ${backend} backend here.`);
  model = await load('/files/peer/model.json', '/files/peer/metadata.json');
}

export async function firstPrediction(canvas: HTMLCanvasElement): Promise<void> {
  await start('wasm');
  await model.predict(canvas);
}

export async function prepare(photoUrl: string, backend = 'wasm'): Promise<void> {
  await start(backend);
  frame = (await drawPhoto(photoUrl)).canvas;
}

export const fromCanvas = () => millisecondsPerCall(() => model.predict(frame));
export const fromCamera = () => timeCamera((video) => model.predict(video));

export async function teach(lesson: Lesson): Promise<LessonTimes> {
  await start('wasm');
  const teachable = new TeachableMobileNet(model.model.layers[0] as LayersModel, {});
  teachable.setLabels(lesson.classes.map((_, label) => String(label)));
  return timeLesson(
    {
      add: (picture, label) => teachable.addExample(label, cropTo(picture, IMAGE_SIZE)),
      train: () => teachable.train(PEER_TRAINING),
    },
    lesson,
  );
}
