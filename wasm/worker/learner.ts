import type { MainModule, Training } from '#core/train.js';
import { checked } from '../runtime/core.js';
import { stagePicture } from '../source/picture.js';
import type { Progress, Sample } from '../train/types.js';
import type { PictureStore } from './pictures.js';
import type { Contents, Settings, Setup } from './protocol.js';
import { readReport } from './report.js';
import { pause, Scheduler } from './scheduler.js';

export interface KeptSample extends Sample {
  embedding?: Float32Array;
}

const millisecondsBetweenPauses = 15;

/** The core's trainer. Changes wait for a training run to end, and idle time goes into extracting features. */
export class Learner {
  readonly #core: MainModule;
  readonly #pictures: PictureStore;
  readonly #embedding: Setup['embedding'];
  readonly #scheduler = new Scheduler((inLull) => this.#prepare(inLull));
  readonly #enrolled = new Map<number, { sample: KeptSample; coreId: number }>();
  #training: Training;
  /** A change that failed after it was acknowledged leaves the core short of a sample, so no model may come of it. */
  #failure?: Error;

  constructor(core: MainModule, pictures: PictureStore, { embedding, settings }: Setup) {
    this.#core = core;
    this.#pictures = pictures;
    this.#embedding = embedding;
    this.#training = this.#create(settings);
  }

  /** Holds back samples that come faster than a camera's, so that their features do not pile up until training. */
  async add(sample: KeptSample): Promise<void> {
    await this.#scheduler.idle(millisecondsBetweenPauses);
    this.#change(() => this.#enrol(sample));
  }

  remove(id: number): void {
    this.#change(() => {
      checked(this.#core, this.#training.remove(this.#enrolled.get(id)!.coreId));
      this.#enrolled.delete(id);
      this.#pictures.forget(id);
    });
  }

  /** Every feature changes with the recipe or the mirroring, so this starts afresh. */
  restart(settings: Settings): void {
    this.#change(() => {
      this.#training.delete();
      this.#training = this.#create(settings);
      for (const { sample } of this.#enrolled.values()) this.#enrol(sample);
    });
  }

  train(contents: Contents, signal: AbortSignal, onProgress: (progress: Progress) => void) {
    const run = this.#scheduler.enqueue(async () => {
      if (this.#failure) throw this.#failure;
      signal.throwIfAborted();
      const training = this.#training;
      for (const { id, target } of contents.samples) {
        const entry = this.#enrolled.get(id)!;
        if (target === entry.sample.target) continue;
        checked(this.#core, training.retarget(entry.coreId, target));
        entry.sample = { ...entry.sample, target };
      }

      checked(this.#core, training.start(contents.classes));
      for (let due = 0; training.step();) {
        if (performance.now() < due) continue;
        onProgress({ phase: training.phase(), fraction: training.fraction() });
        await pause();
        signal.throwIfAborted();
        due = performance.now() + millisecondsBetweenPauses;
      }

      const trained = checked(this.#core, training.finish());
      try {
        const publicIds = new Map([...this.#enrolled].map(([id, { coreId }]) => [coreId, id]));
        const file = checked(this.#core, trained.file()) as Uint8Array<ArrayBuffer>;
        onProgress({ phase: 'done', fraction: 1 });
        return { file, report: readReport(trained, contents, publicIds) };
      } finally {
        trained.delete();
      }
    });
    // A run that still waits behind another need not wait to be cancelled.
    return Promise.race([run, new Promise<never>((_, reject) => signal.addEventListener('abort', reject))]);
  }

  #create({ recipe, mirror }: Settings): Training {
    const { id, size } = this.#embedding ?? { id: '', size: 0 };
    return checked(this.#core, this.#core.createTraining(recipe, mirror, id, size));
  }

  #enrol(sample: KeptSample): void {
    const { id, target, embedding = new Float32Array(), burst = null } = sample;
    const stage = () => stagePicture(this.#core, this.#pictures.picture(id));
    const coreId = checked(this.#core, this.#training.add(target, stage, embedding, burst));
    this.#enrolled.set(id, { sample, coreId });
  }

  #change(change: () => void): void {
    this.#scheduler.enqueue(change).catch((error: Error) => (this.#failure ??= error));
  }

  #prepare(inFull: boolean): boolean {
    try {
      return checked(this.#core, this.#training.prepare(inFull));
    } catch {
      return false; // Training meets the same failure, and has a caller to tell.
    }
  }
}
