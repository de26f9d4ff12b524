import { useEffect, useState } from 'preact/hooks';
import { hasUnsaved, project, storageFailure } from '../storage/stores.js';
import { IconButton } from '../ui/controls.js';
import { count } from '../ui/text.js';
import { Bin } from './bin.js';
import { busyWith } from './jobs/activity.js';
import { canDownload, downloadProject, isAtRisk } from './jobs/export.js';
import { Progress } from './progress.js';
import { storageFailures } from './storage-warnings.js';

const newsMs = 8000;

function News() {
  const news = project.news.value;
  // What was done on another page is no news here.
  const [stale, setStale] = useState(news);
  useEffect(() => {
    const timer = setTimeout(() => setStale(news), newsMs);
    return () => clearTimeout(timer);
  }, [news]);
  const text = news === stale ? undefined : news?.text;
  return (
    <p class="news" title={text}>
      <span role="status">{text}</span>
      {!text && isAtRisk.value && !storageFailure.value && 'At risk: download a copy'}
    </p>
  );
}

function SaveStatus() {
  const failure = storageFailure.value;
  const pictures = count(project.view.pictures.size, 'picture');
  return (
    <p data-testid="save-status" data-failed={failure}>
      {failure
        ? `Not saved. ${storageFailures[failure].title}`
        : `${pictures}, ${hasUnsaved.value ? 'saving…' : 'saved locally'}`}
    </p>
  );
}

function HistoryButton({ direction, label }: { direction: 'undo' | 'redo'; label: string }) {
  const step = project.history.value[direction === 'undo' ? 'done' : 'undone'].at(-1);
  return (
    <IconButton
      icon={direction}
      label={step ? `${label}: ${step.label}` : label}
      disabled={!step}
      data-repeatable
      onClick={() => project[direction]()}
    />
  );
}

/** Always in view, in room of its own, so that what it says never covers a button. */
export function StatusBar() {
  const isMovingFiles = busyWith.value === 'importing' || busyWith.value === 'exporting';
  return (
    <aside class="status-bar" aria-label="Status and history">
      <Progress of={['importing', 'exporting']} />
      <div class={isMovingFiles ? 'visually-hidden' : 'status'}>
        <SaveStatus />
        <News />
      </div>
      <HistoryButton direction="undo" label="Undo" />
      <HistoryButton direction="redo" label="Redo" />
      <Bin />
      <IconButton
        icon="download"
        label="Download project"
        text="Download project"
        disabled={!canDownload.value}
        onClick={() => void downloadProject()}
      />
    </aside>
  );
}
