import { signal } from '@preact/signals';
import { limits } from 'midfea/train';
import { camera, closePicture, frame, nextFrame, startCamera } from '../../camera/feed.js';
import { problems, type CameraProblem } from '../../camera/problems.js';
import { isPassing, pause } from '../../camera/use-frame.js';
import { digestOf } from '../../project/digest.js';
import { numberClassId, type Id } from '../../project/entries.js';
import { project } from '../../storage/stores.js';
import { count, decimal } from '../../ui/text.js';
import { hasClass, needsSame, perform, reportSetback, type Job, type Place } from './activity.js';
import { mirror } from './mirror.js';
import { trainerLink } from './trainer.js';

/** Faster than this, neighbouring frames teach nothing new. */
const frameIntervalMs = 1000 / 15;
/** A real camera's noise makes every frame differ, so this many alike mean that it is covered or stuck. */
const suspiciouslyAlike = 5;
export const handsFree = { countdownSeconds: 3, recordingSeconds: 3 };

/** The number that the next pictures are given, when the project teaches one. */
export const nextValue = signal(0);

const inWords = ({ title, advice }: CameraProblem) => `${title}. ${advice}`;

async function countDown({ report, stopped }: Job): Promise<void> {
  for (let left = handsFree.countdownSeconds * 10; left > 0; left--) {
    report(`Recording in ${Math.ceil(left / 10)}`);
    await pause(100);
    stopped.throwIfAborted();
  }
}

async function recordTake(job: Job, classId: Id, seconds: number): Promise<void> {
  const link = await trainerLink();
  if (!job.isWanted()) return;
  const { name } = project.view.taught.find(({ id }) => id === classId)!;
  const value = classId === numberClassId ? nextValue.value : undefined;
  const take = {
    kind: 'sample',
    classId,
    takeId: project.newId(),
    recorded: true,
    value,
    mirror: mirror.value,
  } as const;
  const step = project.newId();
  const digests: string[] = [];
  const label = () =>
    `Recorded ${count(digests.length, 'picture')} of ${value === undefined ? `“${name}”` : decimal(value)}.`;
  job.needs(() => !project.isUndone(step));
  job.report('Recording');

  const end = performance.now() + seconds * 1000;
  try {
    do {
      const interval = pause(frameIntervalMs);
      const moved = await nextFrame();
      if (!frame.value?.live || document.hidden) break;
      if (!moved) throw new Error(inWords(problems.frozen));
      if (project.view.pictures.size >= limits.samples)
        throw new Error(`A project holds ${count(limits.samples, 'picture')} at most.`);
      const picture = await link.capture(frame.value.source, { ...take, id: project.newId() }, name);
      const origin = await digestOf(picture.file);
      if (!job.isWanted()) return;
      if (digests.push(origin) === 1) project.edit({ label: `Recording “${name}”.` }, step);
      project.extend(step, [{ ...picture, origin }]);
      await interval;
    } while (!job.stopped.aborted && performance.now() < end);
  } catch (error) {
    if (!isPassing(error)) throw error;
  } finally {
    if (digests.length > 0 && job.isWanted()) project.relabel(step, label());
  }
  if (digests.length >= suspiciouslyAlike && new Set(digests).size === 1) {
    const text = 'Every picture of that recording is the same. The camera may be frozen or covered.';
    reportSetback({ kind: 'recording', classId }, { text });
  }
}

/** Records one take into a class until it is stopped or, unless held, the time is up. Hands-free counts down first. */
export async function record(classId: Id, mode: 'held' | 'timed' | 'hands-free'): Promise<void> {
  const place: Place = { kind: 'recording', classId };
  closePicture();
  if (!frame.value) {
    if (camera.value.status !== 'starting') await startCamera();
    const state = camera.value;
    if (state.status !== 'failed') return project.announce('Press again to record, once you see the picture.');
    return reportSetback(place, { text: `${inWords(state.problem)} You can add pictures from files instead.` });
  }
  await perform(place, 'Getting ready', async (job) => {
    needsSame(job, 'era');
    job.needs(() => hasClass(classId));
    if (mode === 'hands-free') await countDown(job);
    await recordTake(job, classId, mode === 'held' ? Infinity : handsFree.recordingSeconds);
  });
}
