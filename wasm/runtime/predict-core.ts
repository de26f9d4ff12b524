import glue from '#core/predict.js';
import { lazyCore } from './core.js';

export const predictCore = lazyCore(glue, () => ({
  simd: new URL('midfea/predict-simd.wasm', import.meta.url),
  relaxed: new URL('midfea/predict-relaxed.wasm', import.meta.url),
}));
