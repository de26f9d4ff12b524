// Decides what an import adds, and where.
import type { Project as Archive, ProjectSample } from 'midfea/train';
import { digestOf } from './digest.js';
import { idsOf, numberClassId, type ClassEntry, type Id, type PictureEntry, type Settings } from './entries.js';
import { freeName, isPlainClassName } from './names.js';
import type { Edit, Project } from './project.js';
import { groupBy, type Picture } from './view.js';

export interface Incoming extends Omit<Archive, 'samples'> {
  /** Of the file or folder. */
  name: string;
  isArchive: boolean;
  samples: (ProjectSample & { origin: string })[];
  /** Set if all its pictures are for one class that exists. Their targets then count only if they are numbers. */
  into?: Id | undefined;
}

/** A picture, but for the file that the trainer will make of `source`. */
export type Planned = Omit<PictureEntry, 'file'> & { path: string; source: Blob };

export interface Plan extends Required<Omit<Edit, 'label'>> {
  makes: ClassEntry[];
  pictures: Planned[];
  /** How many pictures the project has already. */
  repeats: number;
}

export const taskOf = ({ samples }: Incoming): Settings['task'] =>
  typeof samples[0]?.target === 'number' ? 'number' : 'classes';

/** The project's pictures by the files that would give them again: the original, and the one in a download. */
export async function picturesByOrigin(project: Project, sources: Incoming[]): Promise<Map<string, Picture[]>> {
  const { classes, numbers } = project.view;
  const sizes = new Set(sources.flatMap(({ samples }) => samples.map(({ picture }) => picture.size)));
  const known: [string | undefined, Picture][] = [];
  for (const picture of [numbers, ...classes].flatMap(({ pictures }) => pictures)) {
    const kept = sizes.has(picture.file.size) ? await digestOf(picture.file) : undefined;
    for (const origin of new Set([picture.origin, kept])) known.push([origin, picture]);
  }
  const groups = groupBy(known, ([origin]) => origin ?? '');
  return new Map(Array.from(groups, ([origin, pairs]) => [origin, pairs.map(([, picture]) => picture)]));
}

function remembering<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** The sources must all be of one task. Classes join those of the same name, and nothing that is there is replaced. */
export function planImport(project: Project, sources: Incoming[], byOrigin: Map<string, Picture[]>): Plan {
  const { classes, numbers, settings } = project.view;
  const task = taskOf(sources[0]!);
  const present = (task === 'number' ? [numbers] : classes).flatMap(({ pictures }) => pictures);
  // Empty classes that nobody has named make way, even for their namesakes, so that an archive keeps its order.
  const bringsClasses = sources.some((source) => !source.into && source.classes.length > 0);
  const isSpare = ({ id, name, pictures }: (typeof classes)[number]) =>
    bringsClasses && pictures.length === 0 && isPlainClassName(name) && !sources.some(({ into }) => into === id);
  const classIds = new Map(classes.filter((each) => !isSpare(each)).map(({ name, id }) => [name, id]));
  const groupNames = new Set(present.map(({ group }) => group));
  const unclaimed = new Set(idsOf(present));

  const plan: Plan = {
    makes: [],
    changes: [{ ids: idsOf(classes.filter(isSpare)), set: { standing: 'unmade' } }],
    settings: task === settings.task ? {} : { task },
    pictures: [],
    repeats: 0,
  };
  // An empty project takes on the settings of what is opened in it.
  const opened = present.length === 0 ? sources.filter(({ into }) => !into) : [];
  const archive = opened.find(({ isArchive, mirror }) => isArchive || mirror);
  if (archive) plan.settings.mirror = archive.mirror;
  for (const { recipe } of opened) if (recipe !== 'default') plan.settings.recipe = recipe;
  const mirror = archive?.mirror ?? project.view.mirror ?? sources.some((source) => source.mirror);

  for (const { samples, into, classes: names } of sources) {
    // Burst numbers mean something only within their own archive.
    const takeKey = ({ target, burst }: ProjectSample) => JSON.stringify([target, burst]);
    const takeIds = new Map<string, Id>();
    const groups = new Map<number | undefined, string | undefined>();
    // What is missing joins the class, take and group of what came before it, whatever they are called by now.
    const missing = samples.filter((sample) => {
      const isTwin = ({ id, classId }: Picture) => unclaimed.has(id) && (!into || classId === into);
      const twin = byOrigin.get(sample.origin)?.find(isTwin);
      if (!twin) return true;
      unclaimed.delete(twin.id);
      if (!into) remembering(classIds, String(sample.target), () => twin.classId);
      takeIds.set(takeKey(sample), twin.takeId);
      if (sample.burst !== undefined) groups.set(sample.burst, twin.group);
      return false;
    });
    plan.repeats += samples.length - missing.length;

    for (const name of into ? [] : names.filter((each) => !classIds.has(each))) {
      plan.makes.push({ kind: 'class', id: project.newId(), name });
      classIds.set(name, plan.makes.at(-1)!.id);
    }
    // A burst with several targets is one person or place.
    for (const [burst, members] of groupBy(samples, (sample) => sample.burst)) {
      if (burst === undefined || members.every(({ target }) => target === members[0]!.target)) continue;
      groupNames.add(remembering(groups, burst, () => freeName(groupNames, (number) => `Group ${number}`)));
    }
    for (const sample of missing) {
      const { target, burst, origin, path, picture } = sample;
      plan.pictures.push({
        kind: 'sample',
        id: project.newId(),
        classId: into ?? (typeof target === 'number' ? numberClassId : classIds.get(target)!),
        takeId: remembering(takeIds, takeKey(sample), () => project.newId()),
        recorded: burst !== undefined,
        value: typeof target === 'number' ? target : undefined,
        group: groups.get(burst),
        mirror,
        origin,
        path,
        source: picture,
      });
    }
  }

  const values = plan.pictures.flatMap(({ value }) => value ?? []);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  if (present.length === 0 && lowest < highest) Object.assign(plan.settings, { lowest, highest });
  return plan;
}
