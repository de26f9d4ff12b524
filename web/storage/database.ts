import { openDB, type IDBPDatabase } from 'idb';

export type StoreName = 'project' | 'model';

/** Copies of the site at other paths of this origin keep work of their own. */
export const databaseName = `midfea ${new URL('.', location.href).pathname}`;

let opened: Promise<IDBPDatabase> | undefined;

export async function database(): Promise<IDBPDatabase> {
  const forget = () => (opened = undefined);
  opened ??= openDB(databaseName, 1, {
    upgrade(created) {
      created.createObjectStore('project' satisfies StoreName);
      created.createObjectStore('model' satisfies StoreName);
    },
    terminated: forget,
  });
  try {
    return await opened;
  } catch (error) {
    forget();
    throw error;
  }
}
