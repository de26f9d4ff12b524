import { batch, signal } from '@preact/signals';

/** Plain data, with at most one file. */
export interface Saveable {
  file?: Blob;
}

/** New values by key; `undefined` deletes. */
export type Changes<T> = [key: string, value: T | undefined][];

export interface Disk<T> {
  keys(): Promise<string[]>;
  read(keys: string[]): Promise<(T | undefined)[]>;
  /** All or nothing. */
  write(changes: Changes<T>): Promise<void>;
  /** `changed` tells of other tabs' writes, and `lost` that the disk may no longer hold anything. */
  watch(listeners: { changed: (keys: string[]) => void; lost: () => void }): void;
}

export type StorageFailure = 'unreadable' | 'full' | 'refused' | 'lost';

/** Few enough rows for a short task. */
const batchSize = 32;

/**
 * A map that is kept on a disk and shared between tabs. Each key is written on its own, so tabs never overwrite each
 * other's work. What cannot be written stays in memory, and is tried again with the next change.
 */
export class SavedMap<T extends Saveable> {
  readonly entries = signal<ReadonlyMap<string, T>>(new Map());
  /** Resolves once `entries` holds all that could be read. */
  readonly loading: Promise<void>;
  readonly hasUnsaved = signal(false);
  readonly failure = signal<StorageFailure>();

  readonly #disk: Disk<T>;
  readonly #unsaved = new Set<string>();
  #queue = Promise.resolve();

  /** `upgrade` turns what an earlier version stored into today's form, as it is read. */
  constructor(disk: Disk<T>, upgrade = (stored: T) => stored) {
    this.#disk = disk;
    const read = (keys: string[]) => this.#read(keys, upgrade);
    disk.watch({
      changed: (keys) => void this.#enqueue(() => read(keys), 'unreadable'),
      lost: () => {
        this.#markUnsaved(this.entries.peek().keys());
        if (this.#unsaved.size > 0) this.#setFailure('lost');
      },
    });
    this.loading = this.#enqueue(async () => read(await disk.keys()), 'unreadable');
  }

  /** Takes effect at once, and is saved soon after. */
  apply(changes: Changes<T>): void {
    batch(() => {
      this.#markUnsaved(changes.map(([key]) => key));
      this.#publish(changes);
    });
    void this.save();
  }

  /** Resolves when everything so far has been written, or has failed to be. */
  save(): Promise<void> {
    return this.#enqueue(() => this.#write(), 'refused');
  }

  #enqueue(job: () => Promise<void>, failure: StorageFailure): Promise<void> {
    return (this.#queue = this.#queue.then(job).catch((error: Error) => {
      this.#setFailure(error.name === 'QuotaExceededError' ? 'full' : failure);
    }));
  }

  #setFailure(failure: StorageFailure | undefined): void {
    // No later write brings back what could not be read.
    if (this.failure.peek() !== 'unreadable') this.failure.value = failure;
  }

  #markUnsaved(keys: Iterable<string>): void {
    for (const key of keys) this.#unsaved.add(key);
    this.hasUnsaved.value = this.#unsaved.size > 0;
  }

  #publish(changes: Changes<T>): void {
    const entries = new Map(this.entries.peek());
    for (const [key, value] of changes) {
      if (value) entries.set(key, value);
      else entries.delete(key);
    }
    this.entries.value = entries;
  }

  async #read(keys: string[], upgrade: (stored: T) => T): Promise<void> {
    const changes: Changes<T> = [];
    for (let start = 0; start < keys.length; start += batchSize) {
      const values = await this.#disk.read(keys.slice(start, start + batchSize));
      values.forEach((value, index) => changes.push([keys[start + index]!, value && upgrade(value)]));
    }
    // This tab's unsaved changes are newer than anything on disk.
    this.#publish(changes.filter(([key]) => !this.#unsaved.has(key)));
  }

  async #write(): Promise<void> {
    while (this.#unsaved.size > 0) {
      const entries = this.entries.peek();
      // Deletions go first and alone, so that they can make room on a full disk.
      const deleted = [...this.#unsaved].filter((key) => !entries.has(key));
      const keys = (deleted.length > 0 ? deleted : [...this.#unsaved]).slice(0, batchSize);
      await this.#disk.write(keys.map((key) => [key, entries.get(key)]));
      for (const key of keys) if (this.entries.peek().get(key) === entries.get(key)) this.#unsaved.delete(key);
    }
    this.hasUnsaved.value = false;
    this.#setFailure(undefined);
  }
}
