import { useEffect, useRef, useState } from 'preact/hooks';
import { forgetEarlierModels } from '../models/taught.js';
import { emptyBin, restore } from '../project/bin.js';
import type { BinItem } from '../project/view.js';
import { project } from '../storage/stores.js';
import { Callout } from '../ui/callout.js';
import { IconButton } from '../ui/controls.js';
import { count, decimal } from '../ui/text.js';
import { Thumbnail } from './thumbnail.js';

const pageSize = 20;

function titleOf({ isClass, name, pictures }: BinItem): string {
  const amount = count(pictures.length, 'picture');
  const value = pictures[0]?.value;
  return isClass
    ? `The class “${name}”, with ${amount}`
    : `${amount} of ${value === undefined ? `“${name}”` : decimal(value)}`;
}

function BinDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [shown, setShown] = useState(pageSize);
  const [asking, setAsking] = useState(false);
  useEffect(() => dialog.current?.showModal(), []);
  const { bin } = project.view;
  const close = () => dialog.current?.close();
  const total = bin.reduce((sum, { pictures }) => sum + pictures.length, 0);
  return (
    <dialog ref={dialog} class="panel bin" tabIndex={-1} aria-labelledby="bin-heading" onClose={onClose}>
      <div class="toolbar">
        <h2 id="bin-heading" class="grow">
          Bin
        </h2>
        <IconButton icon="close" label="Close the bin" onClick={close} />
      </div>
      <p class="hint">What you delete or undo stays here until you empty it.</p>
      {bin.length === 0 && <p class="placeholder">The bin is empty</p>}
      <ul class="scroller" hidden={bin.length === 0}>
        {bin
          .toReversed()
          .slice(0, shown)
          .map((item) => (
            <li key={item.id}>
              {item.pictures[0] ? <Thumbnail file={item.pictures[0].file} /> : <span class="thumbnail" />}
              <p>{titleOf(item)}</p>
              <button
                class="button small"
                aria-label={`Restore: ${titleOf(item)}`}
                onClick={() => {
                  dialog.current?.focus();
                  restore(project, item);
                }}
              >
                Restore
              </button>
            </li>
          ))}
      </ul>
      {bin.length > shown && (
        <button class="button quiet" onClick={() => setShown(shown + pageSize)}>
          Show more
        </button>
      )}
      {bin.length > 0 && asking && (
        <Callout tone="error">
          <p>This deletes {count(total, 'picture')} for good. Neither it nor any earlier step can then be undone.</p>
          <button
            class="button small"
            onClick={() => {
              emptyBin(project);
              forgetEarlierModels();
              close();
            }}
          >
            Delete for good
          </button>
        </Callout>
      )}
      {bin.length > 0 && (
        <button class="button" onClick={() => setAsking(!asking)}>
          {asking ? 'Keep them' : 'Empty the bin'}
        </button>
      )}
    </dialog>
  );
}

export function Bin() {
  const [open, setOpen] = useState(false);
  const items = project.view.bin.length;
  return (
    <>
      <IconButton icon="trash" label="Bin" text={items > 0 ? `Bin (${items})` : 'Bin'} onClick={() => setOpen(true)} />
      {open && <BinDialog onClose={() => setOpen(false)} />}
    </>
  );
}
