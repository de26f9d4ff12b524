// Stands in for runtime/predict-core.ts in dist/midfea.global.js, which needs no other file.
import glue from '#core/predict.js';
import simd from '#core/predict.wasm';
import relaxed from '#core/relaxed/predict.wasm';
import { lazyCore } from '../runtime/core.js';

export const predictCore = lazyCore(glue, () => ({ simd, relaxed }));
