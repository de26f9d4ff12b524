/** Lets waiting messages in. A timer would be held back by 4 ms, and by far more in a hidden tab. */
export const pause: () => Promise<unknown> =
  typeof setImmediate === 'function' ? () => new Promise(setImmediate) : pauseThrough(new MessageChannel());

function pauseThrough({ port1, port2 }: MessageChannel) {
  return () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
}

/** Longer than the wait between a recording's frames. */
const lullMilliseconds = 200;

/**
 * Runs jobs one after another, and between them calls `useIdleTime` for as long as that says it has more to do. It is
 * asked again in a lull, for work that would be wasted if jobs kept coming.
 */
export class Scheduler {
  readonly #jobs: (() => Promise<void>)[] = [];
  readonly #useIdleTime: (inLull: boolean) => boolean;
  #running?: Promise<void>;
  #lull?: ReturnType<typeof setTimeout>;

  constructor(useIdleTime: (inLull: boolean) => boolean) {
    this.#useIdleTime = useIdleTime;
  }

  enqueue<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#jobs.push(() => Promise.resolve().then(job).then(resolve, reject));
      this.#running ??= this.#run();
    });
  }

  /** Resolves when there is nothing left to do, or after this long. */
  async idle(milliseconds: number): Promise<void> {
    if (this.#running) await Promise.race([this.#running, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
  }

  async #run(inLull = false): Promise<void> {
    clearTimeout(this.#lull);
    do {
      await pause();
      for (let job; (job = this.#jobs.shift()); inLull = false) await job();
    } while (this.#useIdleTime(inLull));
    this.#running = undefined;
    if (!inLull) this.#lull = setTimeout(() => void (this.#running = this.#run(true)), lullMilliseconds);
  }
}
