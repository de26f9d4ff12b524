import { download } from '../../ui/files.js';
import { pack } from '../archive/client.js';
import { perform } from './activity.js';
import { classes, mirror } from './state.js';

export function downloadProject(): Promise<void> {
  return perform({ kind: 'exporting', text: 'Packing the project' }, async (stopped) => {
    // The studio's own burst numbers would tell when each recording was made.
    const bursts = new Map<number, number>();
    const renumber = (burst: number) => bursts.get(burst) ?? bursts.set(burst, bursts.size).size - 1;
    const archive = await pack(
      {
        classes: classes.value.map(({ name }) => name),
        samples: classes.value.flatMap(({ name, samples }) =>
          samples.map(({ file, burst }) => ({ target: name, picture: file, burst: burst && renumber(burst) })),
        ),
        mirror: mirror.value,
      },
      stopped,
    );
    download(archive, 'midfea-project.zip');
  });
}
