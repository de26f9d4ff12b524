// Works out the project from its entries.
import {
  defaultSettings,
  numberClassId,
  type ClassEntry,
  type Entry,
  type Id,
  type ImportEntry,
  type Patch,
  type PictureEntry,
  type Settings,
  type Standing,
  type StepEntry,
} from './entries.js';
import { freeName, isPlainClassName } from './names.js';

/** As the steps have left it. */
export type Picture = PictureEntry;

/** Those pictures of a take that are in one class. There is at least one. */
export interface Take extends Pick<Picture, 'id' | 'recorded' | 'value' | 'group'> {
  pictures: Picture[];
}

export interface ProjectClass {
  id: Id;
  name: string;
  pictures: Picture[];
}

/** A whole class, or some pictures of one take. */
export interface BinItem extends ProjectClass {
  classId: Id;
  isClass: boolean;
}

/** Every list is oldest first. */
export interface View {
  settings: Settings;
  /** No two have the same name. */
  classes: ProjectClass[];
  numbers: ProjectClass;
  /** What the chosen task teaches: `classes`, or `numbers` alone. The other's pictures are kept meanwhile. */
  taught: ProjectClass[];
  /** The pictures of `taught`. */
  pictures: ReadonlyMap<Id, Picture>;
  mirror: boolean | undefined;
  bin: BinItem[];
  imports: ImportEntry[];
  steps: StepEntry[];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return groups;
}

export function takesOf(pictures: Picture[]): Take[] {
  return Array.from(
    groupBy(pictures, ({ takeId }) => takeId),
    ([id, members]) => {
      const { recorded, value, group } = members[0]!;
      return { id, recorded, value, group, pictures: members };
    },
  );
}

/** Pictures with the same answer here are tested together, by a model that has seen none of them. */
export const burstOf = ({ group, recorded, takeId }: Pick<Picture, 'group' | 'recorded' | 'takeId'>) =>
  group ? `group ${group}` : recorded ? takeId : undefined;

function replay(steps: StepEntry[]) {
  const settings = { ...defaultSettings };
  const patches = new Map<Id, Patch>();
  for (const step of steps.filter(({ undone }) => !undone)) {
    Object.assign(settings, step.settings);
    for (const { ids, set } of step.changes) for (const id of ids) patches.set(id, { ...patches.get(id), ...set });
  }
  const undone = new Set<Id | undefined>(steps.filter((step) => step.undone).map(({ id }) => id));
  function patched<Thing extends ClassEntry | PictureEntry>(thing: Thing): Thing & Patch {
    const own = patches.get(thing.id);
    const ofTake = thing.kind === 'sample' ? patches.get(thing.takeId) : undefined;
    // What a later step has changed outlives the undoing of the step that made it.
    if (own ?? ofTake) return { ...thing, ...ofTake, ...own };
    return undone.has(thing.by) ? { ...thing, standing: 'unmade' } : thing;
  }
  return { settings, patched };
}

const standingOf = ({ standing }: Patch): Standing => standing ?? 'present';

/** Two tabs, or an undo, can bring the same name twice. The later class gives way. */
function withDistinctNames(classes: ProjectClass[]): ProjectClass[] {
  const taken = new Set(classes.map(({ name }) => name));
  const seen = new Set<string>();
  return classes.map((each) => {
    const name = seen.has(each.name) ? freeName(taken, (number) => `${each.name} (${number})`, 2) : each.name;
    seen.add(name);
    taken.add(name);
    return { ...each, name };
  });
}

export function viewOf(entries: Iterable<Entry>): View {
  const byKind = groupBy(entries, ({ kind }) => kind);
  const all = <Kind extends Entry['kind']>(kind: Kind) =>
    (byKind.get(kind) ?? []).sort((a, b) => (a.id < b.id ? -1 : 1)) as Extract<Entry, { kind: Kind }>[];
  const steps = all('step');
  const { settings, patched } = replay(steps);
  const byClass = groupBy(all('sample').map(patched), ({ classId }) => classId);
  const numberClass: ClassEntry = { kind: 'class', id: numberClassId, name: 'The number' };

  const present: ProjectClass[] = [];
  const bin: BinItem[] = [];
  for (const { id, name, standing = 'present' } of [numberClass, ...all('class')].map(patched)) {
    const held = byClass.get(id) ?? [];
    const isPresent =
      standing === 'present' || (standing === 'unmade' && held.some((p) => standingOf(p) === 'present'));
    // The pictures that are wherever their class is. The others went to the bin on their own.
    const withClass = !isPresent && standing === 'unmade' ? 'unmade' : 'present';
    const pictures = held.filter((picture) => standingOf(picture) === withClass);
    if (isPresent) present.push({ id, name, pictures });
    else if (pictures.length > 0 || (standing !== 'emptied' && !isPlainClassName(name)))
      bin.push({ id, classId: id, isClass: true, name, pictures });
    for (const take of takesOf(held.filter((picture) => standingOf(picture) !== withClass)))
      bin.push({ id: `${id} ${take.id}`, classId: id, isClass: false, name, pictures: take.pictures });
  }

  const numbers = present.shift()!;
  const classes = withDistinctNames(present);
  const taught = settings.task === 'number' ? [numbers] : classes;
  const pictures = taught.flatMap((each) => each.pictures);
  return {
    settings,
    classes,
    numbers,
    taught,
    pictures: new Map(pictures.map((picture) => [picture.id, picture])),
    mirror: settings.mirror ?? (pictures[0] && pictures[0].mirror === true),
    bin,
    imports: all('import'),
    steps,
  };
}
