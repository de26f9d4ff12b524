import { shared } from '../common/paths.ts';
import { listPictures, shuffled } from '../common/pictures.ts';
import { buildProgram, output } from '../common/programs.ts';
import { duration, table, times } from '../common/results-page.ts';

/** Times are in milliseconds. */
type Race = Record<'side' | 'steps' | 'tensor' | 'coordinate' | 'steepest', number>;

export function inferenceTable(): Promise<string> {
  const pictures = shuffled(listPictures(shared('data', 'caltech101')), 1).slice(0, 64);
  const lines = output(buildProgram('native', 'inference_times'), ...pictures.map(({ path }) => path));
  const races = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Race);
  const rows = races.map(({ side, steps, coordinate, steepest }) => [
    `${side}×${side}`,
    steps,
    duration(steepest),
    duration(coordinate),
    times(steepest / coordinate),
  ]);
  const tensor = duration(Math.min(...races.map((race) => race.tensor)));
  const results = table(
    ['Crop', 'Steps of steepest descent', 'Their time', 'ConvCoD, to the same loss', 'Speed'],
    rows,
  );
  return Promise.resolve(
    `${results}\n\nConvCoD also needs the similarity tensor, which takes ${tensor} for each dictionary.`,
  );
}
