import { batch } from '@preact/signals';
import { count } from '../ui/text.js';
import { idsOf, numberClassId, type Change } from './entries.js';
import type { Project } from './project.js';
import type { BinItem } from './view.js';

/** Brings back these pictures and no others, with their class if that has gone too. */
export function restore(project: Project, item: BinItem): void {
  const { bin, classes, settings } = project.view;
  const task = item.classId === numberClassId ? 'number' : 'classes';
  const changes: Change[] = [{ ids: idsOf(item.pictures), set: { standing: 'present' } }];
  if (task === 'classes' && !classes.some(({ id }) => id === item.classId)) {
    const staying = item.isClass ? [] : (bin.find(({ id }) => id === item.classId)?.pictures ?? []);
    changes.push(
      { ids: [item.classId], set: { standing: 'present' } },
      { ids: idsOf(staying), set: { standing: 'deleted' } },
    );
  }
  project.edit({
    label: `Restored ${item.isClass ? '' : `${count(item.pictures.length, 'picture')} of `}“${item.name}”.`,
    changes,
    settings: task === settings.task ? {} : { task },
  });
}

/** The only way that a picture leaves the disk. It cannot be undone, so this tab's history ends here. */
export function emptyBin(project: Project): void {
  const { bin, steps, classes, numbers } = project.view;
  const pictures = bin.flatMap((item) => item.pictures);
  const gone = new Set(pictures.flatMap(({ id, takeId }) => [id, takeId]));
  for (const kept of [numbers, ...classes]) for (const { takeId } of kept.pictures) gone.delete(takeId);
  // With them go the steps that tell of nothing else, and may name a person.
  const spent = steps.filter(({ changes, settings = {} }) => {
    const changed = changes.flatMap(({ ids }) => ids);
    return changed.length > 0 && changed.every((id) => gone.has(id)) && Object.keys(settings).length === 0;
  });
  batch(() => {
    project.remove([...pictures, ...spent]);
    project.edit({
      label: 'Emptied the bin.',
      changes: [{ ids: idsOf(bin.filter(({ isClass }) => isClass)), set: { standing: 'emptied' } }],
    });
    project.history.value = { done: [], undone: [] };
  });
}
