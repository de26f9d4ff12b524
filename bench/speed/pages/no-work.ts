// The browser's own part of a first prediction: midfea's two requests and its read of the canvas, with none of its code.
import binary from 'midfea/predict-relaxed.wasm?url';

export async function firstPrediction(canvas: HTMLCanvasElement, modelUrl: string): Promise<void> {
  await Promise.all([binary, modelUrl].map(async (url) => (await fetch(url)).arrayBuffer()));
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context?.drawImage(canvas, 0, 0);
  context?.getImageData(0, 0, width, height);
}
