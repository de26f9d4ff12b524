import { runSections } from '../common/results-page.ts';
import { stagesTable } from '../speed/stages.ts';
import { cnnTable, departureTable, mainTable, neuronSweep, projectionSweep, weightSweep } from './caltech.ts';
import { ageTable, identityTable, selfTaughtTable } from './faces.ts';
import { PAPER_PICTURE, siftTable } from './timing.ts';

await runSections('docs/paper.md', {
  caltech: { measure: mainTable },
  departures: { measure: departureTable },
  projection: { measure: projectionSweep },
  neurons: { measure: neuronSweep },
  weights: { measure: weightSweep },
  cnn: { measure: cnnTable },
  identity: { measure: identityTable },
  'self-taught': { measure: selfTaughtTable },
  age: { measure: ageTable },
  sift: { measure: siftTable },
  stages: { measure: () => stagesTable('paper', PAPER_PICTURE) },
});
