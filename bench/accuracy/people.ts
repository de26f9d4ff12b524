// One task recorded by ten people, each in their own room: does what one teaches hold for another?
import { readdirSync } from 'node:fs';
import { trainingReport } from '../common/cli.ts';
import { inTurn } from '../common/in-turn.ts';
import { shared } from '../common/paths.ts';
import { listPictures, type Picture, type Split } from '../common/pictures.ts';
import { percent, table } from '../common/results-page.ts';
import { average } from '../common/scores.ts';
import { byCli, type Learner, scoreOf } from './learners.ts';

/** Each person's frames, with the person as their burst. */
function people(): Picture[][] {
  return readdirSync(shared('data', 'people'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => listPictures(shared('data', 'people', name)).map((picture) => ({ ...picture, burst: name })));
}

const everyFourth = (pictures: Picture[]) => pictures.filter((_, index) => index % 4 === 0);
const unmarked = (pictures: Picture[]) => pictures.map(({ path, label }) => ({ path, label }));

function inTurnAlone(split: (one: Picture[], rest: Picture[]) => Split): Split[] {
  const all = people();
  return all.map((one) => split(one, all.filter((other) => other !== one).flat()));
}

const oneTeaches = () => inTurnAlone((one, rest) => ({ train: unmarked(one), test: rest }));
const nineTeach = () => inTurnAlone((one, rest) => ({ train: unmarked(everyFourth(rest)), test: one }));

const scoresOf = (learner: Learner, splits: Split[]) => inTurn(splits, (split) => scoreOf(learner, split));

export async function peopleTable(learners: Record<string, Learner>): Promise<string> {
  const protocols = { 'One teaches, nine try': oneTeaches(), 'Nine teach, the tenth tries': nineTeach() };
  const rows = await inTurn(Object.entries(protocols), async ([name, splits]) => {
    const columns = await inTurn(Object.values(learners), (learner) => scoresOf(learner, splits));
    return [name, ...columns.map((scores) => `${percent(average(scores))} (${percent(Math.min(...scores))})`)];
  });
  return table(['Mean (worst) of ten turns', ...Object.keys(learners)], rows);
}

/** What `train` reports with each person as a burst, beside what the other half of the people then score. */
export async function honestyTable(): Promise<string> {
  const all = people();
  const halves = [all.slice(0, 5).flat(), all.slice(5).flat()];
  const rows = await inTurn([0, 1], async (half) => {
    const [train = [], test = []] = [halves[half], halves[1 - half]];
    const scored = await scoreOf(byCli(), { train, test });
    return [half ? 'The last five' : 'The first five', await trainingReport(train), percent(scored)];
  });
  return table(['Taught by', 'The report says', 'The other five score'], rows);
}
