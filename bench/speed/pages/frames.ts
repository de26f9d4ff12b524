// What every contender's page needs: frames, and one way of timing them.

export async function fetchBlob(url: string): Promise<Blob> {
  return (await fetch(url)).blob();
}

export function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) throw new Error('This browser has no 2D canvas.');
  return context;
}

export async function drawPhoto(url: string): Promise<CanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(await fetchBlob(url));
  const context = contextOf(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  return context;
}

export function pixelsOf(context: CanvasRenderingContext2D): ImageData {
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

let camera: HTMLVideoElement | undefined;

/** The mean time from the arrival of a new camera frame to its scores. */
export async function timeCamera(predict: (video: HTMLVideoElement) => Promise<unknown>, frames = 10): Promise<number> {
  const video = (camera ??= Object.assign(document.createElement('video'), {
    muted: true,
    srcObject: await navigator.mediaDevices.getUserMedia({ video: { width: 640, height: 480 } }),
  }));
  await video.play();
  let total = 0;
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    const start = performance.now();
    await predict(video);
    total += performance.now() - start;
  }
  video.pause();
  return total / frames;
}
