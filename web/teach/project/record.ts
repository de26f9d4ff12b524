import { camera, closePicture, frame, startCamera } from '../../camera/feed.js';
import { isPassing, pause } from '../../camera/use-frame.js';
import { complain, notify } from '../../ui/notices.js';
import { count } from '../../ui/text.js';
import { perform } from './activity.js';
import { remember } from './edits.js';
import { chosenMirror, findClass, mirror, newId, put, putMirror, store, type Change } from './state.js';
import { makeSample, settle } from './trainer.js';

/** Faster than this, neighbouring frames teach nothing new. */
const frameIntervalMs = 1000 / 15;
export const handsFree = { countdownSeconds: 3, recordingSeconds: 3 };

/** Records one burst into a class until its activity is stopped or, hands-free, until the time is up. */
export async function record(classId: number, mode: 'held' | 'hands-free'): Promise<void> {
  closePicture();
  if (!frame.value) {
    if (camera.value.status !== 'starting') await startCamera();
    const state = camera.value;
    if (state.status === 'failed') complain(`${state.problem.title}. ${state.problem.advice}`);
    else notify('Press again to record, once you see the picture.');
    return;
  }

  await perform({ kind: 'recording', classId, text: 'Recording' }, async (stopped, report) => {
    for (let left = mode === 'held' ? 0 : handsFree.countdownSeconds * 10; left > 0; left--) {
      report(`Recording in ${Math.ceil(left / 10)}`);
      await pause(100);
      stopped.throwIfAborted();
    }
    const end = mode === 'held' ? Infinity : performance.now() + handsFree.recordingSeconds * 1000;
    const burst = newId();
    const inverse: Change[] = [];
    const { name } = findClass(classId) ?? {};
    if (chosenMirror.value === undefined) store.apply([putMirror(mirror.value)]);
    report('Recording');
    try {
      do {
        const target = findClass(classId);
        if (!target || !frame.value?.live || document.hidden) break;
        const interval = pause(frameIntervalMs);
        const sample = await makeSample(frame.value.source, target, burst);
        inverse.push(...store.apply([put(sample)]));
        settle([sample]);
        await interval;
      } while (!stopped.aborted && performance.now() < end);
    } catch (error) {
      if (!isPassing(error)) throw error;
    } finally {
      if (inverse.length > 0) remember(`Recorded ${count(inverse.length, 'picture')} of “${name}”.`, inverse);
    }
  });
}
