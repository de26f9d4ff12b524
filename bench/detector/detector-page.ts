import { loadDetector } from 'midfea/detect';
import { median, millisecondsPerCall } from '../common/rounds.ts';

/** Milliseconds from a canvas of this size to its boxes. */
export async function timeDetection(model: string, picture: string, width: number, height: number): Promise<number> {
  const detector = await loadDetector(model);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.drawImage(await createImageBitmap(await (await fetch(picture)).blob()), 0, 0, width, height);
  const times = [];
  for (let round = 0; round < 12; round++) times.push(await millisecondsPerCall(() => detector.detect(canvas)));
  detector.dispose();
  return median(times.slice(3));
}
