import { loadModel, type LivePrediction, type MidfeaError } from 'midfea';
import { drawClutter, drawShape, type Shape } from '../../support/pictures.js';
import { shapesModel } from './answers.js';
import { toCanvas } from './sources.js';

/** A video that shows whatever it is told to. Like most users' videos, it has no frame yet when it is watched. */
function liveVideo(picture = drawShape('disc', 100)) {
  const canvas = toCanvas(picture);
  const stream = canvas.captureStream();
  const timer = setInterval(() => toCanvas(picture, canvas), 20);
  const video = Object.assign(document.createElement('video'), { muted: true, srcObject: stream });
  void document.body.appendChild(video).play();
  return {
    video,
    show: (shape: Shape, width?: number, height?: number) => (picture = drawShape(shape, 100, width, height)),
    end: () => {
      clearInterval(timer);
      for (const track of stream.getTracks()) track.stop();
    },
  };
}

/** The labels in turn, while the video changes its picture and its size, and then ends. */
export async function followVideo(): Promise<string[]> {
  const { video, show, end } = liveVideo();
  const next = { disc: () => show('cross', 320, 240), cross: () => show('stripes', 120, 160), stripes: end };
  const labels: string[] = [];
  for await (const { label } of (await shapesModel()).watch(video)) {
    if (label === labels.at(-1)) continue;
    labels.push(label);
    next[label as Shape]();
  }
  return labels;
}

/** As in a hidden tab, where the browser announces no frames. */
export function withoutFrameCallbacks(): void {
  HTMLVideoElement.prototype.requestVideoFrameCallback = () => 1;
}

export async function followCamera(): Promise<string[]> {
  const video = document.createElement('video');
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
  await Object.assign(video, { muted: true }).play();
  const labels = new Set<string>();
  for await (const { label, unknown } of (await shapesModel()).watch(video, { smoothing: 0 })) {
    if (!unknown && labels.add(label).size === 3) break;
  }
  return [...labels].sort();
}

/** What comes first after the picture has changed behind the back of a busy consumer. */
export async function afterBusySpell(smoothing: number): Promise<LivePrediction> {
  const { video, show, end } = liveVideo();
  const predictions = (await shapesModel()).watch(video, { smoothing });
  await predictions.next();
  await new Promise((resolve) => setTimeout(resolve, 200));
  show('cross');
  while ((await (await shapesModel()).predict(video)).label !== 'cross') await new Promise(requestAnimationFrame);
  const { value } = await predictions.next();
  end();
  return value!;
}

/** `unknown` for one strange frame and for the familiar one after it, with a long memory. */
export async function flagsAfterStrangeFrame(): Promise<boolean[]> {
  const { video, show, end } = liveVideo(drawClutter(1));
  const model = await shapesModel();
  const predictions = model.watch(video, { smoothing: 60_000 });
  const first = await predictions.next();
  show('disc');
  while ((await model.predict(video)).unknown) await new Promise(requestAnimationFrame);
  const second = await predictions.next();
  end();
  return [first.value!.unknown, second.value!.unknown];
}

/** How many predictions come when the second one stops the loop. */
export async function countUntilStopped(by: 'signal' | 'dispose'): Promise<number> {
  const { video, end } = liveVideo();
  const model = await loadModel('/shapes.midfea');
  const stop = new AbortController();
  const predictions = [];
  for await (const prediction of model.watch(video, { signal: stop.signal })) {
    if (predictions.push(prediction) < 2) continue;
    if (by === 'signal') stop.abort();
    else model.dispose();
  }
  end();
  return predictions.length;
}

export async function watchFailure(src?: string): Promise<unknown> {
  const video = Object.assign(document.createElement('video'), src && { src });
  return (await shapesModel())
    .watch(video)
    .next()
    .catch((error: MidfeaError) => error.code);
}
