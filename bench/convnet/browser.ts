// The two-stage network's forward pass in Chromium, beside onnxruntime-web.
import { Chromium } from '../common/chromium.ts';
import { race } from '../common/rounds.ts';
import { publishModel, publishPhoto } from '../speed/fixtures.ts';
import { ratioTable } from '../speed/frame.ts';
import { readyToPredict } from '../speed/tabs.ts';
import { onnxNetwork, SIDE, TABLES } from './onnx-network.ts';
import type * as OnnxPage from './onnx-page.ts';

export function browserTable(modelPath: string): Promise<string> {
  return Chromium.run(async (chromium) => {
    const contenders: Record<string, () => Promise<number>> = {};
    for (const [index, table] of TABLES.entries()) {
      const { call } = await chromium.open<typeof OnnxPage>(new URL('onnx-page.ts', import.meta.url));
      await call.prepare(chromium.publish(`${index}.onnx`, onnxNetwork(table)), SIDE);
      contenders[`onnxruntime-web, the table as ${table}`] = call.forward;
    }
    const [model, photo] = [
      publishModel(chromium, modelPath),
      await publishPhoto(chromium, { width: SIDE, height: SIDE }),
    ];
    contenders['**midfea**'] = (await readyToPredict(chromium, 'relaxed', model, photo)).call.fromImageData;
    contenders['**midfea, SIMD128**'] = (await readyToPredict(chromium, 'simd', model, photo)).call.fromImageData;

    // Speeds are relative to the first row, so that is the peer at its best.
    const results = Object.entries(await race(contenders));
    const peers = results.slice(0, TABLES.length).sort(([, a], [, b]) => a - b);
    return ratioTable(
      `${SIDE}×${SIDE} picture to 102 scores`,
      Object.fromEntries([...peers, ...results.slice(TABLES.length)]),
    );
  });
}
