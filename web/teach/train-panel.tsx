import { computed } from '@preact/signals';
import { chosenId } from '../models/choice.js';
import { keepTaught, taught } from '../models/taught.js';
import { Callout } from '../ui/callout.js';
import { count, messageOf } from '../ui/text.js';
import { Progress } from './progress.js';
import { activity, perform } from './project/activity.js';
import { classes, fingerprint, store } from './project/state.js';
import { trainerFailure, trainProject } from './project/trainer.js';

const obstacle = computed(() => {
  if (!store.loaded.value) return 'Opening your project…';
  const all = classes.value;
  if (all.filter(({ samples }) => samples.length > 0).length < 2) return 'Give at least two classes some pictures.';
  const empty = all.find(({ samples }) => samples.length === 0);
  if (empty) return `“${empty.name}” has no pictures. Add some, or delete the class.`;
  const names = all.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  return twice === undefined ? undefined : `Two classes are called “${twice}”. Rename one.`;
});

const busyWith = computed(() => activity.value?.kind);

function train(): Promise<void> {
  return perform({ kind: 'training', text: 'Starting' }, async (signal, report) => {
    const model = await trainProject({ signal, onProgress: ({ phase, fraction }) => report(phase, fraction) });
    keepTaught(model);
    chosenId.value = 'taught';
    // Asks the browser not to clear the project when space runs low. Insecure pages cannot ask.
    if (isSecureContext) void navigator.storage.persist();
  });
}

export function TrainPanel() {
  const model = taught.value;
  const isCurrent = model?.fingerprint === fingerprint.value;
  const blocked = obstacle.value !== undefined || busyWith.value !== undefined;
  let status = 'Ready to train.';
  if (model) status = 'The project has changed since this model was trained.';
  if (isCurrent)
    status = `Trained on ${count(model.report.samples, 'picture')} in ${(model.milliseconds / 1000).toFixed(2)} s.`;
  if (busyWith.value === 'training') status = 'Training on this device.';
  return (
    <div class="panel">
      {trainerFailure.value !== undefined && <Callout tone="error">{messageOf(trainerFailure.value)}</Callout>}
      <button
        class={isCurrent ? 'button large' : 'button large primary'}
        aria-disabled={blocked}
        aria-describedby="train-status"
        onClick={() => !blocked && void train()}
      >
        {model ? 'Train again' : 'Train'}
      </button>
      <Progress of={['training']} />
      <p class="hint" id="train-status" aria-live="polite">
        {obstacle.value ?? status}
      </p>
    </div>
  );
}
