// What every browser must get right. It needs no document, so it runs in a worker too.
import { loadModel, type MidfeaError, type Model, type Source } from 'midfea';
import { createTrainer } from 'midfea/train';
import { drawShape, probes, shapes, type Picture } from '../../support/pictures.js';

export const toImageData = ({ data, width, height }: Picture) => new ImageData(data, width, height);

export function toOffscreenCanvas(picture: Picture): OffscreenCanvas {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext('2d')!.putImageData(toImageData(picture), 0, 0);
  return canvas;
}

export type Converter = (picture: Picture) => Source | Promise<Source>;

export const portableSources: Record<string, Converter> = {
  pixels: (picture) => picture,
  ImageData: toImageData,
  OffscreenCanvas: toOffscreenCanvas,
  ImageBitmap: (picture) => createImageBitmap(toImageData(picture)),
  Blob: (picture) => toOffscreenCanvas(picture).convertToBlob(),
};

let loading: Promise<Model> | undefined;
export const shapesModel = () => (loading ??= loadModel('/shapes.midfea'));

/** The label, or the code of the refusal. */
export function outcomeOf(call: () => Promise<{ label: string }>): Promise<string> {
  return call().then(
    ({ label }) => label,
    (error: MidfeaError) => error.code,
  );
}

/** The answers for the probes through each kind of source, with all the calls overlapping. */
export async function answersBySource(sources = portableSources) {
  const model = await shapesModel();
  const answers = (convert: Converter) => Promise.all(probes().map(async (each) => model.predict(await convert(each))));
  return Promise.all(
    Object.entries(sources).map(async ([kind, convert]) => ({ kind, answers: await answers(convert) })),
  );
}

/** Trains from files and canvases, goes through a saved project, and names a new picture of each shape. */
export async function teachShapes(): Promise<string[]> {
  const first = await createTrainer();
  for (const shape of shapes) {
    for (let seed = 0; seed < 6; seed++) {
      const canvas = toOffscreenCanvas(drawShape(shape, seed));
      await first.add(seed % 2 ? canvas : await canvas.convertToBlob({ type: 'image/jpeg' }), shape);
    }
  }
  const second = await createTrainer({ project: await first.saveProject() });
  const model = await second.train();
  first.dispose();
  second.dispose();
  return Promise.all(shapes.map(async (shape) => (await model.predict(drawShape(shape, 100))).label));
}
