import { computed, signal } from '@preact/signals';
import { limits } from 'midfea/train';
import { complain, notify } from '../../ui/notices.js';
import { count } from '../../ui/text.js';
import {
  classes,
  drop,
  newId,
  put,
  putClass,
  putMirror,
  starterClasses,
  store,
  type Change,
  type ProjectClass,
  type SampleEntry,
} from './state.js';

const longestHistory = 50;
const history = signal<{ done: string; inverse: Change[] }[]>([]);
export const lastDone = computed(() => history.value.at(-1)?.done);

export function remember(done: string, inverse: Change[]): void {
  history.value = [...history.value, { done, inverse }].slice(-longestHistory);
}

export function undo(): void {
  const last = history.value.at(-1);
  if (!last) return;
  history.value = history.value.slice(0, -1);
  store.apply(last.inverse.toReversed());
  notify(`Undone: ${last.done}`);
}

/** Says what was done, and offers to take it back. */
export function announce(done: string, inverse: Change[]): void {
  remember(done, inverse);
  notify(done, { label: 'Undo', run: undo });
}

const edit = (done: string, changes: Change[]) => announce(done, store.apply(changes));

export function addClass(): number | undefined {
  if (classes.value.length >= limits.classes) {
    complain(`A project can have ${count(limits.classes, 'class', 'classes')} at most.`);
    return undefined;
  }
  const names = new Set(classes.value.map(({ name }) => name));
  let number = names.size + 1;
  while (names.has(`Class ${number}`)) number++;
  const id = newId();
  store.apply([putClass(id, `Class ${number}`)]);
  return id;
}

/** Gives the reason if the name will not do. */
export function renameClass(id: number, typed: string): string | undefined {
  const name = typed.trim().normalize();
  if (!name) return 'A class needs a name.';
  if (classes.value.some((other) => other.id !== id && other.name === name)) return 'Another class has this name.';
  store.apply([putClass(id, name)]);
  return undefined;
}

export function deleteClass(doomed: ProjectClass): void {
  const contents = doomed.samples.length > 0 ? ` and its ${count(doomed.samples.length, 'picture')}` : '';
  edit(`Deleted “${doomed.name}”${contents}.`, [...doomed.samples.map(drop), drop(doomed)]);
}

export function deleteSamples(samples: SampleEntry[]): void {
  edit(`Deleted ${count(samples.length, 'picture')}.`, samples.map(drop));
}

export function moveSample(sample: SampleEntry, to: ProjectClass): void {
  edit(`Moved a picture to “${to.name}”.`, [put({ ...sample, classId: to.id })]);
}

export function setMirror(on: boolean): void {
  store.apply([putMirror(on)]);
}

export function startOver(): void {
  const everything = [...store.entries.value.values()].reverse();
  edit('Cleared the project.', [...everything.map(drop), ...starterClasses.map(put)]);
}
