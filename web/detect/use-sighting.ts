import { useSignal, type ReadonlySignal } from '@preact/signals';
import type { Box, Detector } from 'midfea/detect';
import { useFrame } from '../camera/use-frame.js';

export interface Sighting {
  boxes: Box[];
  milliseconds: number;
}

export type SightingSignal = ReadonlySignal<Sighting | undefined>;

/** What the detector finds in the current frame, down to a score of `threshold`. */
export function useSighting(detector: Detector | undefined, threshold: number): SightingSignal {
  const sighting = useSignal<Sighting>();
  useFrame(
    async (frame, ended) => {
      if (!detector) return;
      ended.addEventListener('abort', () => (sighting.value = undefined));
      // Tying the smallest object to the frame keeps the page as quick for a large camera or photo as for a small one.
      const minHeight = Math.max(detector.minHeight, frame.height / (frame.live ? 5 : 12));
      if (frame.live) {
        for await (const boxes of detector.watch(frame.source, { threshold, minHeight, signal: ended })) {
          if (!ended.aborted) sighting.value = { boxes, milliseconds: boxes.milliseconds };
        }
        return;
      }
      const start = performance.now();
      const boxes = await detector.detect(frame.source, { threshold, minHeight });
      if (!ended.aborted) sighting.value = { boxes, milliseconds: performance.now() - start };
    },
    [detector, threshold],
  );
  return sighting;
}
