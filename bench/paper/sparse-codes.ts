// Self-taught learning (Raina et al. 2007): bases learned from unlabelled faces, and each face's sparse code.
// Faces, codes and bases are rows. The codes minimise ½‖x − cB‖² + λ‖c‖₁.
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { joinRows } from '../common/matrix.ts';

const LAMBDA = 0.05;
const ROUNDS = 8;

function largestEigenvalue(gram: tf.Tensor): number {
  let vector = tf.ones([gram.shape[0] ?? 0, 1]);
  for (let step = 0; step < 20; step++) vector = gram.matMul(vector.div(vector.norm()));
  return 1.01 * (vector.norm().arraySync() as number);
}

/** FISTA for an objective whose gradient is x·gram − target, with a proximal step that is told the step's length. */
function minimise(
  start: tf.Tensor,
  gram: tf.Tensor,
  target: tf.Tensor,
  steps: number,
  proximal: (x: tf.Tensor, rate: number) => tf.Tensor,
): tf.Tensor {
  const rate = 1 / largestEigenvalue(gram);
  let state = { x: start.clone(), ahead: start.clone() };
  for (let step = 0; step < steps; step++) {
    const { x: last, ahead } = state;
    state = tf.tidy(() => {
      const x = proximal(ahead.sub(ahead.matMul(gram).sub(target).mul(rate)), rate);
      return { x, ahead: x.add(x.sub(last).mul(step / (step + 3))) };
    });
    tf.dispose([last, ahead]);
  }
  return state.x;
}

function code(faces: tf.Tensor, bases: tf.Tensor, steps: number, start?: tf.Tensor): tf.Tensor {
  const target = faces.matMul(bases, false, true);
  return minimise(start ?? tf.zerosLike(target), bases.matMul(bases, false, true), target, steps, (x, rate) =>
    x.sub(x.clipByValue(-LAMBDA * rate, LAMBDA * rate)),
  );
}

function fitBases(faces: tf.Tensor, codes: tf.Tensor, bases: tf.Tensor): tf.Tensor {
  const [gram, target] = [codes.matMul(codes, true), faces.matMul(codes, true)];
  const withinUnitBall = (columns: tf.Tensor) => columns.div(columns.norm(2, 0, true).maximum(1));
  return minimise(bases.transpose(), gram, target, 20, withinUnitBall).transpose();
}

export async function sparseCodes(
  unlabelled: Float32Array[],
  faces: Float32Array[],
  size: number,
): Promise<Float32Array[]> {
  await tf.setBackend('wasm');
  const matrix = (rows: Float32Array[]) => tf.tensor(joinRows(rows)).reshape([rows.length, -1]);
  const values = tf.tidy(() => {
    const examples = matrix(unlabelled);
    let [bases, codes] = [matrix(unlabelled.slice(0, size)), tf.zeros([unlabelled.length, size])];
    for (let round = 0; round < ROUNDS; round++) {
      [bases, codes] = tf.tidy(() => {
        const better = code(examples, bases, 30, codes);
        return [fitBases(examples, better, bases), better] as const as [tf.Tensor, tf.Tensor];
      });
    }
    return code(matrix(faces), bases, 150).dataSync() as Float32Array;
  });
  return faces.map((_, row) => values.slice(row * size, (row + 1) * size));
}
