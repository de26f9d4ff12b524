import { runSections } from '../common/results-page.ts';
import { peerAnswers } from '../peer/head.ts';
import { caltechTable } from './caltech.ts';
import { confidenceTable, neuronTable } from './head.ts';
import { byCli, byPackage } from './learners.ts';
import { honestyTable, peopleTable } from './people.ts';
import { learningCurves, PEER, taskTable } from './teach.ts';
import { leftOutClasses, unknownRates } from './unknown.ts';
import { webcamTables } from './webcam.ts';

const cli = { CLI: byCli() };
const compact = { '`compact`': byCli('--recipe', 'compact') };

await runSections('docs/accuracy.md', {
  teach: { measure: () => taskTable({ ...cli, Package: byPackage, ...compact }) },
  people: { measure: () => peopleTable({ [PEER]: peerAnswers, ...cli }) },
  honesty: { measure: honestyTable },
  neurons: { measure: neuronTable },
  confidence: { measure: confidenceTable },
  unknown: { measure: () => unknownRates(cli) },
  'left-out': { measure: () => leftOutClasses(cli) },
  curves: { costly: true, measure: learningCurves },
  webcam: { costly: true, measure: () => webcamTables({ [PEER]: peerAnswers, ...cli }) },
  caltech: {
    costly: true,
    measure: () =>
      caltechTable({ [PEER]: peerAnswers, '`default`': byCli(), '`accurate`': byCli('--recipe', 'accurate') }),
  },
});
