import { readdirSync } from 'node:fs';
import { shared } from '../common/paths.ts';
import { listPictures, type Split } from '../common/pictures.ts';

export interface Task extends Split {
  name: string;
}

/** What `midfea train` uses unless told otherwise. */
export const SEED = 0;

export function task(name: string): Task {
  const part = (folder: string) => listPictures(shared('data', 'teach', name, folder));
  return { name, train: part('train'), test: part('test') };
}

/** Every folder of data/teach, so that a task added there is measured too. */
export function allTasks(): Task[] {
  return readdirSync(shared('data', 'teach'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => task(entry.name));
}
