import glue, { type MainModule } from '#core/train.js';
import { MidfeaError } from '../errors.js';
import { readEmbeddings } from '../project/embeddings.js';
import { damagedInArchive, FileTree } from '../project/file-tree.js';
import { listProject } from '../project/layout.js';
import { startRules } from '../project/rules.js';
import { zipProject } from '../project/write.js';
import { checked, instantiate } from '../runtime/core.js';
import { isDeep } from '../source/depth.js';
import { keptPicture } from '../train/kept-picture.js';
import type { Progress, ReadProjectOptions, Sample } from '../train/types.js';
import type { Framing, Pixels } from '../types.js';
import { Codecs, startPng } from './codecs.js';
import { crushedWarning, isCrushed } from './crushed.js';
import { Jpeg } from './jpeg.js';
import { Learner } from './learner.js';
import { PictureStore } from './pictures.js';
import type { Contents, PictureFile, Requests, Settings, Setup } from './protocol.js';

export class Session implements Requests {
  readonly #embeddings = new Map<number, Float32Array | undefined>();
  readonly #crushed = new Set<number>();
  readonly #runs = new Map<number, AbortController>();
  readonly #onProgress: (run: number, progress: Progress) => void;
  #core!: MainModule;
  #binaries!: Setup['binaries'];
  #learner!: Learner;
  #codecs!: Codecs;
  #pictures!: PictureStore;
  #embedding: Setup['embedding'];
  #project?: { tree: FileTree; embeddings?: Map<string, Float32Array> };

  constructor(onProgress: (run: number, progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  async start(setup: Setup): Promise<Framing> {
    [this.#core] = await Promise.all([instantiate(glue, setup.binaries.train), startPng(setup.binaries.png)]);
    this.#binaries = setup.binaries;
    this.#embedding = setup.embedding;
    this.#codecs = new Codecs(new Jpeg(setup.binaries));
    this.#pictures = new PictureStore(this.#codecs);
    this.#learner = new Learner(this.#core, this.#pictures, setup);
    return this.#framing(setup.settings);
  }

  async openProject(archive: Uint8Array, { name, encoding }: ReadProjectOptions) {
    const rules = await startRules(this.#binaries.layout);
    const tree = await new FileTree(rules, encoding).addArchive(archive, name);
    const { listing, manifest } = await listProject(rules, tree, name);
    const saved = this.#embedding && (await readEmbeddings(tree, manifest, this.#embedding));
    const embedded = listing.samples.every(({ path }) => saved?.has(path));
    this.#project = { tree, embeddings: embedded ? saved : undefined };
    return { ...listing, embedded };
  }

  closeProject(): void {
    this.#project = undefined;
  }

  async decode(file: PictureFile): Promise<Pixels> {
    const { data, width, height } = await this.#codecs.decode(await this.#read(file));
    return { data, width, height };
  }

  async add(sample: Sample, picture: PictureFile | Pixels, embedding?: Float32Array): Promise<void> {
    if ('file' in picture) embedding = this.#project!.embeddings?.get(this.#project!.tree.paths[picture.file]!);
    if ('data' in picture) await this.#pictures.keep(sample.id, picture);
    else await this.#keepFile(sample.id, await this.#read(picture));
    this.#embeddings.set(sample.id, embedding);
    await this.#learner.add({ ...sample, embedding });
  }

  remove(ids: number[]): void {
    for (const id of ids) {
      this.#embeddings.delete(id);
      this.#crushed.delete(id);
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

  async train(run: number, contents: Contents, sensitivity: number | null) {
    const crushed = this.#crushed.size;
    const cancellation = new AbortController();
    this.#runs.set(run, cancellation);
    const trained = await this.#learner
      .train(contents, sensitivity, cancellation.signal, (progress) => this.#onProgress(run, progress))
      .finally(() => this.#runs.delete(run));
    if (crushed > 0) trained.report.warnings.push(crushedWarning(crushed));
    return trained;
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

  async #read(file: PictureFile): Promise<Uint8Array> {
    const bytes = 'bytes' in file ? file.bytes : await this.#project!.tree.bytes(file.file);
    if (!bytes) throw new MidfeaError('BAD_IMAGE', damagedInArchive);
    return bytes;
  }

  async #keepFile(id: number, file: Uint8Array): Promise<void> {
    const pixels = keptPicture(this.#core, await this.#codecs.decode(file));
    if (isDeep(file) && isCrushed(pixels)) this.#crushed.add(id);
    await this.#pictures.keep(id, pixels, this.#codecs.isSample(file) ? (file as Uint8Array<ArrayBuffer>) : undefined);
  }

  #framing({ recipe, mirror }: Settings): Framing {
    return { ...checked(this.#core, this.#core.trainingFraming(recipe)), mirror };
  }
}
