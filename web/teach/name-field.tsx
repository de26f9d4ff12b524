import { useRef, useState } from 'preact/hooks';
import { objectionTo, renameClass, tidyName } from '../project/edits.js';
import type { ProjectClass } from '../project/view.js';
import { project } from '../storage/stores.js';
import { historyKey, useGesture } from './one-step.js';

/** Saves as it is typed in. While the name will not do, the class keeps the one that it had. */
export function NameField({ of: { id, name } }: { of: ProjectClass }) {
  const gesture = useGesture();
  const [draft, setDraft] = useState<{ text: string; objection: string | undefined }>();
  const earlier = useRef(name);
  if (!draft) earlier.current = name;

  function type(text: string): void {
    const wanted = tidyName(text);
    const objection = objectionTo(project, id, wanted);
    if (objection || wanted === earlier.current) gesture.cancel();
    else renameClass(project, id, wanted, gesture.step());
    setDraft({ text, objection });
  }

  function finish(): void {
    if (draft?.objection) project.announce(`${draft.objection} It is still “${name}”.`);
    gesture.end();
    setDraft(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (historyKey(event) && draft?.objection) {
      // This text is no step, so it is all that there is to undo.
      event.preventDefault();
      event.stopPropagation();
    }
    if (historyKey(event) || event.key === 'Enter') finish();
  }

  return (
    <>
      <input
        class="name"
        id={`name-${id}`}
        aria-label="Class name"
        aria-invalid={draft?.objection !== undefined}
        dir="auto"
        maxLength={100}
        autocomplete="off"
        enterkeyhint="done"
        value={draft?.text ?? name}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {draft?.text.trim() && draft.objection && (
        <span class="objection" role="alert">
          Name taken
        </span>
      )}
    </>
  );
}
