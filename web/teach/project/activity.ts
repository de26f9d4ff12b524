import { signal } from '@preact/signals';
import { complain, withdrawComplaint } from '../../ui/notices.js';

export interface Activity {
  kind: 'recording' | 'importing' | 'training' | 'exporting';
  /** For a recording. */
  classId?: number;
  /** What is going on, in a few words. */
  text: string;
  fraction?: number;
  stop: () => void;
}

/** The studio's long jobs, which take turns so that each sees a project that holds still. */
export const activity = signal<Activity>();

export type Report = (text: string, fraction?: number) => void;

export async function perform(
  start: Omit<Activity, 'stop'>,
  job: (stopped: AbortSignal, report: Report) => Promise<void>,
): Promise<void> {
  if (activity.value) {
    complain(`Please wait: the studio is still ${activity.value.kind}.`);
    return;
  }
  const controller = new AbortController();
  const stop = () => controller.abort();
  withdrawComplaint();
  activity.value = { ...start, stop };
  try {
    await job(controller.signal, (text, fraction) => (activity.value = { ...start, text, fraction, stop }));
  } catch (error) {
    if (error !== controller.signal.reason) complain(error);
  } finally {
    activity.value = undefined;
  }
}
