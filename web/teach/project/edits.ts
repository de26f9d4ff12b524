import { computed, signal } from '@preact/signals';
import { limits } from 'midfea/train';
import { keepTaught, taught } from '../../models/taught.js';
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

interface Step {
  done: string;
  takeBack: () => void;
}

const longestHistory = 50;
const history = signal<Step[]>([]);
export const lastDone = computed(() => history.value.at(-1)?.done);

/** `restore` takes back whatever was done outside the project. */
export function remember(done: string, inverse: Change[], restore?: () => void): Step {
  const takeBack = () => {
    store.apply(inverse.toReversed());
    restore?.();
  };
  const step = { done, takeBack };
  history.value = [...history.value, step].slice(-longestHistory);
  return step;
}

export function undo(step = history.value.at(-1)): void {
  if (!step) return;
  history.value = history.value.filter((other) => other !== step);
  step.takeBack();
  notify(`Undone: ${step.done}`);
}

/** Says what was done, and offers to take it back. */
export function announce(done: string, inverse: Change[], restore?: () => void): void {
  const step = remember(done, inverse, restore);
  notify(done, { label: 'Undo', run: () => undo(step) });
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
  const inverse = store.apply([...everything.map(drop), ...starterClasses.map(put)]);
  const model = taught.value;
  keepTaught(undefined);
  announce('Cleared the project.', inverse, () => keepTaught(model));
}
