import { MidfeaError } from './errors.js';
import { kindOf } from './runtime/files.js';
import { checkVideoError, hasFrame, unwrap } from './source/read.js';
import type { Video } from './types.js';

/** Resolves to whether the browser announced a frame. A hidden tab announces none, so this also gives up by itself. */
function nextFrame(video: HTMLVideoElement, signals: AbortSignal[]): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (announced: boolean) => {
      clearTimeout(timer);
      if (request) video.cancelVideoFrameCallback(request);
      for (const signal of signals) signal.removeEventListener('abort', giveUp);
      resolve(announced);
    };
    const giveUp = () => finish(false);
    const request = video.requestVideoFrameCallback?.(() => finish(true));
    const timer = setTimeout(giveUp, request ? 100 : 30);
    for (const signal of signals) signal.addEventListener('abort', giveUp);
  });
}

function hasSource(video: HTMLVideoElement): boolean {
  return Boolean(video.srcObject ?? (video.src || video.querySelector('source')));
}

function isOver(video: HTMLVideoElement): boolean {
  const { active } = (video.srcObject ?? {}) as Partial<MediaStream>;
  return video.ended || active === false || !hasSource(video);
}

/** Yields `read()` for each new frame that the consumer has time for, until the video ends or a signal aborts. */
export async function* watchFrames<Result>(
  given: Video,
  stops: (AbortSignal | undefined)[],
  read: () => Promise<Result>,
): AsyncGenerator<Result, void> {
  const video = unwrap<HTMLVideoElement>(given);
  if (kindOf(video) !== 'HTMLVideoElement') {
    throw new MidfeaError('BAD_IMAGE', `watch() takes a video element, not ${kindOf(video)}.`);
  }
  if (!hasSource(video)) {
    throw new MidfeaError(
      'NOT_READY',
      "The video is not ready: it has no source. Set its srcObject or src first, or wait for createCapture's callback.",
    );
  }
  const signals = stops.filter((signal) => signal !== undefined);
  const stopped = () => signals.some((signal) => signal.aborted);

  let lastTime = NaN;
  for (let announced = false; !stopped(); announced = !stopped() && (await nextFrame(video, signals))) {
    checkVideoError(video);
    if (isOver(video)) return;
    if (!hasFrame(video) || (!announced && video.currentTime === lastTime)) continue;
    lastTime = video.currentTime;
    try {
      const result = await read();
      if (!stopped()) yield result;
    } catch (error) {
      if (!stopped()) throw error;
    }
  }
}
