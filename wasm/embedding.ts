import { MidfeaError } from './errors.js';
import type { Picture } from './source/picture.js';
import type { Embedding, Pixels } from './types.js';

export function checkEmbedding(embedding: Embedding): void {
  const { id, size } = embedding;
  if (id && typeof id === 'string' && Number.isInteger(size) && size > 0 && typeof embedding.embed === 'function')
    return;
  throw new MidfeaError('BAD_EMBEDDING', 'An embedding needs a text id, a whole size above 0 and an embed function.');
}

/** A copy of a grey, RGB or RGBA picture, in the one form that an embedding gets. */
export function copyAsRgba({ data, width, height }: Picture): Pixels {
  const channels = data.length / (width * height);
  const rgba = channels === 4 ? new Uint8ClampedArray(data) : new Uint8ClampedArray(width * height * 4).fill(255);
  if (channels < 4) {
    const step = channels === 3 ? 1 : 0;
    for (let from = 0, to = 0; from < data.length; from += channels, to += 4) {
      for (let channel = 0; channel < 3; channel++) rgba[to + channel] = data[from + channel * step]!;
    }
  }
  return typeof ImageData === 'function' ? new ImageData(rgba, width, height) : { data: rgba, width, height };
}

// Network runtimes refuse to start a run during another.
const latestRuns = new WeakMap<Embedding, Promise<unknown>>();

export function runEmbedding(embedding: Embedding, picture: Pixels): Promise<Float32Array> {
  const run = async () => {
    const values = Float32Array.from((await embedding.embed(picture)) ?? []);
    const refuse = (fault: string) =>
      new MidfeaError('BAD_EMBEDDING', `The embedding "${embedding.id}" gave ${fault}.`);
    if (values.length !== embedding.size) throw refuse(`${values.length} numbers, but its size is ${embedding.size}`);
    if (!values.every(Number.isFinite)) throw refuse('a value that is not a finite number');
    return values;
  };
  const result = (latestRuns.get(embedding) ?? Promise.resolve()).then(run, run);
  latestRuns.set(embedding, result);
  return result;
}
