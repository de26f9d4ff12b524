import type { Disk } from '../../web/storage/saved-map.js';

/** A disk that several tabs share, whose news reaches the others only when the test says so. */
export class MemoryDisk<T> {
  isFull = false;
  readonly #rows = new Map<string, T>();
  readonly #listeners = new Map<string, (keys: string[]) => void>();
  readonly #news: (() => void)[] = [];

  /** Takes the place of any earlier tab of this name, as a reload does. */
  connect(tab: string): Disk<T> {
    return {
      keys: () => Promise.resolve([...this.#rows.keys()].sort()),
      read: (keys) => Promise.resolve(keys.map((key) => this.#rows.get(key))),
      write: (changes) => {
        if (this.isFull) return Promise.reject(new DOMException('', 'QuotaExceededError'));
        for (const [key, value] of changes) {
          if (value) this.#rows.set(key, { ...value });
          else this.#rows.delete(key);
        }
        const keys = changes.map(([key]) => key);
        for (const [other, changed] of this.#listeners) if (other !== tab) this.#news.push(() => changed(keys));
        return Promise.resolve();
      },
      watch: ({ changed }) => void this.#listeners.set(tab, changed),
    };
  }

  spreadNews(): void {
    for (const tell of this.#news.splice(0)) tell();
  }
}
