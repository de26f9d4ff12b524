import { useEffect } from 'preact/hooks';
import { hasCode, inPlainWords } from '../ui/errors.js';
import { feedTrouble, frame, type Frame } from './feed.js';

type Job = (frame: Frame, ended: AbortSignal) => Promise<void>;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** A camera has no picture for a moment while it stops or changes size. */
export const isPassing = (error: unknown) => hasCode(error, 'NOT_READY');

/** Starts a job for the current frame, and again whenever that or one of `inputs` changes. */
export function useFrame(job: Job, inputs: unknown[]): void {
  const current = frame.value;
  useEffect(() => {
    if (!current) return;
    const controller = new AbortController();
    job(current, controller.signal).catch((error: unknown) => {
      const replaced = controller.signal.aborted || hasCode(error, 'DISPOSED');
      if (!replaced && !isPassing(error)) feedTrouble.value = { text: inPlainWords(error) };
    });
    return () => controller.abort();
  }, [current, ...inputs]);
}

/** Runs a job once for a picture, and about ten times a second for the camera while the tab is visible. */
export function useFrameSampler(job: Job, inputs: unknown[]): void {
  useFrame(async (current, ended) => {
    do {
      await job(current, ended).catch((error: unknown) => {
        if (!isPassing(error)) throw error;
      });
      await pause(80);
      await new Promise(requestAnimationFrame);
    } while (current.live && !ended.aborted);
  }, inputs);
}
