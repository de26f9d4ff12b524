// Reads what version 0.1 stored. Its rows stay as they are on the disk, so opening them needs no room and cannot fail
// half way. It had numbers for ids, and no steps.
import { numberClassId, type ClassEntry, type Entry } from './entries.js';
import { freeName, plainClassName } from './names.js';

type Released =
  | { kind: 'class'; id: number; name: string }
  | { kind: 'sample'; id: number; classId: number; burst?: number; file: Blob }
  | { kind: 'mirror'; id: number; on: boolean };

const isReleased = (entry: Entry | Released): entry is Released => typeof entry.id === 'number';

export function upgradeEntry(entry: Entry | Released): Entry {
  if (!isReleased(entry)) return entry;
  const id = String(entry.id);
  if (entry.kind === 'class') return { ...entry, id };
  if (entry.kind === 'mirror') return { kind: 'step', id, changes: [], settings: { mirror: entry.on } };
  const { classId, burst, file } = entry;
  const takeId = burst === undefined ? `files of ${classId}` : `burst ${burst}`;
  return { kind: 'sample', id, classId: String(classId), takeId, recorded: burst !== undefined, file };
}

/** That version could delete a class and keep its pictures. Each such class is made again, under a name of its own. */
export function missingClasses(entries: Entry[]): ClassEntry[] {
  const classes = entries.filter((entry) => entry.kind === 'class');
  const known = new Set([numberClassId, ...classes.map(({ id }) => id)]);
  const names = new Set(classes.map(({ name }) => name));
  const wanted = new Set(entries.filter((entry) => entry.kind === 'sample').map(({ classId }) => classId));
  return [...wanted]
    .filter((id) => !known.has(id))
    .map((id) => {
      const name = freeName(names, plainClassName, names.size + 1);
      names.add(name);
      return { kind: 'class', id, name };
    });
}
