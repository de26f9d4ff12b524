// `npm run bench:convnet -- [SECTION...]` measures what docs/convnet.md reports, and rewrites its tables.
import { runSections } from '../common/results-page.ts';
import { browserTable } from './browser.ts';
import { controlsTable, paperTable, patchesTable, randomNetwork } from './caltech.ts';
import { inferenceTable } from './inference.ts';

await runSections('docs/convnet.md', {
  inference: { measure: inferenceTable },
  caltech: { measure: paperTable },
  patches: { measure: patchesTable },
  controls: { measure: controlsTable },
  browser: { measure: async () => browserTable((await randomNetwork()).model) },
});
