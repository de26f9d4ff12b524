import { isOpen } from '../storage/stores.js';
import { TroubleCallout, type Trouble } from '../ui/callout.js';
import { FileButton } from '../ui/controls.js';
import { useDropTarget } from '../ui/files.js';
import { choose, chosen, openedModel, options, type ModelOption } from './choice.js';
import { useOpening } from './opened-file.js';
import { OutdatedNote } from './outdated.js';

export function ModelPicker({ trouble, hint }: { trouble?: Trouble | undefined; hint?: string }) {
  const { onFiles, onTrouble, refusal } = useOpening(openedModel);
  const current = chosen.value;
  return (
    <section class="panel" aria-labelledby="model-heading" {...useDropTarget(onFiles, onTrouble)}>
      <h2 id="model-heading">Model</h2>
      <div class="toolbar">
        {current ? (
          <select
            class="grow"
            aria-labelledby="model-heading"
            value={current.id}
            onChange={(event) => choose(event.currentTarget.value as ModelOption['id'])}
          >
            {options.value.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        ) : (
          <p class="hint grow">{hint ?? (isOpen.value && <a href="#/">Teach one in twenty seconds</a>)}</p>
        )}
        <FileButton icon="file" onFiles={onFiles}>
          Open a model
        </FileButton>
      </div>
      {refusal}
      <TroubleCallout trouble={trouble} />
      <OutdatedNote outdated={current?.outdated}>
        <a href="#/teach">Train it again</a>
      </OutdatedNote>
      {current && !current.outdated && (
        <div class="toolbar">
          <p class="hint grow">{current.about}</p>
          {current.id === 'opened' && (
            <button class="button small quiet" onClick={() => openedModel.set(undefined)}>
              Close it
            </button>
          )}
        </div>
      )}
    </section>
  );
}
