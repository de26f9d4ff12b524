import { useRef, useState } from 'preact/hooks';
import { deletePictures, markTake, movePictures, setValue, tidyName } from '../project/edits.js';
import type { Picture, Take } from '../project/view.js';
import { project } from '../storage/stores.js';
import { Icon } from '../ui/icon.js';
import { useGesture } from './one-step.js';
import { PictureStrip } from './picture-strip.js';
import { ValueControl } from './value-control.js';

interface ToolsProps {
  noun: string;
  pictures: Picture[];
  /** Called just before they leave the take. */
  onLeaving: (pictures: Picture[]) => void;
}

function MoveAndDelete({ noun, pictures, onLeaving }: ToolsProps) {
  const others = project.view.taught.filter(({ id }) => id !== pictures[0]!.classId);
  return (
    <div class="toolbar">
      {others.length > 0 && (
        <select
          class="small"
          aria-label={`Move ${noun} to`}
          value=""
          onChange={({ currentTarget }) => {
            const to = others[currentTarget.selectedIndex - 1]!;
            currentTarget.value = '';
            onLeaving(pictures);
            movePictures(project, pictures, to);
          }}
        >
          <option value="" disabled>
            Move to…
          </option>
          {others.map(({ id, name }) => (
            <option key={id}>{name}</option>
          ))}
        </select>
      )}
      <button
        class="button small"
        onClick={() => {
          onLeaving(pictures);
          deletePictures(project, pictures);
        }}
      >
        <Icon name="trash" />
        Delete {noun}
      </button>
    </div>
  );
}

function GroupField({ take }: { take: Take }) {
  const gesture = useGesture();
  const [draft, setDraft] = useState<string>();
  const saved = take.group ?? '';
  const known = new Set(Array.from(project.view.pictures.values(), ({ group }) => group ?? '').filter(Boolean));
  const listId = `groups-${take.pictures[0]!.id}`;
  return (
    <label class="labelled">
      Person or place
      <input
        class="field"
        dir="auto"
        maxLength={100}
        list={listId}
        placeholder="Such as Kitchen"
        value={draft !== undefined && tidyName(draft) === saved ? draft : saved}
        onInput={({ currentTarget: { value } }) => {
          setDraft(value);
          markTake(project, take, tidyName(value), gesture.step());
        }}
        onBlur={gesture.end}
      />
      <datalist id={listId}>
        {[...known].map((group) => (
          <option key={group} value={group} />
        ))}
      </datalist>
    </label>
  );
}

interface TakeProps {
  take: Take;
  /** Its place in its class, from 1. */
  number: number;
  /** Called before the last picture goes, and the row with it. */
  onEmptied: () => void;
}

export function TakeRow({ take, number, onEmptied }: TakeProps) {
  const row = useRef<HTMLLIElement>(null);
  const gesture = useGesture();
  const [open, setOpen] = useState(false);
  const [selectedId, setSelectedId] = useState<string>();
  const { pictures } = take;
  const selected = pictures.find(({ id }) => id === selectedId);
  const title = `${take.recorded ? 'Recording' : 'Files'} ${number}`;

  function onLeaving(leaving: Picture[]): void {
    if (leaving.length === pictures.length) return onEmptied();
    const place = pictures.indexOf(leaving[0]!);
    setSelectedId((pictures[place - 1] ?? pictures[place + 1])?.id);
    row.current?.querySelector<HTMLElement>('.strip')?.focus();
  }

  return (
    <li ref={row} class="take" aria-label={title}>
      <PictureStrip
        label={`Pictures of ${title}`}
        pictures={pictures}
        selected={selected}
        onSelect={(picture) => {
          setSelectedId(picture?.id);
          setOpen(false);
        }}
        onDelete={(picture) => {
          onLeaving([picture]);
          deletePictures(project, [picture]);
        }}
      />
      <button
        class="button quiet take-menu"
        aria-label={`Options for ${title}`}
        title={`Options for ${title}`}
        aria-expanded={open}
        onClick={() => {
          setSelectedId(undefined);
          setOpen(!open);
        }}
      >
        <span class="figure">
          {pictures.length} <Icon name="more" />
        </span>
        {take.group && <bdi>{take.group}</bdi>}
      </button>
      {take.value !== undefined && (
        <ValueControl
          label={`Number of ${title}`}
          value={take.value}
          onInput={(value) => setValue(project, take, value, gesture.step())}
          onDone={gesture.end}
        />
      )}
      {selected && <MoveAndDelete noun="picture" pictures={[selected]} onLeaving={onLeaving} />}
      {open && (
        <>
          <MoveAndDelete noun={take.recorded ? 'recording' : 'these'} pictures={pictures} onLeaving={onLeaving} />
          <GroupField take={take} />
        </>
      )}
    </li>
  );
}
