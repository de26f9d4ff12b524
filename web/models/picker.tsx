import { Callout } from '../ui/callout.js';
import { FileButton } from '../ui/controls.js';
import { useDropTarget, type NamedFile } from '../ui/files.js';
import { chosen, chosenId, openModel, options } from './choice.js';

function openFirst([first]: NamedFile[]): void {
  if (first) void openModel(first.file);
}

export function ModelPicker({ error }: { error: string | undefined }) {
  return (
    <section class="panel" aria-labelledby="model-heading" {...useDropTarget(openFirst)}>
      <h2 id="model-heading">Model</h2>
      <div class="toolbar">
        <select
          class="grow"
          aria-labelledby="model-heading"
          value={chosen.value?.id}
          onChange={(event) => (chosenId.value = event.currentTarget.value)}
        >
          {options.value.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <FileButton icon="file" onFiles={openFirst}>
          Open a model
        </FileButton>
      </div>
      {error ? <Callout tone="error">{error}</Callout> : <p class="hint">{chosen.value?.about}</p>}
    </section>
  );
}
