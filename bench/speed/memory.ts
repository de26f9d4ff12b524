import { readFileSync } from 'node:fs';
import { sum } from 'd3-array';
import { Chromium } from '../common/chromium.ts';
import { inTurn } from '../common/in-turn.ts';
import { count, duration, size, table } from '../common/results-page.ts';
import { CAMERA, publishModel, publishPhoto, tenClassModel } from './fixtures.ts';
import { openTraining, readyToPredict } from './tabs.ts';

/** A process's resident bytes as Linux counts them: now (VmRSS) or at their peak (VmHWM). 0 once it is ending. */
export function residentBytes(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
}

/** Of the largest tab, with its workers. Chromium keeps an idle spare beside it. */
async function tabBytes({ browser }: Chromium, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => residentBytes(id, field)));
}

export async function projectMemoryTable(): Promise<string> {
  const projects = [
    [26, 200],
    [4, 2000],
  ] satisfies [number, number][];
  const rows = await inTurn(projects, ([classes, perClass]) =>
    Chromium.run(async (chromium) => {
      const { call } = await openTraining(chromium);
      const idle = await tabBytes(chromium, 'VmHWM');
      const times = await call.timeProject(classes, perClass, false);
      const peak = await tabBytes(chromium, 'VmHWM');
      return [
        `${classes} × ${count(perClass)}`,
        size(peak),
        size(idle),
        duration(times.train ?? NaN),
        duration(sum(Object.values(times))),
      ];
    }),
  );
  return table(['Classes × frames', 'Peak of the tab', 'An empty tab', 'Train', 'Add, train and save'], rows);
}

export function enduranceTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    const model = publishModel(chromium, await tenClassModel());
    const { call, page } = await readyToPredict(chromium, 'relaxed', model, await publishPhoto(chromium, CAMERA));
    const session = await page.context().newCDPSession(page);
    let done = 0;
    const rows = await inTurn([1000, 10_000, 25_000, 50_000, 75_000, 100_000], async (frames) => {
      await call.predictMany(frames - done);
      done = frames;
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      return [count(frames), size(await tabBytes(chromium, 'VmRSS')), size(usedSize)];
    });
    return table(['After frame', 'The tab', 'Its JavaScript heap'], rows);
  });
}
