import { useSignal, type ReadonlySignal } from '@preact/signals';
import { loadModel, type LivePrediction, type Model } from 'midfea';
import { useEffect, useState } from 'preact/hooks';
import { useFrame } from '../camera/use-frame.js';
import type { Trouble } from '../ui/callout.js';
import { inPlainWords } from '../ui/errors.js';

/** Keeps a model file loaded for as long as the component shows it. */
export function useLoaded<Loaded extends { dispose(): void }>(
  file: URL | Blob | undefined,
  load: (file: URL | Blob) => Promise<Loaded>,
): { model?: Loaded; trouble?: Trouble } {
  const [state, setState] = useState<{ file: URL | Blob; model?: Loaded; trouble?: Trouble }>();
  const [attempt, setAttempt] = useState(0);
  const retry = () => setAttempt(attempt + 1);
  useEffect(() => {
    if (!file) return;
    let wanted = true;
    load(file).then(
      (model) => (wanted ? setState({ file, model }) : model.dispose()),
      (error: unknown) => wanted && setState({ file, trouble: { text: inPlainWords(error), retry } }),
    );
    return () => void (wanted = false);
  }, [file, load, attempt]);
  useEffect(() => () => state?.model?.dispose(), [state]);
  // A local file loads in a moment, so the model before it stays until then and the page does not jump.
  return state && (state.file === file || file instanceof Blob) ? state : {};
}

export const useModel = (file: URL | Blob | undefined) => useLoaded(file, loadModel);

export type PredictionSignal = ReadonlySignal<LivePrediction | undefined>;

/** The model's answer for the current frame. As a signal, it redraws only the components that read it. */
export function usePrediction(model: Model | undefined): PredictionSignal {
  const prediction = useSignal<LivePrediction>();
  useFrame(
    async (frame, ended) => {
      if (!model) return;
      ended.addEventListener('abort', () => (prediction.value = undefined));
      if (frame.live) {
        for await (const next of model.watch(frame.source, { signal: ended })) {
          if (!ended.aborted) prediction.value = next;
        }
        return;
      }
      const start = performance.now();
      const answer = await model.predict(frame.source);
      if (!ended.aborted) prediction.value = { ...answer, milliseconds: performance.now() - start };
    },
    [model],
  );
  return prediction;
}
