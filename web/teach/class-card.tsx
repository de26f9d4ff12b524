import { useEffect, useRef, useState } from 'preact/hooks';
import { classStyle } from '../ui/colour.js';
import { FileButton, IconButton } from '../ui/controls.js';
import { useDropTarget, type NamedFile } from '../ui/files.js';
import { complain } from '../ui/notices.js';
import { count } from '../ui/text.js';
import { renameClass } from './project/edits.js';
import { importFiles } from './project/import.js';
import type { ProjectClass } from './project/state.js';
import { RecordButtons } from './record-buttons.js';
import { SampleStrip } from './sample-strip.js';

/** Saves as it is typed in. Leaving it with a name that will not do brings the earlier one back. */
function NameField({ id, name, takeFocus }: { id: number; name: string; takeFocus: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<{ text: string; earlier: string; problem: string | undefined }>();
  useEffect(() => {
    if (!takeFocus) return;
    input.current?.focus();
    input.current?.select();
  }, [takeFocus]);

  return (
    <input
      ref={input}
      class="name"
      aria-label="Class name"
      aria-invalid={draft?.problem !== undefined}
      dir="auto"
      maxLength={100}
      autocomplete="off"
      enterkeyhint="done"
      value={draft?.text ?? name}
      onInput={({ currentTarget: { value: text } }) =>
        setDraft({ text, earlier: draft?.earlier ?? name, problem: renameClass(id, text) })
      }
      onChange={() => {
        if (draft?.problem) {
          renameClass(id, draft.earlier);
          complain(`${draft.problem} It is still called “${draft.earlier}”.`);
        }
        setDraft(undefined);
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}

interface ClassCardProps {
  of: ProjectClass;
  index: number;
  isNew: boolean;
  onDelete: () => void;
}

export function ClassCard({ of, index, isNew, onDelete }: ClassCardProps) {
  const card = useRef<HTMLElement>(null);
  const add = (files: NamedFile[]) => void importFiles(files, of.id);
  const focusRecord = () => card.current?.querySelector<HTMLElement>('.record')?.focus();
  return (
    <section
      ref={card}
      class="panel class-card"
      role="group"
      aria-label={of.name}
      style={classStyle(index)}
      {...useDropTarget(add)}
    >
      <div class="toolbar">
        <span class="swatch" />
        <NameField id={of.id} name={of.name} takeFocus={isNew} />
        <span class="figure tally">{count(of.samples.length, 'picture')}</span>
        <IconButton icon="trash" label="Delete class" onClick={onDelete} />
      </div>
      <div class="toolbar">
        <RecordButtons classId={of.id} />
        <FileButton icon="picture" label="Add pictures" pick="files" accept="image/*,.zip" onFiles={add} />
        <FileButton icon="folder" label="Add a folder of pictures" pick="folder" onFiles={add} />
      </div>
      {of.samples.length > 0 ? (
        <SampleStrip of={of} onEmptied={focusRecord} />
      ) : (
        <p class="placeholder">or drop pictures here</p>
      )}
    </section>
  );
}
