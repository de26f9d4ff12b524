// Finds the imports whose tab closed before they had finished.
import { computed, effect, signal } from '@preact/signals';
import type { ImportEntry } from '../../project/entries.js';
import { project, saveAll } from '../../storage/stores.js';

const lockOf = (tab: string) => `midfea tab ${tab}`;
const closedTabs = signal<string[]>([]);
const watched = new Set([project.tab]);
let holdingLock: Promise<void> | undefined;

// An importing tab holds a lock until it closes. An insecure page has no locks, and takes any other tab for closed.
effect(() => {
  for (const { tab } of project.view.imports.filter((entry) => !watched.has(entry.tab))) {
    watched.add(tab);
    const closed = () => (closedTabs.value = [...closedTabs.peek(), tab]);
    if (isSecureContext) void navigator.locks.request(lockOf(tab), { mode: 'shared' }, closed);
    else closed();
  }
});

export const cutShort = computed(() => {
  const { imports, settings } = project.view;
  return imports.filter(({ id, tab }) => id > settings.era && closedTabs.value.includes(tab));
});

/** Leaves a mark in the project until `work` has ended and its pictures are on the disk. */
export async function marked(what: string, work: () => Promise<void>): Promise<void> {
  if (isSecureContext) {
    await (holdingLock ??= new Promise((held) => {
      void navigator.locks.request(lockOf(project.tab), () => new Promise(() => held()));
    }));
  }
  const mark: ImportEntry = { kind: 'import', id: project.newId(), tab: project.tab, what };
  project.put([mark]);
  project.remove(cutShort.value.filter((earlier) => earlier.what === what));
  try {
    await work();
  } finally {
    await saveAll();
    project.remove([mark]);
  }
}
