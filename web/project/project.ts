import { batch, computed, signal } from '@preact/signals';
import type { SavedMap } from '../storage/saved-map.js';
import {
  keyOf,
  type Change,
  type ClassEntry,
  type Entry,
  type Id,
  type PictureEntry,
  type Settings,
  type StepEntry,
} from './entries.js';
import { plainClassName } from './names.js';
import { missingClasses } from './released.js';
import { viewOf, type View } from './view.js';

export interface Edit {
  /** What it does, as a sentence in the past tense. */
  label: string;
  makes?: (ClassEntry | PictureEntry)[];
  changes?: Change[];
  settings?: Partial<Settings>;
}

interface Remembered {
  id: Id;
  label: string;
}

/** One tab's hold on the project that all tabs share, with the history of that tab's own steps. */
export class Project {
  readonly tab = Math.random().toString(36).slice(2, 10);
  readonly opening: Promise<void>;
  readonly history = signal<{ done: Remembered[]; undone: Remembered[] }>({ done: [], undone: [] });
  /** What this tab did last. */
  readonly news = signal<{ text: string }>();

  readonly #store: SavedMap<Entry>;
  readonly #view = computed(() => viewOf(this.#store.entries.value.values()));
  /** The latest time that any id tells of. */
  readonly #latest = computed(() => {
    let latest = '';
    for (const { id } of this.#store.entries.value.values()) if (id > latest) latest = id;
    return Number(/^t(\d+)/.exec(latest)?.[1] ?? 0);
  });
  #clock = 0;

  constructor(store: SavedMap<Entry>) {
    this.#store = store;
    this.opening = store.loading.then(() => {
      const entries = [...store.entries.value.values()];
      // Fixed ids let two new tabs make the same two classes, but on an unreadable disk they may be in use.
      const idOf = (number: number) => (store.failure.value ? this.newId() : String(number));
      const starters = () => [1, 2].map((n): Entry => ({ kind: 'class', id: idOf(n), name: plainClassName(n) }));
      this.put(entries.length === 0 ? starters() : missingClasses(entries));
    });
  }

  get view(): View {
    return this.#view.value;
  }

  /** Sorts after every id so far, even if the clock has been put back. No other tab makes the same one. */
  newId(): Id {
    this.#clock = Math.max(this.#clock + 1, this.#latest.peek() + 1, Date.now());
    return `t${String(this.#clock).padStart(14, '0')}-${this.tab}`;
  }

  /** Makes one step. Given the id of the latest step, it takes that step's place, as each letter of a name does. */
  edit({ label, makes = [], changes = [], settings }: Edit, id = this.newId()): Id {
    batch(() => {
      this.put([{ kind: 'step', id, changes, settings }]);
      this.extend(id, makes);
      this.history.value = { done: [...this.#doneBut(id), { id, label }], undone: [] };
      this.announce(label);
    });
    return id;
  }

  /** Adds to what a step has made, as a recording does with each frame. */
  extend(step: Id, made: (ClassEntry | PictureEntry)[]): void {
    this.put(made.map((thing) => ({ ...thing, by: step })));
  }

  /** Says what a step came to, once it is whole. */
  relabel(id: Id, label: string): void {
    const { done, undone } = this.history.value;
    this.history.value = { done: done.map((step) => (step.id === id ? { id, label } : step)), undone };
    this.announce(label);
  }

  /** Removes a step that made nothing, as if it had never been. */
  withdraw(id: Id): void {
    batch(() => {
      this.remove([{ kind: 'step', id }]);
      this.history.value = { ...this.history.value, done: this.#doneBut(id) };
      this.news.value = undefined;
    });
  }

  isLatest(id: Id | undefined): id is Id {
    return id !== undefined && this.history.value.done.at(-1)?.id === id;
  }

  isUndone(id: Id): boolean {
    return this.#step(id)?.undone === true;
  }

  undo(): void {
    const { done, undone } = this.history.value;
    const step = done.at(-1);
    if (step) this.#turn(step, true, { done: done.slice(0, -1), undone: [...undone, step] });
  }

  redo(): void {
    const { done, undone } = this.history.value;
    const step = undone.at(-1);
    if (step) this.#turn(step, false, { done: [...done, step], undone: undone.slice(0, -1) });
  }

  announce(text: string): void {
    this.news.value = { text };
  }

  /** Outside the history, like `remove`. */
  put(entries: Entry[]): void {
    if (entries.length > 0) this.#store.apply(entries.map((entry) => [keyOf(entry), entry]));
  }

  remove(entries: Pick<Entry, 'kind' | 'id'>[]): void {
    if (entries.length > 0) this.#store.apply(entries.map((entry) => [keyOf(entry), undefined]));
  }

  #doneBut(id: Id): Remembered[] {
    return this.history.value.done.filter((step) => step.id !== id);
  }

  #step(id: Id): StepEntry | undefined {
    return this.#store.entries.value.get(keyOf({ kind: 'step', id })) as StepEntry | undefined;
  }

  #turn({ id, label }: Remembered, undone: boolean, history: typeof this.history.value): void {
    const step = this.#step(id);
    batch(() => {
      if (step) this.put([{ ...step, undone }]);
      this.history.value = history;
      this.announce(`${undone ? 'Undone' : 'Redone'}: ${label}`);
    });
  }
}
