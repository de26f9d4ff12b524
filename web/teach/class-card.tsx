import { useRef, useState } from 'preact/hooks';
import { changeSettings } from '../project/edits.js';
import { numberClassId, type Id } from '../project/entries.js';
import { takesOf, type ProjectClass } from '../project/view.js';
import { project } from '../storage/stores.js';
import { classStyle } from '../ui/colour.js';
import { FileButton, IconButton, NumberField } from '../ui/controls.js';
import { useDropTarget } from '../ui/files.js';
import { count } from '../ui/text.js';
import { reportSetback } from './jobs/activity.js';
import { importFiles } from './jobs/import.js';
import { nextValue } from './jobs/record.js';
import { NameField } from './name-field.js';
import { useGesture } from './one-step.js';
import { Setback } from './progress.js';
import { RecordButtons } from './record-buttons.js';
import { TakeRow } from './take-row.js';
import { ValueControl } from './value-control.js';

const takesAtFirst = 6;

/** Attributes that make an element import what is dropped on it, into one class if that is given. */
export const useImportTarget = (classId?: Id) =>
  useDropTarget(
    (files) => void importFiles(files, classId),
    (text) => reportSetback({ kind: 'importing', classId }, { text }),
  );

function NextNumber() {
  const gesture = useGesture();
  const end = (name: 'lowest' | 'highest', label: string) => (
    <NumberField
      label={label}
      value={project.view.settings[name]}
      onInput={(value) => changeSettings(project, 'the range', { [name]: value }, gesture.step())}
      onDone={gesture.end}
    />
  );
  return (
    <>
      <div class="toolbar range hint">
        From {end('lowest', 'Lowest number')} to {end('highest', 'Highest number')}
      </div>
      <p class="hint">Set the slider to the right answer, and record. Then do so for other numbers.</p>
      {/* This number is no part of the project yet, so what is typed for it is the browser's to undo. */}
      <div onKeyDown={(event) => (event.target as HTMLInputElement).type === 'number' && event.stopPropagation()}>
        <ValueControl label="Next number" value={nextValue.value} onInput={(value) => (nextValue.value = value)} />
      </div>
    </>
  );
}

export function ClassCard({ of, index, onDelete }: { of: ProjectClass; index: number; onDelete: () => void }) {
  const card = useRef<HTMLElement>(null);
  const [shown, setShown] = useState(takesAtFirst);
  const add = (files: Parameters<typeof importFiles>[0]) => void importFiles(files, of.id);
  const isNumber = of.id === numberClassId;
  const takes = takesOf(of.pictures).reverse();
  return (
    <section
      ref={card}
      class="panel class-card"
      role="group"
      tabIndex={-1}
      aria-label={of.name}
      style={classStyle(index)}
      {...useImportTarget(of.id)}
    >
      <div class="toolbar">
        <span class="swatch" />
        {isNumber ? <h3 class="name">{of.name}</h3> : <NameField of={of} />}
        <span class="figure tally">{count(of.pictures.length, 'picture')}</span>
        {!isNumber && <IconButton icon="trash" label="Delete class" onClick={onDelete} />}
      </div>
      {isNumber && <NextNumber />}
      <div class="toolbar">
        <RecordButtons classId={of.id} />
        <FileButton icon="picture" label="Add pictures" pick="files" accept="image/*,.zip" onFiles={add} />
        <FileButton icon="folder" label="Add a folder of pictures" pick="folder" onFiles={add} />
      </div>
      <Setback at={({ classId }) => classId === of.id} />
      {takes.length === 0 ? (
        <p class="placeholder">or drop pictures here</p>
      ) : (
        <ul class="takes">
          {takes.slice(0, shown).map((take, place) => (
            <TakeRow
              key={take.id}
              take={take}
              number={takes.length - place}
              onEmptied={() => card.current?.focus({ preventScroll: true })}
            />
          ))}
        </ul>
      )}
      {takes.length > shown && (
        <button class="button quiet small" onClick={() => setShown(shown + 4 * takesAtFirst)}>
          Show more ({takes.length - shown})
        </button>
      )}
    </section>
  );
}
