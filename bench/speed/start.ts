// What a visitor waits for and downloads before the first answer.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sum } from 'd3-array';
import { bundle, Chromium } from '../common/chromium.ts';
import { scratch } from '../common/paths.ts';
import { duration, size, table, times } from '../common/results-page.ts';
import { median, takeTurns } from '../common/rounds.ts';
import { CAMERA, publishModel, publishPeer, publishPhoto, threeClassModel } from './fixtures.ts';
import { pageModule } from './tabs.ts';
import { firstVisit } from './visit.ts';

export function startTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    publishPeer(chromium);
    const photo = await publishPhoto(chromium, CAMERA);
    const usual = publishModel(chromium, await threeClassModel('default'));
    const compact = publishModel(chromium, await threeClassModel('compact'));

    const visit =
      (page: string, model = usual, withoutRelaxedSimd = false) =>
      async () =>
        firstVisit(chromium, { script: await bundle(pageModule(page)), photo, model, withoutRelaxedSimd });
    const results = await takeTurns(
      {
        'Teachable Machine': visit('teachable-machine'),
        'onnxruntime-web': visit('onnxruntime'),
        '**midfea**': visit('midfea-predict'),
        '**midfea, SIMD128**': visit('midfea-predict', usual, true),
        '**`compact`**': visit('midfea-predict', compact),
        "midfea's requests, with no work": visit('no-work'),
      },
      { rounds: 5, warmUp: 1 },
    );

    const bytesOf = (path: string) => (chromium.files[path] as Uint8Array | undefined) ?? readFileSync(scratch(path));
    const gzipped = (path: string) => gzipSync(bytesOf(path), { level: 9 }).length;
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
      `Before compression the model is ${size(bytesOf(usual).length)}, or ${size(bytesOf(compact).length)} with \`compact\`.`,
    ].join('\n\n');
  });
}
