// Keeps one of the package's trainers in step with the project, so that features are ready before Train is pressed.
import type { Source } from 'midfea';
import type { Target, Trainer, TrainOptions } from 'midfea/train';
import type { TaughtModel } from '../../models/taught.js';
import { idsOf, type Id, type PictureEntry } from '../../project/entries.js';
import { burstOf, type View } from '../../project/view.js';

/** Enough to keep the worker busy, and few enough that a recording never waits behind them. */
const callsInFlight = 4;

export async function forEachInFlight<T>(items: T[], job: (item: T, index: number) => Promise<void>): Promise<void> {
  const next = items.entries();
  const lanes = Array.from({ length: callsInFlight }, async () => {
    for (const [index, item] of next) await job(item, index);
  });
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
}

export class TrainerLink {
  /** What the trainer holds, by the picture's id. */
  readonly #held = new Map<Id, { sample: number; target: Target; burst: string | undefined }>();
  #queue: Promise<unknown> = Promise.resolve();
  #catchUpQueued = false;
  #waitingToTrain = false;

  constructor(readonly trainer: Trainer) {}

  /** Completes a picture with the file that the trainer makes of a source, as that is now. */
  async capture(source: Source, picture: Omit<PictureEntry, 'file'>, className: string): Promise<PictureEntry> {
    const sample = await this.#add(picture.id, source, picture.value ?? className, burstOf(picture));
    return { ...picture, file: await this.trainer.picture(sample) };
  }

  /** `current` is asked when the turn comes, and gives nothing if this is no time for it. */
  catchUp(current: () => View | undefined): void {
    if (this.#catchUpQueued) return;
    this.#catchUpQueued = true;
    void this.#inTurn(async () => {
      this.#catchUpQueued = false;
      const view = current();
      if (view) await this.#reconcile(view);
    });
  }

  train(view: View, options: TrainOptions): Promise<Pick<TaughtModel, 'file' | 'report' | 'classIds'>> {
    this.#waitingToTrain = true;
    return this.#inTurn(async () => {
      this.#waitingToTrain = false;
      await this.#reconcile(view, options);
      const classes = view.settings.task === 'number' ? [] : view.classes;
      const names = classes.map(({ name }) => name);
      for (const name of this.trainer.classes) if (!names.includes(name)) await this.trainer.removeClass(name);
      for (const [index, name] of names.entries()) await this.trainer.addClass(name, index);

      const model = await this.trainer.train(options);
      const file = new Blob([model.save()]);
      const pictureIds = new Map([...this.#held].map(([id, { sample }]) => [sample, id]));
      const mistakes = model.report.mistakes.map((mistake) => ({ ...mistake, id: pictureIds.get(mistake.id)! }));
      model.dispose();
      return { file, report: { ...model.report, mistakes }, classIds: idsOf(classes) };
    });
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    // Whatever fails in the background fails again in training, which reports it.
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #add(id: Id, source: Source, target: Target, burst: string | undefined): Promise<number> {
    const sample = await this.trainer.add(source, target, { burst });
    this.#held.set(id, { sample, target, burst });
    return sample;
  }

  #remove(id: Id): Promise<void> {
    const { sample } = this.#held.get(id)!;
    this.#held.delete(id);
    return this.trainer.remove(sample);
  }

  /** Names, numbers and marks are brought up to date only for training, since they change with every key. */
  async #reconcile(view: View, training?: TrainOptions): Promise<void> {
    const unwanted = [...this.#held.keys()].filter((id) => !view.pictures.has(id));
    await forEachInFlight(unwanted, (id) => this.#remove(id));
    // Before adding, because every feature is extracted again when these change.
    await this.trainer.setRecipe(view.settings.recipe);
    if (view.mirror !== undefined) await this.trainer.setMirror(view.mirror);

    const due = view.taught
      .flatMap(({ name, pictures }) => pictures.map((p) => ({ ...p, target: p.value ?? name, burst: burstOf(p) })))
      .filter(({ id, target, burst }) => {
        const held = this.#held.get(id);
        return !held || (training && (held.target !== target || held.burst !== burst));
      });
    await forEachInFlight(due, async ({ id, file, target, burst }, index) => {
      if (!training && this.#waitingToTrain) return;
      training?.signal?.throwIfAborted();
      training?.onProgress?.({ phase: 'reading pictures', fraction: index / due.length });
      const held = this.#held.get(id);
      if (held && held.burst === burst) {
        await this.trainer.move(held.sample, target);
        held.target = target;
        return;
      }
      if (held) await this.#remove(id);
      await this.#add(id, file, target, burst);
    });
  }
}
