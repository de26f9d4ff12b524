import { loadModel, type Model, type Source } from 'midfea';
import { millisecondsPerCall } from '../../common/rounds.ts';
import { drawPhoto, fetchBlob, pixelsOf, timeCamera } from './frames.ts';

let model: Model;
let frame: CanvasRenderingContext2D;
let pixels: ImageData;

export async function firstPrediction(canvas: HTMLCanvasElement, modelUrl: string): Promise<void> {
  await (await loadModel(modelUrl)).predict(canvas);
}

export async function prepare(modelUrl: string, photoUrl: string): Promise<void> {
  model = await loadModel(modelUrl);
  frame = await drawPhoto(photoUrl);
  pixels = pixelsOf(frame);
}

export const fromImageData = () => millisecondsPerCall(() => model.predict(pixels));
export const fromCamera = () => timeCamera((video) => model.predict(video));

/** Every tenth frame comes from a canvas, which takes the same path as a video's. */
export async function predictMany(frames: number): Promise<void> {
  for (let index = 0; index < frames; index++) await model.predict(index % 10 ? pixels : frame.canvas);
}

export async function fromEachSource(photoUrl: string): Promise<Record<string, number>> {
  const context = await drawPhoto(photoUrl);
  const { canvas } = context;
  const { width, height } = canvas;
  const offscreen = new OffscreenCanvas(width, height);
  offscreen.getContext('2d')?.drawImage(canvas, 0, 0);
  const image = Object.assign(new Image(), { src: photoUrl });
  await image.decode();
  const imageData = pixelsOf(context);
  const planes = new Uint8Array(width * height * 1.5).map((_, at) => imageData.data[at * 4 + 1] ?? 128);
  const videoFrame = new VideoFrame(planes, { format: 'I420', codedWidth: width, codedHeight: height, timestamp: 0 });
  const sources: Record<string, Source> = {
    ImageData: imageData,
    canvas,
    OffscreenCanvas: offscreen,
    ImageBitmap: await createImageBitmap(canvas),
    'VideoFrame (I420)': videoFrame,
    image,
    'Blob (JPEG)': await fetchBlob(photoUrl),
  };
  const times: Record<string, number> = {};
  for (const [kind, source] of Object.entries(sources)) {
    await model.predict(source);
    times[kind] = await millisecondsPerCall(() => model.predict(source));
  }
  videoFrame.close();
  return times;
}
