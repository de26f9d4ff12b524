import { useEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../project/view.js';
import { useOnScreen } from '../ui/use-on-screen.js';
import { Thumbnail } from './thumbnail.js';

const pitch = 52;

interface StripProps {
  label: string;
  pictures: Picture[];
  selected: Picture | undefined;
  onSelect: (picture: Picture | undefined) => void;
  onDelete: (picture: Picture) => void;
}

/** Pictures, newest first. Only those in sight exist in the page, so thousands cost no more than twenty. */
export function PictureStrip({ label, pictures, selected, onSelect, onDelete }: StripProps) {
  const list = useRef<HTMLDivElement>(null);
  const onScreen = useOnScreen(list);
  const [view, setView] = useState({ left: 0, width: 0 });
  const measure = () => list.current && setView({ left: list.current.scrollLeft, width: list.current.clientWidth });
  useEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  const newestFirst = pictures.toReversed();
  const first = Math.max(0, Math.floor(view.left / pitch) - 1);
  const inSight = onScreen ? newestFirst.slice(first, first + Math.ceil(view.width / pitch) + 3) : [];

  function select(wanted: number): void {
    const index = Math.max(0, Math.min(pictures.length - 1, wanted));
    const left = index * pitch;
    onSelect(newestFirst[index]);
    list.current?.scrollTo({ left: Math.min(left, Math.max(view.left, left + pitch - view.width)) });
    measure();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const far = pictures.length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -12, PageDown: 12, Home: -far, End: far };
    if (event.key in steps)
      select((selected ? newestFirst.indexOf(selected) : -1) + steps[event.key as keyof typeof steps]);
    else if (selected && ['Delete', 'Backspace'].includes(event.key)) onDelete(selected);
    else if (event.key === 'Escape') onSelect(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={list}
      class="strip"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-orientation="horizontal"
      aria-activedescendant={selected && inSight.includes(selected) ? `picture-${selected.id}` : undefined}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div style={{ width: `${pictures.length * pitch}px` }}>
        {inSight.map((picture, offset) => (
          <div
            key={picture.id}
            id={`picture-${picture.id}`}
            role="option"
            aria-label={`Picture ${pictures.length - first - offset}`}
            aria-selected={picture === selected}
            aria-posinset={first + offset + 1}
            aria-setsize={pictures.length}
            style={{ translate: `${(first + offset) * pitch}px` }}
            onClick={() => onSelect(picture === selected ? undefined : picture)}
          >
            <Thumbnail file={picture.file} />
          </div>
        ))}
      </div>
    </div>
  );
}
