import { computed, signal, useSignalEffect } from '@preact/signals';
import { createTrainer, type Trainer } from 'midfea/train';
import { choose } from '../../models/choice.js';
import { fingerprint, keepTaught } from '../../models/taught.js';
import { isOpen, project } from '../../storage/stores.js';
import type { Trouble } from '../../ui/callout.js';
import { inPlainWords } from '../../ui/errors.js';
import { busyWith, hasClass, needsSame, perform } from './activity.js';
import { mirror } from './mirror.js';
import { TrainerLink } from './trainer-link.js';

export const trainer = signal<Trainer>();
export const trainerTrouble = signal<Trouble>();

let current: { task: string; link: Promise<TrainerLink> } | undefined;

function discardTrainer(): void {
  current?.link.then((link) => link.trainer.dispose()).catch(() => undefined);
  current = trainer.value = undefined;
}

/** Starts a trainer on first use, and again after a failure. One takes names or numbers, so each task has its own. */
export function trainerLink(): Promise<TrainerLink> {
  const { task, recipe } = project.view.settings;
  if (current?.task === task) return current.link;
  discardTrainer();
  trainerTrouble.value = undefined;
  const link = createTrainer({ recipe }).then((started) => new TrainerLink(started));
  current = { task, link };
  link.then(
    (started) => current?.link === link && (trainer.value = started.trainer),
    (error: unknown) => {
      if (current?.link !== link) return;
      current = undefined;
      trainerTrouble.value = { text: inPlainWords(error), retry: catchUp };
    },
  );
  return link;
}

function catchUp(): void {
  // A job's pictures reach the trainer before the project, and would look unwanted.
  const whenIdle = () => (busyWith.value ? undefined : { ...project.view, mirror: mirror.value });
  const { task } = project.view.settings;
  trainerLink().then(
    (link) => link.catchUp(() => (project.view.settings.task === task ? whenIdle() : undefined)),
    () => undefined,
  );
}

/** Keeps the trainer ready for as long as the component is shown. */
export function useReadyTrainer(): void {
  useSignalEffect(() => {
    void [project.view, mirror.value];
    if (isOpen.value && !busyWith.value && !trainerTrouble.peek()) queueMicrotask(catchUp);
  });
}

/** Why the project cannot be trained, if it cannot. */
export const obstacle = computed(() => {
  if (!isOpen.value) return 'Opening your project…';
  const { classes, numbers, settings } = project.view;
  if (settings.task === 'number') {
    const values = new Set(numbers.pictures.map(({ value }) => value));
    return values.size < 2 ? 'Record at least two different numbers.' : undefined;
  }
  if (classes.filter(({ pictures }) => pictures.length > 0).length < 2)
    return 'Give at least two classes some pictures.';
  const empty = classes.find(({ pictures }) => pictures.length === 0);
  return empty && `“${empty.name}” has no pictures. Add some, or delete the class.`;
});

export function train(): Promise<void> {
  return perform({ kind: 'training' }, 'Starting', async (job) => {
    if (obstacle.value) return;
    const start = performance.now();
    const view = project.view;
    const grouped = [...view.pictures.values()].some(({ group }) => group);
    const trainedOn = { fingerprint: fingerprint.value, era: view.settings.era, grouped };
    needsSame(job, 'era', 'task');
    job.needs(() => view.taught.every(({ id }) => hasClass(id)));
    try {
      const link = await trainerLink();
      const model = await link.train(view, {
        sensitivity: view.settings.sensitivity,
        signal: job.stopped,
        onProgress: ({ phase, fraction }) => job.report(phase, fraction),
      });
      job.stopped.throwIfAborted();
      keepTaught({ ...model, ...trainedOn, milliseconds: performance.now() - start });
      choose('taught');
    } catch (error) {
      // A trainer that has failed may be short of a picture, or have lost its worker.
      if (!job.stopped.aborted) discardTrainer();
      else if (!job.isWanted()) project.announce('Training stopped, because the project changed.');
      throw error;
    }
  });
}
