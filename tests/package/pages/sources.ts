import { loadModel, type Source } from 'midfea';
import { drawShape, paint, probes, toI420, type Picture } from '../../support/pictures.js';
import {
  answersBySource,
  outcomeOf,
  portableSources,
  shapesModel,
  toImageData,
  toOffscreenCanvas,
  type teachShapes,
} from './answers.js';

export { teachShapes } from './answers.js';

export function toCanvas(picture: Picture, canvas = document.createElement('canvas')): HTMLCanvasElement {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext('2d')!.putImageData(toImageData(picture), 0, 0);
  return canvas;
}

export function answersInPage() {
  return answersBySource({
    ...portableSources,
    canvas: (picture) => toCanvas(picture),
    'image whose src was just set': (picture) => Object.assign(new Image(), { src: toCanvas(picture).toDataURL() }),
  });
}

export function answersFromFrames() {
  const frame = (format: VideoPixelFormat, { data, width, height }: Picture) =>
    new VideoFrame(data, { format, codedWidth: width, codedHeight: height, timestamp: 0 });
  const swapped = [2, 1, 0, 3];
  return answersBySource({
    RGBA: (picture) => frame('RGBA', picture),
    RGBX: (picture) => frame('RGBX', picture),
    BGRX: (each) =>
      frame('BGRX', { ...each, data: each.data.map((_, i) => each.data[i - (i % 4) + swapped[i % 4]!]!) }),
  });
}

export function answersInWorker() {
  type Result = [Awaited<ReturnType<typeof answersBySource>>, Awaited<ReturnType<typeof teachShapes>>];
  return new Promise<Result>((resolve, reject) => {
    const worker = new Worker('/worker.js', { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Result>) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

export function withoutRelaxedSimd(): void {
  WebAssembly.validate = () => false;
}

export function fetchedFiles(): string[] {
  return performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname);
}

/** The mean difference, in levels of 255, between what the model makes of two sources. */
async function framedDifference(...sources: [Source, Source]): Promise<number> {
  const model = await shapesModel();
  const [a, b] = await Promise.all(sources.map(async (source) => (await model.stages(source))[0]!.data));
  return (a!.reduce((sum, value, i) => sum + Math.abs(value - b![i]!), 0) / a!.length) * 255;
}

/** How far a YUV frame, as the package reads it, is from the browser's own drawing of it. */
export async function yuvDifference(settings: Partial<VideoFrameBufferInit> & { rotation?: number; flip?: boolean }) {
  const [width, height] = [320, 240];
  const planes = toI420(paint(width, height, (x, y) => [(x * 255) / width, (y * 255) / height, 230 - (x + y) / 3]));
  if (settings.format === 'NV12') {
    const chroma = planes.slice(width * height);
    planes.set(
      chroma.map((_, i) => chroma[(i >> 1) + ((i % 2) * chroma.length) / 2]!),
      width * height,
    );
  }
  const frame = new VideoFrame(planes, {
    format: 'I420',
    codedWidth: width,
    codedHeight: height,
    timestamp: 0,
    ...settings,
  });
  const drawing = new OffscreenCanvas(frame.displayWidth, frame.displayHeight);
  drawing.getContext('2d')!.drawImage(frame, 0, 0);
  const difference = await framedDifference(frame, drawing);
  frame.close();
  return difference;
}

export async function largePhoto() {
  const canvas = new OffscreenCanvas(4000, 3000);
  const context = canvas.getContext('2d')!;
  context.drawImage(toOffscreenCanvas(drawShape('stripes', 100, 400, 300)), 0, 0, 4000, 3000);
  const model = await shapesModel();
  return {
    difference: await framedDifference(canvas, context.getImageData(0, 0, 4000, 3000)),
    regions: [(await model.explain(canvas)).region, model.region(4000, 3000)],
  };
}

export async function transparencyDifference(): Promise<number> {
  const picture = paint(160, 120, (x, y) => [x, 2 * y, 90, (x * 255) / 159]);
  await (await shapesModel()).predict(toOffscreenCanvas(paint(160, 120, () => [0, 0, 0])));
  return framedDifference(picture, toOffscreenCanvas(picture));
}

/** Draws on one canvas again and again, and disposes of the model, before any answer is awaited. */
export async function answersWithoutWaiting() {
  using model = await loadModel('/shapes.midfea');
  const canvas = document.createElement('canvas');
  return Promise.all(probes().map((picture) => model.predict(toCanvas(picture, canvas))));
}

/** Gives one image element each address in turn, and asks about each before it has loaded. */
export async function labelsOfReusedImage(addresses: string[]): Promise<string[]> {
  const model = await shapesModel();
  const image = new Image();
  const answers = addresses.map((src) => model.predict(Object.assign(image, { src })));
  image.removeAttribute('src');
  return (await Promise.all(answers)).map(({ label }) => label);
}

/** The label of an image whose own handler moves it on to the next picture. */
export async function labelInSlideShow(src: string, next: string): Promise<string> {
  const model = await shapesModel();
  const image = Object.assign(new Image(), { src });
  image.addEventListener('load', () => (image.src = next), { once: true });
  return (await model.predict(image)).label;
}

/** The label of a disc, or the code of the refusal, in a browser that adds this much to what a canvas gives back. */
export async function labelWithCanvasNoise(levels: number): Promise<string> {
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const getImageData = Reflect.get(prototype, 'getImageData');
  prototype.getImageData = function (...region) {
    const read = getImageData.apply(this, region);
    read.data.set(read.data.map((level, i) => level + (i % 3 ? levels : -levels)));
    return read;
  };
  const outcome = await outcomeOf(async () => (await shapesModel()).predict(toCanvas(drawShape('disc', 100))));
  prototype.getImageData = getImageData;
  return outcome;
}

export async function predictFile(address: string) {
  const model = await shapesModel();
  return model.predict(await (await fetch(address)).blob());
}

export async function refusals(foreignPicture: string) {
  const model = await shapesModel();
  const image = (src: string) => Object.assign(new Image(), { src });
  const closedFrame = new VideoFrame(toOffscreenCanvas(probes()[0]!), { timestamp: 0 });
  closedFrame.close();
  const sources: Record<string, () => Source> = {
    video: () => document.createElement('video'),
    emptyImage: () => new Image(),
    brokenImage: () => image('/missing.png'),
    foreignImage: () => image(foreignPicture),
    emptyCanvas: () => new OffscreenCanvas(0, 0),
    text: () => new Blob(['not a picture']),
    closedFrame: () => closedFrame,
    afterwards: () => toOffscreenCanvas(drawShape('disc', 100)),
  };
  const outcomes: Record<string, string> = {};
  for (const [name, source] of Object.entries(sources)) {
    outcomes[name] = await outcomeOf(() => model.predict(source()));
  }
  return outcomes;
}
