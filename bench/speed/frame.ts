// The time for one frame in Chromium.
import { Chromium } from '../common/chromium.ts';
import { duration, table, times } from '../common/results-page.ts';
import { race } from '../common/rounds.ts';
import { CAMERA, cameraVideo, publishModel, publishPeer, publishPhoto, tenClassModel } from './fixtures.ts';
import { openOnnxruntime, openTeachableMachine, readyToPredict } from './tabs.ts';

/** Each contender's time, and how many times faster it is than the first. */
export function ratioTable(header: string, results: Record<string, number>): string {
  const rows = Object.entries(results);
  const [, peer = NaN] = rows[0] ?? [];
  return table(
    [header, 'Time', 'Speed'],
    rows.map(([name, ms]) => [name, duration(ms), times(peer / ms)]),
  );
}

async function builds(chromium: Chromium, recipe: string, size = CAMERA) {
  const [model, photo] = [publishModel(chromium, await tenClassModel(recipe)), await publishPhoto(chromium, size)];
  return {
    relaxed: (await readyToPredict(chromium, 'relaxed', model, photo)).call,
    simd: (await readyToPredict(chromium, 'simd', model, photo)).call,
  };
}

async function contenders(chromium: Chromium, recipe: string, size = CAMERA) {
  publishPeer(chromium);
  const photo = await publishPhoto(chromium, size);
  const [onnxruntime, teachable] = [await openOnnxruntime(chromium), await openTeachableMachine(chromium)];
  await onnxruntime.call.prepare(photo);
  await teachable.call.prepare(photo);
  return { onnxruntime: onnxruntime.call, teachable: teachable.call, ...(await builds(chromium, recipe, size)) };
}

export function frameTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    const { onnxruntime, teachable, relaxed, simd } = await contenders(chromium, 'default');
    const compact = await builds(chromium, 'compact');
    const results = await race({
      'onnxruntime-web, the bare network': onnxruntime.networkAlone,
      'onnxruntime-web, with resizing': onnxruntime.fromImageData,
      'Teachable Machine, from a canvas': teachable.fromCanvas,
      '**midfea**': relaxed.fromImageData,
      '**midfea, SIMD128**': simd.fromImageData,
      '**`compact`**': compact.relaxed.fromImageData,
      '**`compact`, SIMD128**': compact.simd.fromImageData,
    });
    return ratioTable('640×480 ImageData to scores', results);
  });
}

export async function videoTable(): Promise<string> {
  return Chromium.run(
    async (chromium) => {
      const { onnxruntime, teachable, relaxed, simd } = await contenders(chromium, 'default');
      // A second of video is too few calls for the compiler to finish optimising.
      for (const warm of [onnxruntime.fromImageData, teachable.fromCanvas, relaxed.fromImageData, simd.fromImageData]) {
        await race({ warm }, { rounds: 1 });
      }
      const results = await race(
        {
          'onnxruntime-web': onnxruntime.fromCamera,
          'Teachable Machine': teachable.fromCamera,
          '**midfea**': relaxed.fromCamera,
          '**midfea, SIMD128**': simd.fromCamera,
        },
        { rounds: 9, warmUp: 2 },
      );
      return ratioTable('A playing 640×480 camera to scores', results);
    },
    { camera: await cameraVideo() },
  );
}

export function paperTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    const { onnxruntime, relaxed, simd } = await contenders(chromium, 'paper', { width: 150, height: 150 });
    const results = await race({
      'onnxruntime-web, the bare network': onnxruntime.networkAlone,
      '**`paper`**': relaxed.fromImageData,
      '**`paper`, SIMD128**': simd.fromImageData,
    });
    return ratioTable('150×150 ImageData to scores', results);
  });
}

export function backendTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    publishPeer(chromium);
    const photo = await publishPhoto(chromium, CAMERA);
    const on = async (backend: string) => {
      const { call } = await openTeachableMachine(chromium);
      await call.prepare(photo, backend);
      return call.fromCanvas;
    };
    const backends = { wasm: await on('wasm'), 'webgl, with no GPU': await on('webgl'), cpu: await on('cpu') };
    return ratioTable('Teachable Machine on TensorFlow.js', await race(backends, { rounds: 3, warmUp: 2 }));
  });
}
