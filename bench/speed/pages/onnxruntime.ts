// The peer's network on onnxruntime-web, the fastest way that we know to run it on one core.
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { millisecondsPerCall } from '../../common/rounds.ts';
import { PEER_SIDE, peerInput } from '../../peer/input.ts';
import { drawPhoto, pixelsOf, timeCamera } from './frames.ts';

let session: InferenceSession;
let frame: CanvasRenderingContext2D;
let pixels: ImageData;
const square = new OffscreenCanvas(PEER_SIDE, PEER_SIDE).getContext('2d', { willReadFrequently: true });

async function load(): Promise<void> {
  env.wasm.numThreads = 1;
  session = await InferenceSession.create('/files/peer/model.onnx');
}

function inputOf(source: CanvasImageSource, width: number, height: number): Tensor {
  if (!square) throw new Error('This browser has no 2D canvas.');
  const side = Math.min(width, height);
  square.drawImage(source, (width - side) / 2, (height - side) / 2, side, side, 0, 0, PEER_SIDE, PEER_SIDE);
  return new Tensor(peerInput(square.getImageData(0, 0, PEER_SIDE, PEER_SIDE).data), [1, 3, PEER_SIDE, PEER_SIDE]);
}

const run = (input: Tensor) => session.run({ input }, ['probs']);
const canvasInput = (canvas: HTMLCanvasElement) => inputOf(canvas, canvas.width, canvas.height);

export async function firstPrediction(canvas: HTMLCanvasElement): Promise<void> {
  await load();
  await run(canvasInput(canvas));
}

export async function prepare(photoUrl: string): Promise<void> {
  await load();
  frame = await drawPhoto(photoUrl);
  pixels = pixelsOf(frame);
}

export function networkAlone(): Promise<number> {
  const input = canvasInput(frame.canvas);
  return millisecondsPerCall(() => run(input));
}

export const fromImageData = () =>
  millisecondsPerCall(() => {
    frame.putImageData(pixels, 0, 0);
    return run(canvasInput(frame.canvas));
  });

export const fromCamera = () => timeCamera((video) => run(inputOf(video, video.videoWidth, video.videoHeight)));
