import { signal } from '@preact/signals';
import { database, databaseName, type StoreName } from './database.js';

/** Plain data, with at most one file. */
export interface Saveable {
  file?: Blob;
}

/** New values by key; `undefined` deletes. */
export type Changes<T> = [key: string, value: T | undefined][];

// Files are stored as bytes: a Blob that was read from IndexedDB may die with its row, and undo needs it afterwards.
interface Row {
  fields: object;
  content?: { bytes: ArrayBuffer; type: string };
}

async function toRow({ file, ...fields }: Saveable): Promise<Row> {
  return file ? { fields, content: { bytes: await file.arrayBuffer(), type: file.type } } : { fields };
}

function fromRow({ fields, content }: Row): Saveable {
  return content ? { ...fields, file: new Blob([content.bytes], { type: content.type }) } : fields;
}

/** Few enough rows for a short task. */
const batchSize = 32;
const publishEveryMs = 200;

/**
 * A map that is kept in IndexedDB and shared between tabs. Each key is written on its own, so tabs never overwrite
 * each other's work. What cannot be written stays in memory, and is tried again with the next change.
 */
export class SavedMap<T extends Saveable> {
  readonly entries = signal<ReadonlyMap<string, T>>(new Map());
  readonly loaded = signal(false);
  readonly loading: Promise<void>;
  readonly saving = signal(false);
  /** Why the last attempt to read or write failed. */
  readonly failure = signal<Error>();

  readonly #store: StoreName;
  readonly #otherTabs: BroadcastChannel;
  readonly #unsaved = new Set<string>();
  #queue = Promise.resolve();

  constructor(store: StoreName) {
    this.#store = store;
    this.#otherTabs = new BroadcastChannel(`${databaseName} ${store}`);
    this.#otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => void this.#enqueue(() => this.#read(data));
    addEventListener('beforeunload', (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
    const readAll = async () => this.#read((await (await database()).getAllKeys(store)) as string[]);
    this.loading = this.#enqueue(readAll).then(() => {
      this.loaded.value = true;
    });
  }

  /** Takes effect at once, and returns the changes that would take it back. */
  apply(changes: Changes<T>): Changes<T> {
    const before = this.entries.peek();
    for (const [key] of changes) this.#unsaved.add(key);
    this.#publish(changes);
    this.save();
    return changes.map(([key]) => [key, before.get(key)]);
  }

  save(): void {
    this.saving.value = true;
    const saved = this.#enqueue(() => this.#write());
    void saved.then(() => {
      if (saved === this.#queue || this.#unsaved.size === 0) this.saving.value = false;
    });
  }

  #enqueue(job: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(job).catch((error: unknown) => {
      this.failure.value = error as Error;
    }));
  }

  #publish(changes: Changes<T>): void {
    const entries = new Map(this.entries.peek());
    for (const [key, value] of changes) {
      if (value) entries.set(key, value);
      else entries.delete(key);
    }
    this.entries.value = entries;
  }

  async #read(keys: string[]): Promise<void> {
    let changes: Changes<T> = [];
    let published = performance.now();
    for (let start = 0; start < keys.length; start += batchSize) {
      const { store } = (await database()).transaction(this.#store);
      const read = async (key: string) => {
        const row = (await store.get(key)) as Row | undefined;
        changes.push([key, row && (fromRow(row) as T)]);
      };
      await Promise.all(keys.slice(start, start + batchSize).map(read));
      if (start + batchSize < keys.length && performance.now() - published < publishEveryMs) continue;
      // This tab's unsaved changes are newer than anything on disk.
      this.#publish(changes.filter(([key]) => !this.#unsaved.has(key)));
      changes = [];
      published = performance.now();
    }
  }

  async #write(): Promise<void> {
    while (this.#unsaved.size > 0) {
      const entries = this.entries.peek();
      // Deletions go first and alone, so that they can make room on a full disk.
      const deleted = [...this.#unsaved].filter((key) => !entries.has(key));
      const keys = (deleted.length > 0 ? deleted : [...this.#unsaved]).slice(0, batchSize);
      const rows = await Promise.all(keys.map(async (key) => entries.has(key) && toRow(entries.get(key) as T)));
      const { store, done } = (await database()).transaction(this.#store, 'readwrite');
      const requests = keys.map(async (key, index) => (rows[index] ? store.put(rows[index], key) : store.delete(key)));
      await Promise.all([done, ...requests]).catch((error: unknown) => {
        // The requests of a transaction that ran out of room say only that they were aborted.
        throw store.transaction.error ?? error;
      });
      for (const key of keys) if (this.entries.peek().get(key) === entries.get(key)) this.#unsaved.delete(key);
      this.#otherTabs.postMessage(keys);
      if (this.#unsaved.size === 0) this.failure.value = undefined;
    }
  }
}
