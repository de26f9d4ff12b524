// The studio's long jobs. They take turns, and each ends when what it works on leaves the project.
import { computed, effect, signal } from '@preact/signals';
import { camera } from '../../camera/feed.js';
import type { Id } from '../../project/entries.js';
import { askToPersist } from '../../storage/persistence.js';
import { opening, project } from '../../storage/stores.js';
import type { Trouble } from '../../ui/callout.js';
import { inPlainWords } from '../../ui/errors.js';

/** Says where on the page a job's progress and failure belong. */
export interface Place {
  kind: 'recording' | 'importing' | 'training' | 'exporting';
  classId?: Id | undefined;
}

export interface Activity extends Place {
  /** What is going on, in a few words. */
  text: string;
  fraction?: number | undefined;
  stop: () => void;
}

export interface Job {
  stopped: AbortSignal;
  report: (text: string, fraction?: number) => void;
  /** Stops the job as soon as this is false, whichever tab made it so. */
  needs: (condition: () => boolean) => void;
  /** False once a need has failed. What the job still has in hand must then be dropped. */
  isWanted: () => boolean;
}

export const activity = signal<Activity>();
export const busyWith = computed(() => activity.value?.kind);

const circumstances = computed(() => [project.history.value, camera.value]);
const lastSetback = signal<Place & Trouble & { under: unknown }>();

/** Why the last job failed, until the user moves on or the camera changes. */
export const setback = computed(() =>
  lastSetback.value?.under === circumstances.value ? lastSetback.value : undefined,
);

export function reportSetback(place: Place, trouble: Trouble): void {
  lastSetback.value = { ...place, ...trouble, under: circumstances.value };
}

export function dismissSetback(): void {
  lastSetback.value = undefined;
}

export const hasClass = (id: Id) => project.view.taught.some((each) => each.id === id);

export async function perform(place: Place, text: string, work: (job: Job) => Promise<void>): Promise<void> {
  if (activity.value) return project.announce(`Wait a moment: the studio is still ${activity.value.kind}.`);
  const controller = new AbortController();
  const watchers: (() => void)[] = [];
  let wanted = true;
  const job: Job = {
    stopped: controller.signal,
    report: (text, fraction) => (activity.value = { ...place, text, fraction, stop: () => controller.abort() }),
    needs(condition) {
      const watch = () => {
        wanted &&= condition();
        if (!wanted) controller.abort();
      };
      watchers.push(effect(watch));
    },
    isWanted: () => wanted,
  };
  dismissSetback();
  job.report(text);
  try {
    await opening;
    await work(job);
  } catch (error) {
    const retry = place.kind === 'recording' ? undefined : () => perform(place, text, work);
    if (wanted && error !== controller.signal.reason) reportSetback(place, { text: inPlainWords(error), retry });
  } finally {
    for (const unwatch of watchers) unwatch();
    activity.value = undefined;
    if (project.view.pictures.size > 0) askToPersist();
  }
}

/** Ends a job when these settings change. A new `era` means that the project has been started over. */
export function needsSame(job: Job, ...names: ('era' | 'task')[]): void {
  const before = project.view.settings;
  job.needs(() => names.every((name) => project.view.settings[name] === before[name]));
}
