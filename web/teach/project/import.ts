import { signal } from '@preact/signals';
import { limits, MidfeaError, type Project, type Skipped } from 'midfea/train';
import type { NamedFile } from '../../ui/files.js';
import { count, messageOf } from '../../ui/text.js';
import { unpack } from '../archive/client.js';
import { perform, type Report } from './activity.js';
import { announce } from './edits.js';
import {
  chosenMirror,
  classes,
  drop,
  findClass,
  newId,
  put,
  putClass,
  putMirror,
  sampleCount,
  starterClasses,
  store,
  type Change,
  type ClassEntry,
  type SampleEntry,
} from './state.js';
import { forEachInFlight, makeSample, settle } from './trainer.js';

/** The files that the last import left out. */
export const skipped = signal<Skipped[]>([]);

const showEveryMs = 250;
const undecodable = 'It is damaged, or this browser cannot open its format. Try JPEG.';
const isArchive = ({ path }: NamedFile) => /^[^/]+\.(zip|tm)$/i.test(path);

/** What the files hold. Everything goes into one class if it is named, except an archive with classes of its own. */
async function read(files: NamedFile[], into: string | undefined, stopped: AbortSignal): Promise<Project[]> {
  const gather = (project: Project): Project =>
    into === undefined
      ? project
      : { ...project, classes: [into], samples: project.samples.map((sample) => ({ ...sample, target: into })) };

  const projects: Project[] = [];
  for (const { file } of files.filter(isArchive)) {
    const project = await unpack(file, stopped);
    projects.push(project.classes.length === 1 ? gather(project) : project);
  }
  const loose = files.filter((file) => !isArchive(file));
  if (loose.length === 0) return projects;
  if (into === undefined && loose.every(({ path }) => !path.includes('/'))) {
    throw new Error('Drop pictures on the class they belong to. A project is a .zip or .tm file, or a folder.');
  }
  if (into === undefined) return [...projects, await unpack(loose, stopped)];
  // Under one folder, so that the package's rules about hidden and stray files apply.
  const project = await unpack(
    loose.map(({ path, file }) => ({ path: `class/${path}`, file })),
    stopped,
  );
  const asGiven = <T extends { path: string }>(item: T) => ({ ...item, path: item.path.replace(/^class\//, '') });
  return [
    ...projects,
    gather({ ...project, samples: project.samples.map(asGiven), skipped: project.skipped.map(asGiven) }),
  ];
}

function refuseUnfit(projects: Project[], newClasses: number): void {
  const samples = projects.flatMap((project) => project.samples);
  if (samples.some(({ target }) => typeof target === 'number')) {
    throw new Error('This project predicts a number, and the studio teaches classes. Train it with “midfea train”.');
  }
  if (sampleCount.value + samples.length > limits.samples || classes.value.length + newClasses > limits.classes) {
    const most = `${count(limits.samples, 'picture')} in ${count(limits.classes, 'class', 'classes')}`;
    throw new Error(`Nothing was added: the studio holds ${most} at most.`);
  }
}

/** Adds the projects' classes, joining those that have the same name. Untouched starter classes make way. */
function classChanges(projects: Project[]): Change[] {
  const names = new Set(projects.flatMap((project) => project.classes));
  const fresh = [...names].filter((name) => !classes.value.some((existing) => existing.name === name));
  refuseUnfit(projects, fresh.length);
  const isUntouched = ({ id, name }: ClassEntry) => findClass(id)?.name === name && !findClass(id)?.samples.length;
  const replaced = starterClasses.filter(
    (starter) => fresh.length > 0 && isUntouched(starter) && !names.has(starter.name),
  );
  return [...replaced.map(drop), ...fresh.map((name) => putClass(newId(), name))];
}

async function addSamples(projects: Project[], inverse: Change[], stopped: AbortSignal, report: Report) {
  const byName = new Map(classes.value.map((entry) => [entry.name, entry]));
  const jobs = projects.flatMap(({ samples }) => {
    // Burst numbers mean something only within their own archive.
    const bursts = new Map(samples.map(({ burst }) => [burst, burst === undefined ? undefined : newId()]));
    return samples.map((sample) => ({ ...sample, burst: bursts.get(sample.burst) }));
  });
  const unreadable: Skipped[] = [];
  let waiting: SampleEntry[] = [];
  let done = 0;
  const show = () => {
    inverse.push(...store.apply(waiting.map(put)));
    settle(waiting);
    waiting = [];
    report(`Adding ${count(jobs.length, 'picture')}`, done / jobs.length);
  };

  const timer = setInterval(show, showEveryMs);
  try {
    await forEachInFlight(jobs, async ({ picture, target, burst, path }) => {
      if (stopped.aborted) return;
      try {
        const sample = await makeSample(picture, byName.get(String(target))!, burst);
        waiting.push(sample);
      } catch (error) {
        if (!(error instanceof MidfeaError) || !['BAD_IMAGE', 'TOO_LARGE'].includes(error.code)) throw error;
        unreadable.push({ path, reason: error.code === 'BAD_IMAGE' ? undecodable : messageOf(error) });
      }
      done++;
    });
  } finally {
    clearInterval(timer);
    show();
    skipped.value = [...projects.flatMap((project) => project.skipped), ...unreadable];
  }
}

/** Adds pictures, folders and archives to the project, as one step to undo. Nothing that is there is replaced. */
export function importFiles(files: NamedFile[], classId?: number): Promise<void> {
  return perform({ kind: 'importing', text: 'Reading the files' }, async (stopped, report) => {
    skipped.value = [];
    await store.loading;
    const projects = await read(files, classId === undefined ? undefined : findClass(classId)?.name, stopped);
    const before = sampleCount.value;
    const inverse = store.apply(classChanges(projects));
    const mirrored = projects.some((project) => project.mirror);
    if (before === 0 && (mirrored || chosenMirror.value === undefined)) store.apply([putMirror(mirrored)]);
    try {
      await addSamples(projects, inverse, stopped, report);
    } finally {
      if (inverse.length > 0) announce(`Added ${count(sampleCount.value - before, 'picture')}.`, inverse);
    }
  });
}
