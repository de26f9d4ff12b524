import { signal } from '@preact/signals';
import { openDB, type IDBPDatabase } from 'idb';
import type { Disk, Saveable } from './saved-map.js';

const storeNames = ['project', 'model'] as const;

/** Copies of the site at other paths of this origin keep work of their own. */
const databaseName = `midfea ${new URL('.', location.href).pathname}`;
/** Version 1 had the same stores. Its tabs take no notice of steps, so they must not open what has some. */
const version = 2;

/** Set while a tab of an earlier version holds the database. */
export const heldByOlderTab = signal(false);

const losses = new EventTarget();
let opened: Promise<IDBPDatabase> | undefined;

function lose(): void {
  opened = undefined;
  losses.dispatchEvent(new Event('lost'));
}

async function database(): Promise<IDBPDatabase> {
  opened ??= openDB(databaseName, version, {
    upgrade(created, oldVersion) {
      if (oldVersion === 0) for (const name of storeNames) created.createObjectStore(name);
    },
    blocked: () => (heldByOlderTab.value = true),
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      lose();
    },
    terminated: lose,
  }).finally(() => (heldByOlderTab.value = false));
  try {
    return await opened;
  } catch (error) {
    opened = undefined;
    throw error;
  }
}

// Files are stored as bytes: a Blob that was read from IndexedDB may die with its row, and a rescue needs it afterwards.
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

/** One store of the browser's database, which all the site's tabs share. */
export function browserDisk<T extends Saveable>(name: (typeof storeNames)[number]): Disk<T> {
  const otherTabs = new BroadcastChannel(`${databaseName} ${name} ${version}`);
  return {
    keys: async () => (await (await database()).getAllKeys(name)) as string[],

    async read(keys) {
      const { store } = (await database()).transaction(name);
      const rows = await Promise.all(keys.map((key) => store.get(key) as Promise<Row | undefined>));
      return rows.map((row) => row && (fromRow(row) as T));
    },

    async write(changes) {
      const rows = await Promise.all(
        changes.map(async ([key, value]) => [key, value && (await toRow(value))] as const),
      );
      const { store, done } = (await database()).transaction(name, 'readwrite');
      const requests = rows.map(async ([key, row]) => (row ? store.put(row, key) : store.delete(key)));
      await Promise.all([done, ...requests]).catch((error: unknown) => {
        // The requests of a transaction that ran out of room say only that they were aborted.
        throw store.transaction.error ?? error;
      });
      otherTabs.postMessage(changes.map(([key]) => key));
    },

    watch({ changed, lost }) {
      otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => changed(data);
      losses.addEventListener('lost', lost);
    },
  };
}
