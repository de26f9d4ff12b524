import { runSections } from '../common/results-page.ts';
import { batchTable, scaleTable } from './command-line.ts';
import { CAMERA } from './fixtures.ts';
import { backendTable, frameTable, paperTable, videoTable } from './frame.ts';
import { enduranceTable, projectMemoryTable } from './memory.ts';
import { nativeTable, stagesTable } from './stages.ts';
import { startTable } from './start.ts';
import { teachingTable } from './teaching.ts';
import { modelsTable, projectsTable, sourcesTable } from './wide.ts';

await runSections('docs/speed.md', {
  frame: { measure: frameTable },
  video: { measure: videoTable },
  start: { measure: startTable },
  teaching: { measure: teachingTable },
  native: { measure: nativeTable },
  batch: { measure: batchTable },
  stages: { measure: () => stagesTable('default', CAMERA) },
  paper: { measure: paperTable, costly: true },
  backends: { measure: backendTable, costly: true },
  scale: { measure: scaleTable, costly: true },
  memory: { measure: projectMemoryTable, costly: true },
  endurance: { measure: enduranceTable, costly: true },
  models: { measure: modelsTable, costly: true },
  sources: { measure: sourcesTable, costly: true },
  projects: { measure: projectsTable, costly: true },
});
