import { limits } from 'midfea/train';
import { useEffect, useRef, useState } from 'preact/hooks';
import { addClass, deleteClass } from '../project/edits.js';
import type { Id } from '../project/entries.js';
import { project } from '../storage/stores.js';
import { Icon } from '../ui/icon.js';
import { ClassCard, useImportTarget } from './class-card.js';
import { CutShortImports, RefusedFiles } from './import-notes.js';
import { Setback } from './progress.js';
import { ProjectBar } from './project-bar.js';
import { RiskWarning, StorageWarning } from './storage-warnings.js';

const cardsPerFrame = 6;

/** Keeps ahead of `total` over a few frames, so that a long list never arrives in one task. */
function useGradually(total: number): number {
  const [shown, setShown] = useState(cardsPerFrame);
  useEffect(() => {
    if (shown > total && shown <= total + cardsPerFrame) return;
    const request = requestAnimationFrame(() => setShown(Math.min(total, shown) + cardsPerFrame));
    return () => cancelAnimationFrame(request);
  }, [shown, total]);
  return shown;
}

export function ClassList() {
  const list = useRef<HTMLElement>(null);
  const [added, setAdded] = useState<Id>();
  const { taught, settings } = project.view;
  const shown = useGradually(taught.length);
  useEffect(() => {
    const name = document.getElementById(`name-${added}`) as HTMLInputElement | null;
    name?.focus();
    name?.select();
  }, [added]);
  return (
    <section ref={list} class="step classes" tabIndex={-1} aria-labelledby="classes-heading" {...useImportTarget()}>
      <h2 id="classes-heading">Collect examples</h2>
      <ProjectBar />
      <StorageWarning />
      <Setback at={({ kind, classId }) => kind !== 'training' && !classId} />
      <CutShortImports />
      <RefusedFiles />
      {taught.slice(0, shown).map((entry, index) => (
        <ClassCard
          key={entry.id}
          of={entry}
          index={index}
          onDelete={() => {
            list.current?.focus({ preventScroll: true });
            deleteClass(project, entry);
          }}
        />
      ))}
      {settings.task === 'classes' && taught.length < limits.classes && (
        <button class="button add-class" onClick={() => setAdded(addClass(project))}>
          <Icon name="plus" />
          Add a class
        </button>
      )}
      <RiskWarning />
    </section>
  );
}
