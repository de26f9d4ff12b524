import type { ComponentChildren } from 'preact';
import { outdated, taught } from '../models/taught.js';
import { TroubleCallout } from '../ui/callout.js';
import { count } from '../ui/text.js';
import { busyWith, setback } from './jobs/activity.js';
import { obstacle, train, trainerTrouble } from './jobs/trainer.js';
import { TrainingOptions } from './training-options.js';
import { Progress, Setback } from './progress.js';

export function TrainButton({ look, children }: { look: string; children: ComponentChildren }) {
  const blocked = obstacle.value !== undefined || busyWith.value !== undefined;
  return (
    <button
      class={`button ${look}`}
      aria-disabled={blocked}
      title={obstacle.value}
      onClick={() => !blocked && void train()}
    >
      {children}
    </button>
  );
}

/** A job that has failed for want of the trainer says so itself. */
export const TrainerTrouble = () => <TroubleCallout trouble={setback.value ? undefined : trainerTrouble.value} />;

export function TrainPanel() {
  const model = taught.value;
  let status = outdated.value?.reason ?? 'Ready to train.';
  if (model && !outdated.value)
    status = `Trained on ${count(model.report.samples, 'picture')} in ${(model.milliseconds / 1000).toFixed(2)} s.`;
  if (busyWith.value === 'training') status = 'Training on this device.';
  return (
    <div class="panel">
      <TrainerTrouble />
      <TrainButton look={model && !outdated.value ? 'large' : 'large primary'}>
        {model ? 'Train again' : 'Train'}
      </TrainButton>
      <Progress of={['training']} />
      <Setback at={({ kind }) => kind === 'training'} />
      <p class="hint" id="train-status" aria-live="polite">
        {obstacle.value ?? status}
      </p>
      <TrainingOptions />
    </div>
  );
}
