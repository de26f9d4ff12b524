import type { MainModule } from '#core/predict.js';
import { checkEmbedding, copyAsRgba, runEmbedding } from '../embedding.js';
import type { MidfeaError } from '../errors.js';
import { LoadedModel } from '../model.js';
import { archiveFile, extensionOf, nameOf, pictureFile } from '../project/files.js';
import { checked, chooseBinary } from '../runtime/core.js';
import { isBlob, readBytes } from '../runtime/files.js';
import { checkOptions, numberOption } from '../runtime/options.js';
import { disposeSymbol, Owned } from '../runtime/owned.js';
import { predictCore } from '../runtime/predict-core.js';
import { checkPictureSize, type Picture } from '../source/picture.js';
import { withPicture } from '../source/read.js';
import type { Embedding, FileInput, Framing, Pixels, Region, Source } from '../types.js';
import type { Contents, PictureFile, Settings } from '../worker/protocol.js';
import { Connection } from './connection.js';
import { keptPicture } from './kept-picture.js';
import { Ledger } from './ledger.js';
import { checkMirror, checkRecipe, checkTrainerOptions } from './settings.js';
import { burstNumber } from './targets.js';
import type * as Public from './types.js';

interface Captured {
  picture: PictureFile | Pixels;
  embedding?: Float32Array;
}

class WorkerTrainer implements Public.Trainer {
  skipped: Public.Skipped[] = [];
  warnings: string[] = [];
  framing: Readonly<Framing>;
  readonly #core: MainModule;
  readonly #connection: Owned<Connection>;
  readonly #embedding?: Embedding;
  readonly #ledger = new Ledger();
  #settings: Settings;
  #latestTurn: Promise<unknown> = Promise.resolve();
  #nextId = 1;
  #nextRun = 1;

  constructor(core: MainModule, connection: Connection, settings: Settings, framing: Framing, embedding?: Embedding) {
    this.#core = core;
    this.#connection = new Owned(connection, 'trainer');
    this.#settings = settings;
    this.framing = Object.freeze(framing);
    this.#embedding = embedding;
  }

  get recipe(): Public.RecipeName {
    return this.#settings.recipe;
  }

  get classes(): string[] {
    return this.#ledger.classes;
  }

  get samples(): Public.Sample[] {
    return this.#ledger.samples;
  }

  add(source: Source, target: Public.Target, { burst }: Public.SampleOptions = {}): Promise<number> {
    // A file waits for its turn, so that a thousand photos are not all decoded at once. Anything else may change.
    if (isBlob(source)) {
      return this.#addInTurn(target, burst, async () =>
        this.#captureFile({ bytes: await readBytes(source, pictureFile) }),
      );
    }
    const captured = this.#capture(source);
    captured.catch(() => {}); // It is reported in its turn.
    return this.#addInTurn(target, burst, () => captured);
  }

  remove(id: number): Promise<void> {
    return this.#inTurn((worker) => {
      this.#ledger.remove(id);
      return worker.call('remove', [id]);
    });
  }

  move(id: number, target: Public.Target): Promise<void> {
    return this.#inTurn(() => this.#ledger.put({ ...this.#ledger.sample(id), target }));
  }

  picture(id: number): Promise<Blob> {
    return this.#inTurn(async (worker) => {
      const file = await worker.call('picture', this.#ledger.sample(id).id);
      return new Blob([file], { type: extensionOf(file) === 'png' ? 'image/png' : 'image/jpeg' });
    });
  }

  addClass(name: string, index?: number): Promise<void> {
    return this.#inTurn(() => this.#ledger.addClass(name, index));
  }

  renameClass(name: string, newName: string): Promise<void> {
    return this.#inTurn(() => this.#ledger.renameClass(name, newName));
  }

  removeClass(name: string): Promise<void> {
    return this.#inTurn((worker) => worker.call('remove', this.#ledger.removeClass(name)));
  }

  setMirror(mirror: boolean): Promise<void> {
    return this.#change({ mirror });
  }

  setRecipe(recipe: Public.RecipeName): Promise<void> {
    return this.#change({ recipe });
  }

  region(width: number, height: number): Region {
    checkPictureSize(width, height);
    return checked(this.#core, this.#core.seenRegion(this.framing, width, height));
  }

  async train(options: Public.TrainOptions = {}): Promise<Public.TrainedModel> {
    const {
      onProgress,
      signal,
      sensitivity: given,
    } = checkOptions('train', options, ['onProgress', 'signal', 'sensitivity']);
    const sensitivity = given === undefined ? null : numberOption('sensitivity', given, NaN);
    const run = this.#nextRun++;
    const worker = this.#connection.get();
    // Wrapped, so that the turn ends once training has started, and samples can be added meanwhile.
    const { finished } = await this.#inTurn(() => {
      signal?.throwIfAborted();
      return { finished: worker.call('train', run, this.#contents(), sensitivity) };
    });
    const cancel = () => {
      worker.progressListeners.delete(run);
      worker.call('cancel', run).catch(() => {}); // `finished` fails in the same way.
    };
    if (onProgress) worker.progressListeners.set(run, onProgress);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);

    const { file, report } = await finished.finally(() => {
      worker.progressListeners.delete(run);
      signal?.removeEventListener('abort', cancel);
      signal?.throwIfAborted();
    });
    return Object.assign(new LoadedModel(this.#core, file, this.#embedding), { report, save: () => file.slice() });
  }

  saveProject(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#inTurn((worker) => worker.call('saveProject', this.#contents(), this.#settings));
  }

  dispose(): void {
    this.#connection.dispose();
  }

  [disposeSymbol](): void {
    this.dispose();
  }

  async open(project: FileInput, { recipe, mirror, encoding }: Public.TrainerOptions): Promise<void> {
    const worker = this.#connection.get();
    const listing = await worker.call('openProject', await readBytes(project, archiveFile), {
      name: nameOf(project),
      encoding,
    });
    await this.#change({ recipe: recipe ?? listing.recipe, mirror: mirror ?? listing.mirror });
    for (const name of listing.classes) this.#ledger.addClass(name);
    this.skipped = listing.skipped;
    this.warnings = listing.warnings;
    for (const { path, file, target, burst } of listing.samples) {
      const capture = () => (listing.embedded ? { picture: { file } } : this.#captureFile({ file }));
      await this.#addInTurn(target, burst, capture).catch((error: MidfeaError) => {
        if (error.code !== 'BAD_IMAGE' && error.code !== 'TOO_LARGE') throw error;
        this.skipped.push({ path, reason: error.message });
      });
    }
    await worker.call('closeProject');
  }

  #contents(): Contents {
    return { classes: this.classes, samples: this.samples };
  }

  #change(changes: Partial<Settings>): Promise<void> {
    return this.#inTurn(async (worker) => {
      const settings = { ...this.#settings, ...changes };
      checkRecipe(settings.recipe);
      checkMirror(settings.mirror);
      if (settings.recipe === this.recipe && settings.mirror === this.#settings.mirror) return;
      this.framing = Object.freeze(await worker.call('change', settings));
      this.#settings = settings;
    });
  }

  #inTurn<Result>(act: (worker: Connection) => Result | Promise<Result>): Promise<Result> {
    const result = this.#latestTurn.then(() => act(this.#connection.get()));
    this.#latestTurn = result.then(
      () => {},
      () => {},
    );
    // A promise of its own, so that a failure which the caller ignores is still reported as unhandled.
    return result.then();
  }

  #addInTurn(target: Public.Target, burst: Public.SampleOptions['burst'], capture: () => Captured | Promise<Captured>) {
    return this.#inTurn(async (worker) => {
      const sample = { id: this.#nextId++, target, burst: burstNumber(burst) };
      this.#ledger.check(sample);
      const { picture, embedding } = await capture();
      const buffers = 'data' in picture ? [picture.data.buffer as ArrayBuffer] : [];
      await worker.handOver(buffers, 'add', sample, picture, embedding);
      this.#ledger.put(sample);
      return sample.id;
    });
  }

  async #capture(source: Source): Promise<Captured> {
    const keep = (read: Picture) => keptPicture(this.#core, read);
    if (!this.#embedding) return { picture: await withPicture(source, keep) };
    const [picture, whole] = await withPicture(source, (read) => [keep(read), copyAsRgba(read)] as const, true);
    return { picture, embedding: await runEmbedding(this.#embedding, whole) };
  }

  async #captureFile(file: PictureFile): Promise<Captured> {
    return this.#embedding ? this.#capture(await this.#connection.get().call('decode', file)) : { picture: file };
  }
}

/** Starts a worker that holds samples and trains models from them. */
export async function createTrainer(options: Public.TrainerOptions = {}): Promise<Public.Trainer> {
  checkTrainerOptions(options);
  const { project, embedding, recipe, mirror } = options;
  if (embedding) checkEmbedding(embedding);
  const train = chooseBinary({
    simd: new URL('midfea/train-simd.wasm', import.meta.url),
    relaxed: new URL('midfea/train-relaxed.wasm', import.meta.url),
  });
  const binaries = {
    train: train.href,
    layout: new URL('midfea/layout.wasm', import.meta.url).href,
    png: new URL('midfea/png.wasm', import.meta.url).href,
    jpegDecoder: new URL('midfea/jpeg-decoder.wasm', import.meta.url).href,
    jpegEncoder: new URL('midfea/jpeg-encoder.wasm', import.meta.url).href,
  };
  const setup = {
    binaries,
    settings: { recipe: recipe ?? 'default', mirror: mirror ?? false },
    embedding: embedding && { id: embedding.id, size: embedding.size },
  };
  const connection = new Connection();
  try {
    await connection.open(train);
    const [core, framing] = await Promise.all([predictCore(), connection.call('start', setup)]);
    const trainer = new WorkerTrainer(core, connection, setup.settings, framing, embedding);
    if (project !== undefined) await trainer.open(project, options);
    return trainer;
  } catch (error) {
    connection.delete();
    throw error;
  }
}
