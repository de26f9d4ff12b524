import glue, { type Detector as CoreDetector, type MainModule } from '#core/detect.js';
import { limits } from '../limits.js';
import { checked, lazyCore } from '../runtime/core.js';
import { readBytes, type FileKind } from '../runtime/files.js';
import { checkOptions, numberOption } from '../runtime/options.js';
import { disposeSymbol, Owned } from '../runtime/owned.js';
import { stagePicture } from '../source/picture.js';
import { withPicture } from '../source/read.js';
import type { FileInput, Source, Video } from '../types.js';
import { watchFrames } from '../watch.js';
import type { Box, DetectOptions, Detector, DetectorWatchOptions, LiveBoxes } from './types.js';

const detectorFile: FileKind = { noun: 'detector', code: 'BAD_MODEL', maxBytes: limits.modelBytes };

const detectCore = lazyCore(glue, () => ({
  simd: new URL('midfea/detect-simd.wasm', import.meta.url),
  relaxed: new URL('midfea/detect-relaxed.wasm', import.meta.url),
}));

class LoadedDetector implements Detector {
  readonly minHeight: number;
  readonly #core: MainModule;
  readonly #detector: Owned<CoreDetector>;

  constructor(core: MainModule, file: Uint8Array) {
    const detector = checked(core, core.loadDetector(file));
    this.#core = core;
    this.#detector = new Owned(detector, 'detector');
    this.minHeight = detector.minHeight();
  }

  async detect(source: Source, options: DetectOptions = {}): Promise<Box[]> {
    checkOptions('detect', options, ['threshold', 'minHeight']);
    const threshold = numberOption('threshold', options.threshold, this.#core.defaultThreshold());
    const minHeight = numberOption('minHeight', options.minHeight, this.minHeight);
    return this.#detector.lend((detector) =>
      withPicture(source, (picture) => {
        stagePicture(this.#core, picture);
        const found = detector.detect(threshold, minHeight, picture.sourceWidth, picture.sourceHeight);
        return checked(this.#core, found).map(({ box, score }) => ({ ...box, score }));
      }),
    );
  }

  async *watch(video: Video, options: DetectorWatchOptions = {}) {
    checkOptions('watch', options, ['threshold', 'minHeight', 'signal']);
    this.#detector.get();
    yield* watchFrames(video, [options.signal, this.#detector.signal], async () => {
      const start = performance.now();
      const boxes = await this.detect(video, { threshold: options.threshold, minHeight: options.minHeight });
      return Object.defineProperty(boxes, 'milliseconds', { value: performance.now() - start }) as LiveBoxes;
    });
  }

  dispose(): void {
    this.#detector.dispose();
  }

  [disposeSymbol](): void {
    this.dispose();
  }
}

/** Loads what `midfea train-detector` saved, from an address or from its bytes. */
export async function loadDetector(file: FileInput, options: { signal?: AbortSignal } = {}): Promise<Detector> {
  const { signal } = checkOptions('loadDetector', options, ['signal']);
  const [core, bytes] = await Promise.all([detectCore(), readBytes(file, detectorFile, signal)]);
  signal?.throwIfAborted();
  return new LoadedDetector(core, bytes);
}
