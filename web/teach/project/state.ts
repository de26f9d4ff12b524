// The studio's classes and samples. This is the one record of them: the trainer and the disk both follow it.
import { computed, effect } from '@preact/signals';
import { camera } from '../../camera/feed.js';
import { SavedMap, type Changes } from '../../storage/saved-map.js';

export interface ClassEntry {
  kind: 'class';
  id: number;
  name: string;
}

export interface SampleEntry {
  kind: 'sample';
  id: number;
  classId: number;
  burst?: number | undefined;
  /** As the trainer keeps it: small and unmirrored. */
  file: Blob;
}

/** Users' saved work is made of these, so a field may be added but never changed. */
export type Entry = (ClassEntry | SampleEntry | { kind: 'mirror'; id: 0; on: boolean }) & { file?: Blob };
export type Change = Changes<Entry>[number];

export interface ProjectClass extends ClassEntry {
  /** Oldest first. */
  samples: SampleEntry[];
}

export const store = new SavedMap<Entry>('project');

const keyOf = ({ kind, id }: Pick<Entry, 'kind' | 'id'>) => `${kind} ${id}`;
export const put = (entry: Entry): Change => [keyOf(entry), entry];
export const drop = (entry: Entry): Change => [keyOf(entry), undefined];
export const putClass = (id: number, name: string) => put({ kind: 'class', id, name });
export const putMirror = (on: boolean) => put({ kind: 'mirror', id: 0, on });

let lastId = 0;

/** Rises with time, which orders the entries, and differs between tabs. */
export function newId(): number {
  return (lastId = Math.max(lastId + 1, Date.now() * 4096 + Math.floor(Math.random() * 4096)));
}

export function findSample(id: number): SampleEntry | undefined {
  return store.entries.value.get(keyOf({ kind: 'sample', id })) as SampleEntry | undefined;
}

export const classes = computed<ProjectClass[]>(() => {
  const byId = new Map<number, ProjectClass>();
  const classOf = (id: number) => {
    // One tab may delete a class while another adds to it. Those samples must not vanish.
    const found = byId.get(id) ?? { kind: 'class', id, name: 'Recovered', samples: [] };
    byId.set(id, found);
    return found;
  };
  for (const entry of store.entries.value.values()) {
    if (entry.kind === 'class') classOf(entry.id).name = entry.name;
    if (entry.kind === 'sample') classOf(entry.classId).samples.push(entry);
  }
  const oldestFirst = (a: { id: number }, b: { id: number }) => a.id - b.id;
  for (const { samples } of byId.values()) samples.sort(oldestFirst);
  return [...byId.values()].sort(oldestFirst);
});

export const findClass = (id: number) => classes.value.find((candidate) => candidate.id === id);

export const sampleCount = computed(() => classes.value.reduce((sum, { samples }) => sum + samples.length, 0));

export const chosenMirror = computed(() => {
  const entry = store.entries.value.get(keyOf({ kind: 'mirror', id: 0 }));
  return entry?.kind === 'mirror' ? entry.on : undefined;
});

/** For the preview, the thumbnails and the model alike. It suits the camera until a sample or the user settles it. */
export const mirror = computed(() => chosenMirror.value ?? (camera.value.status === 'on' && camera.value.facesUser));

/** Changes with anything that would change the model. */
export const fingerprint = computed(() => {
  let hash = Number(mirror.value);
  const mix = (value: number) => (hash = Math.imul(hash ^ value, 0x01000193) + 1);
  for (const { name, samples } of classes.value) {
    for (const letter of name) mix(letter.codePointAt(0) ?? 0);
    for (const { id } of samples) mix(id % 0x7fffffff);
  }
  return hash;
});

/** Their ids are fixed, so that two tabs that both start a project make the same two. */
export const starterClasses = [1, 2].map((id): ClassEntry => ({ kind: 'class', id, name: `Class ${id}` }));

effect(() => {
  const isNew = store.loaded.value && !store.failure.peek() && store.entries.peek().size === 0;
  if (isNew) store.apply(starterClasses.map(put));
});
