import { writeFileSync } from 'node:fs';
import { scratch } from '../common/paths.ts';
import { buildProgram, output } from '../common/programs.ts';
import { count, duration, table, times } from '../common/results-page.ts';
import { median, takeTurns } from '../common/rounds.ts';
import { photo, tenClassModel } from '../speed/fixtures.ts';
import { profiler } from '../speed/stages.ts';

export const PAPER_PICTURE = { width: 150, height: 150 };

interface SiftTimes {
  descriptors: number;
  sift: number;
  coding: number;
}

export async function siftTable(): Promise<string> {
  const vlfeat = output('bash', '-c', 'source scripts/toolchain.sh && midfea_environment vlfeat').trim();
  const program = buildProgram('native', 'dense_sift', `-DMIDFEA_VLFEAT=${vlfeat}`);
  const grey = scratch('picture.grey');
  writeFileSync(grey, await photo(PAPER_PICTURE).extractChannel('green').raw().toBuffer());
  const profile = await profiler(await tenClassModel('paper'), PAPER_PICTURE);

  const steps = [1, 2, 6];
  const round = async () => ({
    ours: (await profile()).frame,
    peers: steps.map((step) => JSON.parse(output(program, grey, PAPER_PICTURE.width, step)) as SiftTimes),
  });
  const rounds = (await takeTurns({ round }, { rounds: 7, warmUp: 0 })).round;
  const ours = median(rounds.map((one) => one.ours));
  const rows = steps.map((step, index) => {
    const typical = (key: keyof SiftTimes) => median(rounds.map(({ peers }) => peers[index]?.[key] ?? NaN));
    const total = typical('sift') + typical('coding');
    const parts = [typical('sift'), typical('coding'), total].map(duration);
    return [`SIFT at a step of ${step} px`, count(typical('descriptors')), ...parts, times(total / ours)];
  });
  return table(
    ['One 150×150 picture', 'Descriptors', 'SIFT', 'Coding and pooling', 'Time', '`paper` is faster by'],
    [['**`paper`**, to scores', '', '', '', duration(ours), ''], ...rows],
  );
}
