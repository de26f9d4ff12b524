import type { StorageFailure } from '../storage/saved-map.js';
import { saveAll, storageFailure } from '../storage/stores.js';
import { Callout } from '../ui/callout.js';
import { Icon } from '../ui/icon.js';
import { canDownload, downloadProject, isAtRisk } from './jobs/export.js';

const onlyHere = 'only in this tab, and will be lost when it closes.';

export const storageFailures: Record<StorageFailure, { title: string; advice: string }> = {
  full: { title: 'The disk is full', advice: `Your latest changes are ${onlyHere} Empty the bin, or free some space.` },
  refused: {
    title: 'This browser is not keeping your work',
    advice: `Your latest changes are ${onlyHere} Allow this site to store data.`,
  },
  lost: { title: 'This site’s storage was cleared', advice: `Your work is now ${onlyHere}` },
  unreadable: {
    title: 'Saved work could not be read',
    advice: 'What you see may not be all of it. Allow this site to store data, download anything new, and reload.',
  },
};

function DownloadCopy() {
  return (
    <button class="button small" disabled={!canDownload.value} onClick={() => void downloadProject()}>
      <Icon name="download" />
      Download a copy
    </button>
  );
}

export function StorageWarning() {
  const failure = storageFailure.value;
  if (!failure) return null;
  return (
    <Callout tone="error">
      <strong>{storageFailures[failure].title}</strong>
      <p>{storageFailures[failure].advice}</p>
      <div class="toolbar">
        <DownloadCopy />
        {failure !== 'unreadable' && (
          <button class="button small" onClick={() => void saveAll()}>
            Try saving again
          </button>
        )}
      </div>
    </Callout>
  );
}

export function RiskWarning() {
  if (!isAtRisk.value || storageFailure.value) return null;
  return (
    <Callout tone="warning">
      <p>
        <strong>This browser has not promised to keep your pictures.</strong> It may delete them when space runs low,
        and Safari does after seven days without a visit.
      </p>
      <DownloadCopy />
    </Callout>
  );
}
