import type { Region, Source, Video } from '../types.js';

/** An object's extent in the source's own pixels, within the picture. */
export interface Box extends Region {
  /** From 0 to 1. */
  score: number;
}

export interface LiveBoxes extends Array<Box> {
  /** The time from reading this frame to its boxes. */
  readonly milliseconds: number;
}

export interface DetectOptions {
  /** The least score to report: 0.5 unless set. */
  threshold?: number;
  /** The height in pixels of the smallest object to look for. Halving it takes four times as long. */
  minHeight?: number;
}

export interface DetectorWatchOptions extends DetectOptions {
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
}

export interface Detector extends Disposable {
  /** What the option of this name is unless set. */
  readonly minHeight: number;
  /** Best first. */
  detect(source: Source, options?: DetectOptions): Promise<Box[]>;
  /** The boxes in each new frame. Frames that arrive while one is being searched are skipped. */
  watch(video: Video, options?: DetectorWatchOptions): AsyncGenerator<LiveBoxes, void>;
  dispose(): void;
}
