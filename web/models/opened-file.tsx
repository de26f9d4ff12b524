import { signal } from '@preact/signals';
import { limits } from 'midfea';
import { useEffect } from 'preact/hooks';
import { savedSlot } from '../storage/stores.js';
import { TroubleCallout, type Trouble } from '../ui/callout.js';
import { hasCode, inPlainWords } from '../ui/errors.js';
import type { NamedFile } from '../ui/files.js';

/**
 * A model file of the user's. A copy is kept in the browser, so it outlives a reload and a move of the original.
 * `otherKind` is what to say of a detector given for a classifier, or the reverse.
 */
export function openedFile(
  key: string,
  load: (file: Blob) => Promise<{ dispose(): void }>,
  otherKind: string,
  onOpened?: () => void,
) {
  const slot = savedSlot<{ name: string; file: Blob }>(key);
  const trouble = signal<Trouble>();

  /** A file that will not do leaves the earlier one in place. */
  async function open(given: File): Promise<void> {
    try {
      // One that is too large is refused unread.
      const file = given.size > limits.modelBytes ? given : new Blob([await given.arrayBuffer()]);
      (await load(file)).dispose();
      slot.set({ name: given.name, file });
      onOpened?.();
      trouble.value = undefined;
    } catch (error) {
      const reason = hasCode(error, 'BAD_MODEL') && /detector/.test(error.message) ? otherKind : inPlainWords(error);
      const retry = hasCode(error, 'FETCH_FAILED') ? () => open(given) : undefined;
      trouble.value = { text: `“${given.name}” could not be opened. ${reason}`, retry };
    }
  }
  return { ...slot, trouble, open };
}

/** What a panel needs to offer such a file. Its refusal goes when the panel does. */
export function useOpening({ open, trouble }: ReturnType<typeof openedFile>) {
  const dismiss = () => void (trouble.value = undefined);
  useEffect(() => dismiss, []);
  return {
    onFiles: ([first]: NamedFile[]) => void (first && open(first.file)),
    onTrouble: (text: string) => (trouble.value = { text }),
    refusal: <TroubleCallout trouble={trouble.value} onDismiss={dismiss} />,
  };
}
