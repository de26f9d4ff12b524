import { MidfeaError } from './errors.js';
import { limits } from './limits.js';
import { LoadedModel } from './model.js';
import { readBytes, type FileKind } from './runtime/files.js';
import { checkOptions } from './runtime/options.js';
import { predictCore } from './runtime/predict-core.js';
import type { FileInput, LoadOptions, Model } from './types.js';

export const modelFile: FileKind = { noun: 'model', code: 'BAD_MODEL', maxBytes: limits.modelBytes };

/** Knows the model.json and the metadata.json of an export by how they begin. */
function refuseTeachableMachine(file: Uint8Array): void {
  if (!/^\s*\{.*"(modelTopology|tmVersion)"/s.test(new TextDecoder().decode(file.subarray(0, 256)))) return;
  throw new MidfeaError(
    'BAD_MODEL',
    'This is a model of Teachable Machine or TensorFlow.js, which midfea cannot run. In Teachable Machine, choose ' +
      '"Download project as file", open that file in the midfea studio, train, and load the .midfea file that it gives.',
  );
}

/** Loads a classifier or a regressor from an address or from its bytes. */
export async function loadModel(file: FileInput, options: LoadOptions = {}): Promise<Model> {
  const { embedding, signal } = checkOptions('loadModel', options, ['embedding', 'signal']);
  const [core, bytes] = await Promise.all([predictCore(), readBytes(file, modelFile, signal)]);
  signal?.throwIfAborted();
  refuseTeachableMachine(bytes);
  return new LoadedModel(core, bytes, embedding);
}
