import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../ui/icon.js';
import { useOnScreen } from '../ui/use-on-screen.js';
import { deleteSamples } from './project/edits.js';
import type { ProjectClass, SampleEntry } from './project/state.js';
import { Thumbnail } from './thumbnail.js';

const pitch = 60;
const mostInOneRow = 6;

interface StripProps {
  of: ProjectClass;
  /** Called before the last picture goes, and the strip with it. */
  onEmptied: () => void;
}

/** A class's pictures, newest first. Only those in sight exist in the page, so thousands cost no more than twenty. */
export function SampleStrip({ of: { name, samples }, onEmptied }: StripProps) {
  const list = useRef<HTMLDivElement>(null);
  const onScreen = useOnScreen(list);
  const [view, setView] = useState({ left: 0, width: 0 });
  const [selectedId, setSelectedId] = useState<number>();
  const measure = () => list.current && setView({ left: list.current.scrollLeft, width: list.current.clientWidth });
  useEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  const newestFirst = samples.toReversed();
  const rows = samples.length > mostInOneRow ? 2 : 1;
  const position = newestFirst.findIndex(({ id }) => id === selectedId);
  const selected = newestFirst[position];
  const recording = selected?.burst === undefined ? [] : samples.filter(({ burst }) => burst === selected.burst);
  const first = Math.max(0, Math.floor(view.left / pitch) - 1) * rows;
  const inSight = onScreen ? newestFirst.slice(first, first + (Math.ceil(view.width / pitch) + 3) * rows) : [];

  function select(wanted: number): void {
    const index = Math.max(0, Math.min(samples.length - 1, wanted));
    const left = Math.floor(index / rows) * pitch;
    setSelectedId(newestFirst[index]?.id);
    list.current?.scrollTo({ left: Math.min(left, Math.max(view.left, left + pitch - view.width)) });
    measure();
  }

  function remove(doomed: SampleEntry[]): void {
    const gone = new Set(doomed);
    const survives = (sample: SampleEntry) => !gone.has(sample);
    const next = newestFirst.slice(position).find(survives) ?? newestFirst.findLast(survives);
    setSelectedId(next?.id);
    if (next) list.current?.focus();
    else onEmptied();
    deleteSamples(doomed);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const far = samples.length;
    const steps = {
      ArrowLeft: -rows,
      ArrowRight: rows,
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -24,
      PageDown: 24,
      Home: -far,
      End: far,
    };
    if (event.key in steps)
      select(selected || event.key === 'End' ? position + steps[event.key as keyof typeof steps] : 0);
    else if (selected && ['Delete', 'Backspace'].includes(event.key)) remove([selected]);
    else if (event.key === 'Escape') setSelectedId(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div
        ref={list}
        class="strip"
        role="listbox"
        tabIndex={0}
        aria-label={`Pictures of ${name}`}
        aria-orientation="horizontal"
        aria-activedescendant={selected && inSight.includes(selected) ? `sample-${selected.id}` : undefined}
        onScroll={measure}
        onKeyDown={onKeyDown}
      >
        <div style={{ width: `${Math.ceil(samples.length / rows) * pitch}px`, height: `${rows * pitch}px` }}>
          {inSight.map((sample, offset) => {
            const index = first + offset;
            return (
              <div
                key={sample.id}
                id={`sample-${sample.id}`}
                role="option"
                aria-label={`Picture ${samples.length - index}`}
                aria-selected={sample === selected}
                aria-posinset={index + 1}
                aria-setsize={samples.length}
                style={{ translate: `${Math.floor(index / rows) * pitch}px ${(index % rows) * pitch}px` }}
                onClick={() => setSelectedId(sample === selected ? undefined : sample.id)}
              >
                <Thumbnail file={sample.file} />
              </div>
            );
          })}
        </div>
      </div>
      {selected && (
        <div class="toolbar selection">
          <button class="button small" onClick={() => remove([selected])}>
            <Icon name="trash" />
            Delete picture
          </button>
          {recording.length > 1 && (
            <button class="button small" onClick={() => remove(recording)}>
              Delete its recording ({recording.length})
            </button>
          )}
        </div>
      )}
    </>
  );
}
