import type { Embedding, Pixels } from 'midfea';
import { InferenceSession, Tensor } from 'onnxruntime-web';

/** The picture's central square as side × side × RGB from -1 to 1, which is how MobileNets take it. */
function toTensor({ data, width, height }: Pixels, side: number): Tensor {
  const square = Math.min(width, height);
  const edge = (length: number, cell: number) => Math.floor((length - square) / 2 + (cell * square) / side);
  const values = new Float32Array(side * side * 3);
  for (let cell = 0; cell < side * side; cell++) {
    const [column, row] = [cell % side, Math.floor(cell / side)];
    const [left, top] = [edge(width, column), edge(height, row)];
    const [right, bottom] = [Math.max(edge(width, column + 1), left + 1), Math.max(edge(height, row + 1), top + 1)];
    for (let channel = 0; channel < 3; channel++) {
      let sum = 0;
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += data[(y * width + x) * 4 + channel]!;
      values[cell * 3 + channel] = sum / ((right - left) * (bottom - top) * 127.5) - 1;
    }
  }
  return new Tensor(values, [1, side, side, 3]);
}

/** Makes a network's first output an embedding for midfea. `side` is the size of its square input. */
export async function onnxEmbedding(id: string, network: Uint8Array, side: number): Promise<Embedding> {
  const session = await InferenceSession.create(network);
  const embed = async (picture: Pixels) => {
    const outputs = await session.run({ [session.inputNames[0]!]: toTensor(picture, side) });
    return outputs[session.outputNames[0]!]!.data as Float32Array;
  };
  const { length } = await embed({ data: new Uint8Array(4), width: 1, height: 1 });
  return { id, size: length, embed };
}
