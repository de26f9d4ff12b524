import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { millisecondsPerCall } from '../common/rounds.ts';

let session: InferenceSession;
let input: Tensor;

export async function prepare(modelUrl: string, side: number): Promise<void> {
  env.wasm.numThreads = 1;
  session = await InferenceSession.create(modelUrl);
  input = new Tensor(Float32Array.from({ length: side * side }, Math.random), [1, 1, side, side]);
}

export const forward = () => millisecondsPerCall(() => session.run({ input }));
