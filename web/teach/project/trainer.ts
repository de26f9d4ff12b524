// Keeps the package's trainer in step with the project, so that features are ready before Train is pressed.
import { effect, signal } from '@preact/signals';
import type { Source } from 'midfea';
import { createTrainer, type Trainer, type TrainOptions } from 'midfea/train';
import type { TaughtModel } from '../../models/taught.js';
import { classes, findSample, fingerprint, mirror, newId, type ProjectClass, type SampleEntry } from './state.js';

/** Enough to keep the worker busy, and few enough that a recording never waits behind them. */
const callsInFlight = 4;

const starting = createTrainer();
export const trainer = signal<Trainer>();
export const trainerFailure = signal<unknown>();
starting.then(
  (started) => (trainer.value = started),
  (error: unknown) => (trainerFailure.value = error),
);

/** What the trainer holds, by the project's sample id. */
const held = new Map<number, { id: number; label: string }>();
/** Samples that the trainer has made and the project has yet to take. */
const arriving = new Set<number>();

export async function forEachInFlight<T>(items: T[], job: (item: T, index: number) => Promise<void>): Promise<void> {
  const next = items.entries();
  const lanes = Array.from({ length: callsInFlight }, async () => {
    for (const [index, item] of next) await job(item, index);
  });
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
}

/** Makes a sample of a source as it is now. Add it to the project, then call `settle`. */
export async function makeSample(
  source: Source,
  { id: classId, name }: Pick<ProjectClass, 'id' | 'name'>,
  burst: number | undefined,
): Promise<SampleEntry> {
  const sampleId = newId();
  const started = await starting;
  const id = await started.add(source, name, { burst });
  held.set(sampleId, { id, label: name });
  arriving.add(sampleId);
  return { kind: 'sample', id: sampleId, classId, burst, file: await started.picture(id) };
}

export function settle(samples: SampleEntry[]): void {
  for (const { id } of samples) arriving.delete(id);
}

/** Class names are brought up to date only for training, since they change with every key that is typed. */
async function reconcile(wanted: { classes: ProjectClass[]; mirror: boolean }, training?: TrainOptions): Promise<void> {
  const started = await starting;
  // First, because every feature is extracted again when it changes.
  await started.setMirror(wanted.mirror);
  const samples = wanted.classes.flatMap(({ name, samples }) => samples.map((sample) => ({ sample, label: name })));
  const wantedIds = training && new Set(samples.map(({ sample }) => sample.id));
  const unwanted = [...held].filter(([id]) => (wantedIds ? !wantedIds.has(id) : !findSample(id) && !arriving.has(id)));
  await forEachInFlight(unwanted, ([sampleId, { id }]) => {
    held.delete(sampleId);
    return started.remove(id);
  });

  const due = samples.filter(({ sample, label }) =>
    training ? held.get(sample.id)?.label !== label : !held.has(sample.id),
  );
  await forEachInFlight(due, async ({ sample, label }, index) => {
    if (!training && waitingToTrain) return;
    training?.signal?.throwIfAborted();
    training?.onProgress?.({ phase: 'reading pictures', fraction: index / due.length });
    let id = held.get(sample.id)?.id;
    if (id === undefined) id = await started.add(sample.file, label, { burst: sample.burst });
    else await started.move(id, label);
    held.set(sample.id, { id, label });
  });
}

let queue: Promise<unknown> = Promise.resolve();
let catchUpQueued = false;
let waitingToTrain = false;

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  // Whatever fails in the background fails again in training, which reports it.
  queue = result.catch(() => undefined);
  return result;
}

effect(() => {
  void [classes.value, mirror.value];
  if (catchUpQueued) return;
  catchUpQueued = true;
  void inTurn(() => {
    catchUpQueued = false;
    return reconcile({ classes: classes.peek(), mirror: mirror.peek() });
  });
});

export function trainProject(options: TrainOptions): Promise<TaughtModel> {
  const start = performance.now();
  const project = { classes: classes.value, mirror: mirror.value, fingerprint: fingerprint.value };
  waitingToTrain = true;
  return inTurn(async () => {
    waitingToTrain = false;
    await reconcile(project, options);
    const started = await starting;
    const names = project.classes.map(({ name }) => name);
    for (const name of started.classes) if (!names.includes(name)) await started.removeClass(name);
    for (const [index, name] of names.entries()) await started.addClass(name, index);

    const model = await started.train(options);
    const file = new Blob([model.save()]);
    const sampleIds = new Map([...held].map(([sampleId, { id }]) => [id, sampleId]));
    const mistakes = model.report.mistakes.map((mistake) => ({ ...mistake, id: sampleIds.get(mistake.id) ?? 0 }));
    const report = { ...model.report, mistakes };
    model.dispose();
    return { file, report, fingerprint: project.fingerprint, milliseconds: performance.now() - start };
  });
}
