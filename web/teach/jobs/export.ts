import { computed } from '@preact/signals';
import { fingerprint } from '../../models/taught.js';
import { burstOf } from '../../project/view.js';
import { isPersistent } from '../../storage/persistence.js';
import { project, savedSlot } from '../../storage/stores.js';
import { download } from '../../ui/files.js';
import { pack } from '../archive/client.js';
import { busyWith, perform } from './activity.js';
import { mirror } from './mirror.js';

const lastDownload = savedSlot<{ fingerprint: string }>('download');

/** Whether the only copy of some work is in storage that the browser feels free to clear. */
export const isAtRisk = computed(() => {
  if (isPersistent.value || project.view.pictures.size === 0) return false;
  const downloaded = lastDownload.get();
  return !downloaded || downloaded.fingerprint !== fingerprint.value;
});

export const canDownload = computed(() => project.view.pictures.size > 0 && !busyWith.value);

export function downloadProject(): Promise<void> {
  return perform({ kind: 'exporting' }, 'Packing the project', async ({ stopped }) => {
    const { taught, classes, settings } = project.view;
    const packed = { fingerprint: fingerprint.value };
    // The studio's own ids would tell when each recording was made.
    const bursts = new Map<string, number>();
    const renumber = (burst: string | undefined) =>
      burst === undefined ? undefined : (bursts.get(burst) ?? bursts.set(burst, bursts.size).size - 1);
    const archive = await pack(
      {
        classes: settings.task === 'number' ? [] : classes.map(({ name }) => name),
        samples: taught.flatMap(({ name, pictures }) =>
          pictures.map((each) => ({ target: each.value ?? name, picture: each.file, burst: renumber(burstOf(each)) })),
        ),
        recipe: settings.recipe,
        mirror: mirror.value,
      },
      stopped,
    );
    download(archive, 'midfea-project.zip');
    lastDownload.set(packed);
  });
}
