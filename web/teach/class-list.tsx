import { useEffect, useRef, useState } from 'preact/hooks';
import { Callout } from '../ui/callout.js';
import { useDropTarget } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { count } from '../ui/text.js';
import { ClassCard } from './class-card.js';
import { addClass, deleteClass } from './project/edits.js';
import { importFiles, skipped } from './project/import.js';
import { classes, store } from './project/state.js';
import { ProjectBar, StorageWarning } from './project-bar.js';

const mostSkippedShown = 8;
const cardsPerFrame = 6;

function SkippedFiles() {
  const files = skipped.value;
  if (files.length === 0) return null;
  return (
    <Callout tone="error">
      <strong>{count(files.length, 'file was', 'files were')} left out</strong>
      <ul>
        {files.slice(0, mostSkippedShown).map(({ path, reason }, index) => (
          <li key={index}>
            <bdi class="figure">{path}</bdi>: {reason}
          </li>
        ))}
        {files.length > mostSkippedShown && <li>and {files.length - mostSkippedShown} more</li>}
      </ul>
      <button class="button small" onClick={() => (skipped.value = [])}>
        Dismiss
      </button>
    </Callout>
  );
}

/** Rises to `total` over a few frames, so that a long list never arrives in one task. */
function useGradually(total: number): number {
  const [shown, setShown] = useState(cardsPerFrame);
  useEffect(() => {
    if (shown === total) return;
    const request = requestAnimationFrame(() => setShown(Math.min(total, shown + cardsPerFrame)));
    return () => cancelAnimationFrame(request);
  }, [shown, total]);
  return shown;
}

export function ClassList() {
  const adder = useRef<HTMLButtonElement>(null);
  const [newest, setNewest] = useState<number>();
  const shown = useGradually(classes.value.length);
  return (
    <section
      class="step classes"
      aria-labelledby="classes-heading"
      {...useDropTarget((files) => void importFiles(files))}
    >
      <h2 id="classes-heading">Collect examples</h2>
      <ProjectBar />
      <StorageWarning />
      <SkippedFiles />
      {classes.value.slice(0, shown).map((entry, index) => (
        <ClassCard
          key={entry.id}
          of={entry}
          index={index}
          isNew={entry.id === newest}
          onDelete={() => {
            adder.current?.focus({ preventScroll: true });
            deleteClass(entry);
          }}
        />
      ))}
      <button ref={adder} class="button add-class" disabled={!store.loaded.value} onClick={() => setNewest(addClass())}>
        <Icon name="plus" />
        Add a class
      </button>
    </section>
  );
}
