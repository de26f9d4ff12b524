import type { Chromium, WasmBuild } from '../common/chromium.ts';
import type * as Predict from './pages/midfea-predict.ts';
import type * as Train from './pages/midfea-train.ts';
import type * as Onnxruntime from './pages/onnxruntime.ts';
import type * as TeachableMachine from './pages/teachable-machine.ts';

export const pageModule = (name: string) => new URL(`pages/${name}.ts`, import.meta.url);

function opener<Module>(name: string) {
  return (chromium: Chromium, wasm?: WasmBuild) => chromium.open<Module>(pageModule(name), wasm);
}

export const openPredicting = opener<typeof Predict>('midfea-predict');
export const openTraining = opener<typeof Train>('midfea-train');
export const openOnnxruntime = opener<typeof Onnxruntime>('onnxruntime');
export const openTeachableMachine = opener<typeof TeachableMachine>('teachable-machine');

/** A tab that is ready to predict, after a check that it loaded the binary that was asked for. */
export async function readyToPredict(chromium: Chromium, wasm: WasmBuild, modelUrl: string, photoUrl: string) {
  const tab = await openPredicting(chromium, wasm);
  await tab.call.prepare(modelUrl, photoUrl);
  const binary = chromium.server.requests.findLast((path) => path.endsWith('.wasm'));
  if (!binary?.includes(wasm)) throw new Error(`The page loaded ${binary}, not the ${wasm} binary.`);
  return tab;
}
