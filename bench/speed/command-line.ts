// The CLI on many files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cliPath } from '../../tests/support/cli.ts';
import { allTasks } from '../accuracy/tasks.ts';
import { inTurn } from '../common/in-turn.ts';
import { scratch } from '../common/paths.ts';
import { listFile, splitPerClass } from '../common/pictures.ts';
import { count, duration, size, table, times } from '../common/results-page.ts';
import { race } from '../common/rounds.ts';
import { CAMERA, generatedFiles, photoFile, tenClassModel } from './fixtures.ts';
import { residentBytes } from './memory.ts';

/** Runs the CLI, on the listed cores alone if there are any. */
export async function measureCli(args: string[], cores?: string): Promise<{ ms: number; peakBytes: number }> {
  const start = performance.now();
  const [program, ...rest] = cores ? (['taskset', '-c', cores, cliPath] as const) : ([cliPath] as const);
  const child = spawn(program, [...rest, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  let [peakBytes, messages] = [0, ''];
  child.stderr.on('data', (text: Buffer) => (messages += text.toString()));
  const watcher = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes(child.pid ?? 0, 'VmHWM'))), 50);
  child.on('exit', () => clearInterval(watcher));
  const [status] = (await once(child, 'close')) as [number | null];
  if (status !== 0) throw new Error(`midfea ${args[0]} failed: ${messages}`);
  return { ms: performance.now() - start, peakBytes };
}

export async function batchTable(): Promise<string> {
  const batches = {
    "the eight tasks' small pictures": allTasks().flatMap(({ test }) => test.slice(0, 250).map(({ path }) => path)),
    '640×480 JPEG': Array<string>(1000).fill(await photoFile(CAMERA, 'jpg')),
  };
  const model = await tenClassModel();
  const rows = await inTurn(Object.entries(batches), async ([name, paths]) => {
    const on = (cores: string) => async () => (await measureCli(['predict', model, ...paths], cores)).ms;
    const { one, two } = await race({ one: on('0'), two: on('0,1') }, { rounds: 9, warmUp: 1 });
    return [name, count(paths.length), duration(one), duration(two), times(one / two)];
  });
  return table(['`midfea predict`', 'Files', 'One core', 'Two cores', 'Speed'], rows);
}

export async function scaleTable(): Promise<string> {
  const pictures = await generatedFiles(10, 5000);
  const rows = await inTurn([500, 5000], async (perClass) => {
    const { train } = splitPerClass(pictures, perClass, 1);
    const { ms, peakBytes } = await measureCli(['train', listFile(train), '-o', scratch('timed.midfea')]);
    return [count(train.length), duration(ms), duration(ms / train.length), size(peakBytes)];
  });
  return table(['`midfea train`, pictures', 'Time', 'Per picture', 'Peak memory'], rows);
}
