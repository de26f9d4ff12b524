import glue, { type MainModule } from '#core/train.js';
import { FileTree } from '../project/archive.js';
import { readEmbeddings } from '../project/embeddings.js';
import { listProject } from '../project/layout.js';
import { zipProject } from '../project/write.js';
import { checked, instantiate } from '../runtime/core.js';
import { stagePicture } from '../source/picture.js';
import type { Progress, Sample } from '../train/types.js';
import type { Framing, Pixels } from '../types.js';
import { decodeFile, isSample, startCodecs } from './codecs.js';
import { Learner, type KeptSample } from './learner.js';
import { KeptPicture } from './pictures.js';
import type { Contents, PictureFile, Requests, Setup } from './protocol.js';

export class Session implements Requests {
  readonly #samples = new Map<number, KeptSample>();
  readonly #runs = new Map<number, AbortController>();
  readonly #onProgress: (run: number, progress: Progress) => void;
  #core!: MainModule;
  #learner!: Learner;
  #framing!: Framing;
  #embedding: Setup['embedding'];
  #project?: { files: Map<string, Uint8Array>; embeddings?: Map<string, Float32Array> };

  constructor(onProgress: (run: number, progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  async start(setup: Setup): Promise<Framing> {
    [this.#core] = await Promise.all([instantiate(glue, setup.binaries.train), startCodecs(setup.binaries)]);
    this.#embedding = setup.embedding;
    this.#learner = new Learner(this.#core, setup);
    this.#framing = this.#learner.framing();
    return this.#framing;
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
    const { data, width, height } = await decodeFile(this.#take(file), this.#framing);
    return { data, width, height };
  }

  async add(sample: Sample, picture: PictureFile | Pixels, embedding?: Float32Array): Promise<void> {
    const kept = {
      ...sample,
      embedding: 'path' in picture ? this.#project?.embeddings?.get(picture.path) : embedding,
      picture: 'data' in picture ? new KeptPicture(picture) : await this.#keepFile(this.#take(picture)),
    };
    this.#samples.set(sample.id, kept);
    await this.#learner.add(kept);
  }

  remove(ids: number[]): void {
    for (const id of ids) {
      this.#samples.delete(id);
      this.#learner.remove(id);
    }
  }

  setMirror(mirror: boolean): void {
    this.#learner.setMirror(mirror);
  }

  png(id: number): Uint8Array<ArrayBuffer> {
    return this.#samples.get(id)!.picture.png();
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

  saveProject({ classes, samples }: Contents, mirror: boolean): Uint8Array<ArrayBuffer> {
    const withFiles = samples.map((sample) => {
      const { picture, embedding } = this.#samples.get(sample.id)!;
      return { ...sample, file: picture.png(), embedding };
    });
    return zipProject({ classes, samples: withFiles, mirror, embedding: this.#embedding });
  }

  /** An archive's file is let go as soon as it is used, so that a large project is not held twice. */
  #take(file: PictureFile): Uint8Array {
    if ('bytes' in file) return file.bytes;
    const bytes = this.#project!.files.get(file.path)!;
    this.#project!.files.delete(file.path);
    return bytes;
  }

  async #keepFile(file: Uint8Array): Promise<KeptPicture> {
    stagePicture(this.#core, await decodeFile(file, this.#framing));
    const data = checked(this.#core, this.#core.framePicture({ ...this.#framing, mirror: false }));
    const png = isSample(file, this.#framing) ? (file as Uint8Array<ArrayBuffer>) : undefined;
    return new KeptPicture({ data, width: this.#framing.width, height: this.#framing.height }, png);
  }
}
