// Teaching from camera frames, timed in the same way for every contender.
import { fetchBlob } from './frames.ts';

export interface Learner {
  add(frame: ImageBitmap, label: number, burst: number): Promise<unknown>;
  train(): Promise<unknown>;
}

export interface Lesson {
  /** The frames' addresses, class by class. */
  classes: string[][];
  /** Milliseconds from frame to frame; 0 for as fast as they are taken. */
  interval: number;
}

export interface LessonTimes {
  total: number;
  afterTrainPressed: number;
  longestTask: number;
}

const BURST_LENGTH = 20;

/** Unlike a timer, a message has no least delay. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

export async function timeLesson(learner: Learner, { classes, interval }: Lesson): Promise<LessonTimes> {
  const frames: { frame: ImageBitmap; label: number }[] = [];
  for (const [label, urls] of classes.entries()) {
    for (const url of urls) frames.push({ frame: await createImageBitmap(await fetchBlob(url)), label });
  }

  // The longest gap between beats bounds the longest task from above. The Long Tasks API is silent below 50 ms.
  const start = performance.now();
  let [lastBeat, longestTask] = [start, 0];
  const beat = () => {
    longestTask = Math.max(longestTask, performance.now() - lastBeat);
    lastBeat = performance.now();
  };
  const heart = setInterval(beat, 4);

  for (const [index, { frame, label }] of frames.entries()) {
    const wait = start + index * interval - performance.now();
    await (wait > 0 ? new Promise((resolve) => setTimeout(resolve, wait)) : nextTask());
    beat();
    await learner.add(frame, label, Math.floor(index / BURST_LENGTH));
  }
  const pressed = performance.now();
  await learner.train();
  beat();
  clearInterval(heart);
  return { total: lastBeat - start, afterTrainPressed: lastBeat - pressed, longestTask };
}
