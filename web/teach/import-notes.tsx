import { project } from '../storage/stores.js';
import { Callout } from '../ui/callout.js';
import { count } from '../ui/text.js';
import { groupBy } from '../project/view.js';
import { cutShort } from './jobs/cut-short.js';
import { dismissRefused, refusedFiles } from './jobs/import.js';

export function RefusedFiles() {
  const files = refusedFiles.value;
  if (!files) return null;
  // The rarest reason first, since a long list of stray files would bury a damaged archive.
  const byReason = [...groupBy(files, ({ reason }) => reason)].sort(([, a], [, b]) => a.length - b.length);
  return (
    <Callout tone="error" reveal={files}>
      <strong>{count(files.length, 'file was', 'files were')} left out</strong>
      <dl class="scroller refused" tabIndex={0} aria-label="Files that were left out">
        {byReason.map(([reason, paths]) => (
          <div key={reason}>
            <dt class="figure">{paths.map(({ path }) => path).join(', ')}</dt>
            <dd>{reason}</dd>
          </div>
        ))}
      </dl>
      <button class="button small" onClick={dismissRefused}>
        Dismiss
      </button>
    </Callout>
  );
}

export function CutShortImports() {
  return (
    <>
      {cutShort.value.map((entry) => (
        <Callout key={entry.id} tone="warning">
          <p>
            <strong>The import of {entry.what} was cut short</strong> when its tab closed. Import the same again, and
            only what is missing is added.
          </p>
          <button class="button small" onClick={() => project.remove([entry])}>
            Dismiss
          </button>
        </Callout>
      ))}
    </>
  );
}
