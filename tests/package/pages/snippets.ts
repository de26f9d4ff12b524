import { createTrainer } from 'midfea/train';
import { drawShape, shapes } from '../../support/pictures.js';
import { toCanvas } from './sources.js';

/** What the manual's snippets take for granted. */
export function surroundings() {
  return {
    video: document.body.appendChild(Object.assign(document.createElement('video'), { muted: true, autoplay: true })),
    image: Object.assign(new Image(), { src: toCanvas(drawShape('disc', 100)).toDataURL() }),
    examples: shapes.flatMap((name) =>
      [0, 1, 2].map((recording) => ({ picture: drawShape(name, recording), name, recording })),
    ),
  };
}

export async function makeProject(): Promise<number[]> {
  const trainer = await createTrainer();
  for (const { picture, name } of surroundings().examples) await trainer.add(picture, name);
  return [...(await trainer.saveProject())];
}

/** Runs a snippet with a camera that ends after a moment, so that its loops do. */
export async function runSnippet(address: string): Promise<void> {
  const { video } = Object.assign(globalThis, surroundings());
  const stream = await navigator.mediaDevices.getUserMedia({ video: true });
  video.srcObject = stream;
  const { log } = console;
  console.log = (...values: unknown[]) => {
    log(...values);
    for (const track of (video.srcObject as MediaStream).getTracks()) track.stop();
  };
  await import(address);
}
