import glue, { type MainModule } from '#core/train.js';
import { FileTree } from '../project/archive.js';
import { readEmbeddings } from '../project/embeddings.js';
import { listProject } from '../project/layout.js';
import { zipProject } from '../project/write.js';
import { checked, instantiate } from '../runtime/core.js';
import { keptPicture } from '../train/kept-picture.js';
import type { Progress, Sample } from '../train/types.js';
import type { Framing, Pixels } from '../types.js';
import { Codecs, startPng } from './codecs.js';
import { Jpeg } from './jpeg.js';
import { Learner } from './learner.js';
import { PictureStore } from './pictures.js';
import type { Contents, PictureFile, Requests, Settings, Setup } from './protocol.js';

export class Session implements Requests {
  readonly #embeddings = new Map<number, Float32Array | undefined>();
  readonly #runs = new Map<number, AbortController>();
  readonly #onProgress: (run: number, progress: Progress) => void;
  #core!: MainModule;
  #learner!: Learner;
  #codecs!: Codecs;
  #pictures!: PictureStore;
  #embedding: Setup['embedding'];
  #project?: { files: Map<string, Uint8Array>; embeddings?: Map<string, Float32Array> };

  constructor(onProgress: (run: number, progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  async start(setup: Setup): Promise<Framing> {
    [this.#core] = await Promise.all([instantiate(glue, setup.binaries.train), startPng(setup.binaries.png)]);
    this.#embedding = setup.embedding;
    this.#codecs = new Codecs(new Jpeg(setup.binaries));
    this.#pictures = new PictureStore(this.#codecs);
    this.#learner = new Learner(this.#core, this.#pictures, setup);
    return this.#framing(setup.settings);
  }

  openProject(archive: Uint8Array, name?: string) {
    const tree = new FileTree().unpack(archive);
    const { files } = tree;
    const listing = listProject(tree, name);
    const saved = this.#embedding && readEmbeddings(files, this.#embedding);
    const embedded = listing.samples.every(({ path }) => saved?.has(path));
    this.#project = { files, embeddings: embedded ? saved : undefined };
    return { ...listing, embedded };
  }

  closeProject(): void {
    this.#project = undefined;
  }

  async decode(file: PictureFile): Promise<Pixels> {
    const { data, width, height } = await this.#codecs.decode(this.#take(file));
    return { data, width, height };
  }

  async add(sample: Sample, picture: PictureFile | Pixels, embedding?: Float32Array): Promise<void> {
    if ('path' in picture) embedding = this.#project?.embeddings?.get(picture.path);
    if ('data' in picture) await this.#pictures.keep(sample.id, picture);
    else await this.#keepFile(sample.id, this.#take(picture));
    this.#embeddings.set(sample.id, embedding);
    await this.#learner.add({ ...sample, embedding });
  }

  remove(ids: number[]): void {
    for (const id of ids) {
      this.#embeddings.delete(id);
      this.#learner.remove(id);
    }
  }

  change(settings: Settings): Framing {
    const framing = this.#framing(settings);
    this.#learner.restart(settings);
    return framing;
  }

  picture(id: number): Uint8Array<ArrayBuffer> {
    return this.#pictures.file(id);
  }

  train(run: number, contents: Contents) {
    const cancellation = new AbortController();
    this.#runs.set(run, cancellation);
    return this.#learner
      .train(contents, cancellation.signal, (progress) => this.#onProgress(run, progress))
      .finally(() => this.#runs.delete(run));
  }

  cancel(run: number): void {
    this.#runs.get(run)?.abort();
  }

  saveProject({ classes, samples }: Contents, settings: Settings): Uint8Array<ArrayBuffer> {
    const withFiles = samples.map((sample) => {
      return { ...sample, file: this.#pictures.file(sample.id), embedding: this.#embeddings.get(sample.id) };
    });
    return zipProject({ classes, samples: withFiles, ...settings, embedding: this.#embedding });
  }

  /** An archive's file is let go as soon as it is used, so that a large project is not held twice. */
  #take(file: PictureFile): Uint8Array {
    if ('bytes' in file) return file.bytes;
    const bytes = this.#project!.files.get(file.path)!;
    this.#project!.files.delete(file.path);
    return bytes;
  }

  async #keepFile(id: number, file: Uint8Array): Promise<void> {
    const pixels = keptPicture(this.#core, await this.#codecs.decode(file));
    await this.#pictures.keep(id, pixels, this.#codecs.isSample(file) ? (file as Uint8Array<ArrayBuffer>) : undefined);
  }

  #framing({ recipe, mirror }: Settings): Framing {
    return { ...checked(this.#core, this.#core.trainingFraming(recipe)), mirror };
  }
}
