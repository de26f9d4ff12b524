import { computed, signal } from '@preact/signals';
import { limits, type Skipped } from 'midfea/train';
import { numberClassId, type Id, type PictureEntry } from '../../project/entries.js';
import { picturesByOrigin, planImport, taskOf, type Incoming, type Plan } from '../../project/import-plan.js';
import { project } from '../../storage/stores.js';
import { hasCode, inPlainWords, whyUndecodable } from '../../ui/errors.js';
import type { NamedFile } from '../../ui/files.js';
import { count, quotedList } from '../../ui/text.js';
import { hasClass, needsSame, perform, type Job } from './activity.js';
import { marked } from './cut-short.js';
import { readFiles, topNames } from './read-files.js';
import { nextValue } from './record.js';
import { forEachInFlight } from './trainer-link.js';
import { trainerLink } from './trainer.js';

const showEveryMs = 250;

const lastRefused = signal<{ files: Skipped[]; step: Id; era: Id }>();

/** The files that the last import left out, until that import is undone or the project is started over. */
export const refusedFiles = computed(() => {
  const last = lastRefused.value;
  return last && last.era === project.view.settings.era && !project.isUndone(last.step) ? last.files : undefined;
});

export function dismissRefused(): void {
  lastRefused.value = undefined;
}

/** Plans as many of the sources as the project can take, in their order, and refuses the rest. */
async function planWithinLimits(sources: Incoming[], refused: Skipped[]): Promise<Plan | undefined> {
  const byOrigin = await picturesByOrigin(project, sources);
  const { classes, numbers } = project.view;
  const accepted: Incoming[] = [];
  let plan: Plan | undefined;
  for (const source of sources) {
    const refuse = (reason: string) => refused.push({ path: source.name, reason });
    if (accepted[0] && taskOf(accepted[0]) !== taskOf(source)) {
      refuse('Classes and a number cannot be imported together. Import it on its own.');
      continue;
    }
    const wider = planImport(project, [...accepted, source], byOrigin);
    const present = (taskOf(source) === 'number' ? [numbers] : classes).flatMap(({ pictures }) => pictures);
    const classCount = classes.length + wider.makes.length - wider.changes.flatMap(({ ids }) => ids).length;
    if (present.length + wider.pictures.length > limits.samples || classCount > limits.classes) {
      refuse(
        `A project holds ${count(limits.samples, 'picture')} in ${count(limits.classes, 'class', 'classes')} at most.`,
      );
      continue;
    }
    accepted.push(source);
    plan = wider;
  }
  return plan;
}

/** Resolves to how many it added. */
async function addPictures(job: Job, { pictures }: Plan, step: Id, refused: Skipped[]): Promise<number> {
  const link = await trainerLink();
  let waiting: PictureEntry[] = [];
  let [done, added] = [0, 0];
  const show = () => {
    const wanted = waiting.filter(({ classId }) => job.isWanted() && hasClass(classId));
    project.extend(step, wanted);
    added += wanted.length;
    waiting = [];
    job.report(`Adding ${count(pictures.length, 'picture')}`, done / Math.max(1, pictures.length));
  };

  const timer = setInterval(show, showEveryMs);
  try {
    await forEachInFlight(pictures, async ({ path, source, ...picture }) => {
      const name = project.view.taught.find(({ id }) => id === picture.classId)?.name;
      try {
        const made = name !== undefined && !job.stopped.aborted && (await link.capture(source, picture, name));
        if (made) waiting.push(made);
      } catch (error) {
        if (!hasCode(error, 'BAD_IMAGE', 'TOO_LARGE')) throw error;
        refused.push({ path, reason: error.code === 'BAD_IMAGE' ? whyUndecodable(path) : inPlainWords(error) });
      }
      done++;
    });
  } finally {
    clearInterval(timer);
    show();
  }
  return added;
}

async function carryOut(job: Job, plan: Plan, step: Id, what: string, refused: Skipped[]): Promise<void> {
  const repeats = plan.repeats > 0 ? ` ${count(plan.repeats, 'was', 'were')} here already.` : '';
  const summary = (added: number) =>
    `${job.stopped.aborted ? 'Stopped after' : 'Added'} ${count(added, 'picture')}.${repeats}`;
  if (plan.pictures.length + plan.makes.length === 0) return project.announce(summary(0));
  // First, so that a trainer that cannot start leaves the project as it was.
  await trainerLink();
  job.stopped.throwIfAborted();
  project.edit({ ...plan, label: `Importing ${what}.` }, step);
  needsSame(job, 'task');
  job.needs(() => !project.isUndone(step));
  const added = await addPictures(job, plan, step, refused);
  if (job.isWanted()) project.relabel(step, summary(added));
}

/** Adds pictures, folders and archives to the project, as one step. Pictures that it has already are passed over. */
export function importFiles(files: NamedFile[], classId?: Id): Promise<void> {
  const what = quotedList(topNames(files), 2);
  return perform({ kind: 'importing', classId }, 'Reading the files', (job) =>
    marked(what, async () => {
      dismissRefused();
      needsSame(job, 'era');
      if (classId) job.needs(() => hasClass(classId));
      const to = classId ? { classId, target: classId === numberClassId ? nextValue.value : classId } : undefined;
      const { sources, refused } = await readFiles(files, to, job.stopped);
      const plan = await planWithinLimits(sources, refused);
      job.stopped.throwIfAborted();
      const step = project.newId();
      if (plan) await carryOut(job, plan, step, what, refused);
      if (refused.length > 0 && job.isWanted())
        lastRefused.value = { files: refused, step, era: project.view.settings.era };
    }),
  );
}
