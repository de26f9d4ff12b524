// Makes one gesture one step of the history.
import { useEffect, useRef } from 'preact/hooks';
import type { Id } from '../project/entries.js';
import { project } from '../storage/stores.js';

/** For typing and dragging: each edit that is given `step()` takes the place of the one before, until `end()`. */
export function useGesture() {
  const current = useRef<Id | undefined>(undefined);
  return {
    step: () => (current.current = project.isLatest(current.current) ? current.current : project.newId()),
    cancel: () => project.isLatest(current.current) && project.withdraw(current.current),
    end: () => void (current.current = undefined),
  };
}

/** Which way along the history a key asks to go, if it does. */
export function historyKey({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): 'undo' | 'redo' | undefined {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  if (key.toLowerCase() === 'z') return shiftKey ? 'redo' : 'undo';
  return ctrlKey && key.toLowerCase() === 'y' ? 'redo' : undefined;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function ignoreRepeats(event: KeyboardEvent): void {
  const isTyping = event.target instanceof HTMLInputElement;
  const acts = historyKey(event) ?? (!isTyping && ['Enter', 'Delete', 'Backspace'].includes(event.key));
  if (event.repeat && acts) swallow(event);
}

/** The second click would land on whatever the first has moved under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && (event.target as Element).closest('button:not([data-repeatable])')) swallow(event);
}

function travel(event: KeyboardEvent): void {
  const direction = historyKey(event);
  if (!direction) return;
  // In a field too: what is typed there is a step already, and the browser's own history would fight it.
  event.preventDefault();
  project[direction]();
}

/** Undo and redo by key, with a held key or a double click counting once. */
export function useHistoryKeys(): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('keydown', ignoreRepeats, { signal, capture: true });
    addEventListener('click', ignoreSecondClick, { signal, capture: true });
    addEventListener('keydown', travel, { signal });
    return () => listening.abort();
  }, []);
}
