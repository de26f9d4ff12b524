import { runSections } from '../common/results-page.ts';
import { peerAnswers } from '../peer/head.ts';
import { caltechTable } from './caltech.ts';
import { byCli, byPackage, joinedWithPeer } from './learners.ts';
import { learningCurves, PEER, taskTable } from './teach.ts';
import { leftOutClasses, unknownRates } from './unknown.ts';
import { webcamTables } from './webcam.ts';

const defaults = { CLI: byCli(), Package: byPackage };
const accurate = ['--recipe', 'accurate'];

await runSections('docs/accuracy.md', {
  teach: { measure: () => taskTable(defaults) },
  curves: { measure: learningCurves },
  webcam: { measure: () => webcamTables({ [PEER]: peerAnswers, ...defaults }) },
  choices: { measure: () => taskTable({ '`accurate`': byCli(...accurate), '`default`, joined': joinedWithPeer() }) },
  unknown: { measure: () => unknownRates(defaults) },
  'left-out': { measure: () => leftOutClasses(defaults) },
  caltech: {
    costly: true,
    measure: () =>
      caltechTable({
        [PEER]: peerAnswers,
        '`accurate`': byCli(...accurate),
        '`accurate`, joined': joinedWithPeer(...accurate),
      }),
  },
});
