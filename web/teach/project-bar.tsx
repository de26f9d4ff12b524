import { useEffect } from 'preact/hooks';
import { taughtStore } from '../models/taught.js';
import { Callout } from '../ui/callout.js';
import { FileButton, IconButton } from '../ui/controls.js';
import type { NamedFile } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { complain, withdrawComplaint } from '../ui/notices.js';
import { count } from '../ui/text.js';
import { Progress } from './progress.js';
import { lastDone, startOver, undo } from './project/edits.js';
import { downloadProject } from './project/export.js';
import { importFiles } from './project/import.js';
import { sampleCount, store } from './project/state.js';

const stores = [store, taughtStore];
const storageFailure = () => store.failure.value ?? taughtStore.failure.value;

function undoOnShortcut(event: KeyboardEvent): void {
  const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (typing || event.shiftKey || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  undo();
}

function SaveStatus() {
  const pictures = count(sampleCount.value, 'picture');
  let text = `${pictures}, saved locally`;
  if (stores.some(({ saving }) => saving.value)) text = `${pictures}, saving…`;
  if (storageFailure()) text = `${pictures}, not all saved`;
  return (
    <p class="hint grow" data-testid="save-status">
      {store.loaded.value ? text : 'Opening your project…'}
    </p>
  );
}

export function StorageWarning() {
  const failure = storageFailure();
  const full = failure?.name === 'QuotaExceededError';
  const title = failure && (full ? 'The disk is full' : 'This browser is not keeping your work');
  // Someone who is recording into a class further down cannot see the callout.
  useEffect(() => {
    if (!title) return;
    complain(`${title}, so your latest changes are not saved.`);
    return withdrawComplaint;
  }, [title]);
  if (!title) return null;
  return (
    <Callout tone="error">
      <strong>{title}</strong>
      <p>
        Your latest changes are only in this tab, and will be lost when it closes. Download the project, or{' '}
        {full ? 'free some space' : 'allow this site to store data'} and try again.
      </p>
      <button class="button small" onClick={() => stores.forEach((each) => each.save())}>
        Try saving again
      </button>
    </Callout>
  );
}

export function ProjectBar() {
  useEffect(() => {
    addEventListener('keydown', undoOnShortcut);
    return () => removeEventListener('keydown', undoOnShortcut);
  }, []);
  const add = (files: NamedFile[]) => void importFiles(files);
  const isEmpty = !store.loaded.value || sampleCount.value === 0;
  return (
    <div class="project-bar" role="group" aria-label="Project">
      <div class="toolbar">
        <FileButton icon="file" pick="files" label="Import a project or Teachable Machine archive" onFiles={add}>
          Import
        </FileButton>
        <FileButton icon="folder" pick="folder" label="Folder of class folders" onFiles={add}>
          Folder
        </FileButton>
        <button
          class="button"
          aria-label="Download project"
          title="Download project"
          disabled={isEmpty}
          onClick={() => void downloadProject()}
        >
          <Icon name="download" />
          Download
        </button>
      </div>
      <div class="toolbar">
        <SaveStatus />
        <IconButton
          icon="undo"
          label={`Undo${lastDone.value ? `: ${lastDone.value}` : ''}`}
          disabled={!lastDone.value}
          onClick={() => undo()}
        />
        <button class="button quiet" disabled={isEmpty} onClick={startOver}>
          Start over
        </button>
      </div>
      <Progress of={['importing', 'exporting']} />
    </div>
  );
}
