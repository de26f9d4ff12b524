// What a visitor waits for and downloads before the first answer.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sum } from 'd3-array';
import { Chromium, type Tab } from '../common/chromium.ts';
import { scratch } from '../common/paths.ts';
import { duration, size, table, times } from '../common/results-page.ts';
import { median, takeTurns } from '../common/rounds.ts';
import { CAMERA, publishModel, publishPeer, publishPhoto, threeClassModel } from './fixtures.ts';
import { openOnnxruntime, openPredicting, openTeachableMachine } from './tabs.ts';

async function addCanvas(url: string): Promise<void> {
  const bitmap = await createImageBitmap(await (await fetch(url)).blob());
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  document.body.appendChild(canvas).getContext('2d')?.drawImage(bitmap, 0, 0);
  await new Promise((resolve) => setTimeout(resolve, 200));
}

export function startTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    publishPeer(chromium);
    const [model, photo] = [publishModel(chromium, await threeClassModel()), await publishPhoto(chromium, CAMERA)];

    function visit<Module>(open: () => Promise<Tab<Module>>, predict: (tab: Tab<Module>) => Promise<number>) {
      return async () => {
        const tab = await open();
        await tab.page.evaluate(addCanvas, photo);
        const before = chromium.server.requests.length;
        const ms = await predict(tab);
        await tab.page.close();
        return { ms, requests: chromium.server.requests.slice(before) };
      };
    }
    const results = await takeTurns(
      {
        'Teachable Machine': visit(
          () => openTeachableMachine(chromium),
          ({ call }) => call.firstPrediction(),
        ),
        'onnxruntime-web': visit(
          () => openOnnxruntime(chromium),
          ({ call }) => call.firstPrediction(),
        ),
        '**midfea**': visit(
          () => openPredicting(chromium),
          ({ call }) => call.firstPrediction(model),
        ),
        '**midfea, SIMD128**': visit(
          () => openPredicting(chromium, 'simd'),
          ({ call }) => call.firstPrediction(model),
        ),
      },
      { rounds: 5, warmUp: 1 },
    );

    const gzipped = (path: string) =>
      gzipSync(chromium.files[path] ?? readFileSync(scratch(path)), { level: 9 }).length;
    const rows = Object.entries(results).map(([name, visits]) => ({
      name,
      ms: median(visits.map(({ ms }) => ms)),
      bytes: sum(visits[0]?.requests ?? [], gzipped),
    }));
    const { ms: peerMs = NaN, bytes: peerBytes = NaN } = rows[0] ?? {};
    return [
      table(
        ['', 'Script request to first prediction', 'Speed', 'Download, gzipped', 'Smaller by'],
        rows.map(({ name, ms, bytes }) => [
          name,
          duration(ms),
          times(peerMs / ms),
          size(bytes),
          times(peerBytes / bytes),
        ]),
      ),
      `The model is ${size(chromium.files[model]?.length ?? NaN)}, and ${size(gzipped(model))} of the download.`,
    ].join('\n\n');
  });
}
