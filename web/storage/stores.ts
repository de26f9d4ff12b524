// What this site keeps in the browser.
import { computed, signal } from '@preact/signals';
import type { Entry } from '../project/entries.js';
import { Project } from '../project/project.js';
import { upgradeEntry } from '../project/released.js';
import { browserDisk } from './database.js';
import { SavedMap, type Saveable } from './saved-map.js';

const projectStore = new SavedMap<Entry>(browserDisk('project'), upgradeEntry);
const slots = new SavedMap<Saveable>(browserDisk('model'));
const stores = [projectStore, slots];

export const project = new Project(projectStore);

export const opening = Promise.all([project.opening, slots.loading]);
export const isOpen = signal(false);
void opening.then(() => (isOpen.value = true));

export const hasUnsaved = computed(() => stores.some((store) => store.hasUnsaved.value));
export const storageFailure = computed(() => projectStore.failure.value ?? slots.failure.value);
export const saveAll = () => Promise.all(stores.map((store) => store.save()));

addEventListener('beforeunload', (event) => {
  const hasWork = project.view.pictures.size > 0 || project.view.steps.length > 0;
  if (hasUnsaved.value && hasWork) event.preventDefault();
});

/** One saved value outside the project's history. The last tab to set it wins. */
export function savedSlot<T extends object>(key: string) {
  const current = computed(() => slots.entries.value.get(key) as T | undefined);
  return { get: () => current.value, set: (value: T | undefined) => slots.apply([[key, value]]) };
}
