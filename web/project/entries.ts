// A project as it is stored. Classes and pictures are written once, as they were made. Whatever happens to them later
// is a step, and the project is what the steps in effect make of them. Undo only takes one step out of effect, so it
// cannot disturb a later step or another tab's, and no picture leaves the disk until the bin is emptied.
//
// Users' saved work is made of these, so a field may be added but never changed.
import type { RecipeName } from 'midfea/train';

/** Later ones sort after earlier ones. */
export type Id = string;

/** The class that holds the pictures of a number. It is never stored, and never deleted. */
export const numberClassId = 'number';

export interface Settings {
  task: 'classes' | 'number';
  /** Until it is chosen, the first picture decides. */
  mirror: boolean | undefined;
  recipe: RecipeName;
  /** How readily the model says Unknown, from 0 to 1. */
  sensitivity: number;
  /** The ends of a number's sliders. */
  lowest: number;
  highest: number;
  /** The step that last started over. Jobs and models from before it are not this project's. */
  era: Id;
}

export const defaultSettings: Settings = {
  task: 'classes',
  mirror: undefined,
  recipe: 'default',
  sensitivity: 0.5,
  lowest: 0,
  highest: 100,
  era: '',
};

export interface ClassEntry {
  kind: 'class';
  id: Id;
  /** The step that made it. */
  by?: Id;
  name: string;
}

export interface PictureEntry {
  kind: 'sample';
  id: Id;
  by?: Id;
  classId: Id;
  /** Shared by the pictures of one recording, or by files that were added together. */
  takeId: Id;
  /** Whether it is a frame of a recording, and so nearly the same as the rest of its take. */
  recorded: boolean;
  value?: number | undefined;
  /** The person or place that it shows. */
  group?: string | undefined;
  /** How the project was mirrored when it came. */
  mirror?: boolean;
  /** The digest of the file that it was made from. */
  origin?: string;
  /** As the trainer keeps it: small and unmirrored. */
  file: Blob;
}

/**
 * `unmade` is for what an undone step made. Such a class stays for as long as it holds pictures. `emptied` is for a
 * class that has left the bin: its entry remains, because another tab may still be adding to it.
 */
export type Standing = 'present' | 'unmade' | 'deleted' | 'emptied';

/** A class has a name, a picture has a class, both have a standing, and a take has a value and a group. */
export interface Patch {
  name?: string;
  classId?: Id;
  standing?: Standing;
  value?: number;
  group?: string;
}

export interface Change {
  ids: Id[];
  set: Patch;
}

export interface StepEntry {
  kind: 'step';
  id: Id;
  changes: Change[];
  settings?: Partial<Settings> | undefined;
  undone?: boolean;
}

/** There for as long as an import runs, and so left behind by one that was cut short. */
export interface ImportEntry {
  kind: 'import';
  id: Id;
  tab: string;
  /** What was being imported, in words. */
  what: string;
}

export type Entry = (ClassEntry | PictureEntry | StepEntry | ImportEntry) & { file?: Blob };

export const keyOf = ({ kind, id }: Pick<Entry, 'kind' | 'id'>) => `${kind} ${id}`;
export const idsOf = (things: { id: Id }[]) => things.map(({ id }) => id);
