// The core alone, stage by stage, natively and in WebAssembly.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from 'd3-array';
import { task } from '../accuracy/tasks.ts';
import { scratch } from '../common/paths.ts';
import { buildProgram, output } from '../common/programs.ts';
import { duration, size, table, times } from '../common/results-page.ts';
import { median, millisecondsPerCall, race, takeTurns } from '../common/rounds.ts';
import { openNetwork, readInput } from '../peer/network.ts';
import { CAMERA, photo, type Size, tenClassModel } from './fixtures.ts';
import { ratioTable } from './frame.ts';

interface Profile {
  frame: number;
  /** Both in a millisecond. */
  multiplyAddRate: number;
  byteRate: number;
  stages: { name: string; ms: number; multiplyAdds: number; bytes: number }[];
}

const TARGETS = {
  'Relaxed SIMD': { preset: 'wasm-simd', name: 'stage_times_relaxed' },
  SIMD128: { preset: 'wasm-simd', name: 'stage_times' },
  Native: { preset: 'native', name: 'stage_times' },
};

export async function profiler(
  model: string,
  frame: Size,
  { preset, name } = TARGETS.Native,
): Promise<() => Promise<Profile>> {
  const program = buildProgram(preset, name);
  const pixels = scratch(`frame-${frame.width}.rgba`);
  writeFileSync(pixels, await photo(frame).ensureAlpha().raw().toBuffer());
  const args = [model, pixels, frame.width, frame.height];
  // Emscripten's Node accepts relaxed SIMD, which Node 20 does not.
  const node = join(process.env.MIDFEA_EMSCRIPTEN ?? '', 'bin', 'node');
  const run = () => (preset === 'native' ? output(program, ...args, 50) : output(node, `${program}.js`, ...args, 250));
  return () => Promise.resolve(JSON.parse(run()) as Profile);
}

export async function nativeTable(): Promise<string> {
  const profile = await profiler(await tenClassModel(), CAMERA);
  const [network, input] = [await openNetwork(), await readInput(task('flowers').test[0]?.path ?? '')];
  const results = await race({
    'onnxruntime, the bare network': () => millisecondsPerCall(() => network.run({ input }, ['probs'])),
    '**midfea**': async () => (await profile()).frame,
  });
  return ratioTable('640×480 RGBA to scores, one thread', results);
}

function typical(runs: Profile[]) {
  const over = (figure: (run: Profile) => number | undefined) => median(runs.map((run) => figure(run) ?? NaN));
  const [multiplyAddRate, byteRate] = [over((run) => run.multiplyAddRate), over((run) => run.byteRate)];
  const stages = (runs[0]?.stages ?? []).map((stage, index) => ({
    ...stage,
    ms: over((run) => run.stages[index]?.ms),
    limit: Math.max(stage.multiplyAdds / multiplyAddRate, stage.bytes / byteRate),
  }));
  const total = (key: 'ms' | 'limit' | 'multiplyAdds' | 'bytes') => sum(stages, (stage) => stage[key]);
  const all = {
    name: '**All**',
    ms: total('ms'),
    limit: total('limit'),
    multiplyAdds: total('multiplyAdds'),
    bytes: total('bytes'),
  };
  return { multiplyAddRate, byteRate, rows: [...stages, all], frame: all.ms };
}

export async function stagesTable(recipe: string, frame: Size): Promise<string> {
  const model = await tenClassModel(recipe);
  const profilers: Record<string, () => Promise<Profile>> = {};
  for (const [name, target] of Object.entries(TARGETS)) profilers[name] = await profiler(model, frame, target);
  const targets = Object.values(await takeTurns(profilers, { rounds: 3, warmUp: 0 })).map(typical);

  const rows = (targets[0]?.rows ?? []).map(({ name, multiplyAdds, bytes }, index) => [
    // The core names this stage after its result.
    name.replace('2×2 max-pooling', 'soft convolution and 2×2 max'),
    multiplyAdds ? `${(multiplyAdds / 1e6).toFixed(2)} M` : '',
    bytes ? size(bytes) : '',
    ...targets.flatMap(({ rows, frame }) => {
      const { ms = NaN, limit = NaN } = rows[index] ?? {};
      return [`${duration(ms)} (${Math.round((100 * ms) / frame)}%)`, limit ? times(ms / limit) : ''];
    }),
  ]);
  const rates = targets.flatMap(({ multiplyAddRate, byteRate }) => [
    `${Math.round(multiplyAddRate / 1e6)} G/s, ${Math.round(byteRate / 1e6)} GB/s`,
    '',
  ]);
  return table(
    ['Stage', 'Multiply-adds', 'Bytes', ...Object.keys(TARGETS).flatMap((name) => [name, 'Over limit'])],
    [...rows, ['Best rates', '', '', ...rates]],
  );
}
