import { limits } from './limits.js';
import { LoadedModel } from './model.js';
import { readBytes, type FileKind } from './runtime/files.js';
import { predictCore } from './runtime/predict-core.js';
import type { FileInput, LoadOptions, Model } from './types.js';

export const modelFile: FileKind = { noun: 'model', code: 'BAD_MODEL', maxBytes: limits.modelBytes };

/** Loads a classifier or a regressor from an address or from its bytes. */
export async function loadModel(file: FileInput, { embedding, signal }: LoadOptions = {}): Promise<Model> {
  const [core, bytes] = await Promise.all([predictCore(), readBytes(file, modelFile, signal)]);
  signal?.throwIfAborted();
  return new LoadedModel(core, bytes, embedding);
}
