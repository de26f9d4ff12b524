import { TroubleCallout } from '../ui/callout.js';
import { activity, dismissSetback, setback, type Place } from './jobs/activity.js';

/** Shows the current activity while it is of one of these kinds. */
export function Progress({ of }: { of: Place['kind'][] }) {
  const current = activity.value;
  if (!current || !of.includes(current.kind)) return null;
  return (
    <div class="toolbar progress">
      <label class="grow">
        <span>{current.text}…</span>
        {current.fraction === undefined ? <progress key="waiting" /> : <progress value={current.fraction} />}
      </label>
      <button class="button small" onClick={current.stop}>
        Stop
      </button>
    </div>
  );
}

/** Says why the last job failed, if it belongs here. */
export function Setback({ at }: { at: (place: Place) => boolean }) {
  const trouble = setback.value;
  return <TroubleCallout trouble={trouble && at(trouble) ? trouble : undefined} onDismiss={dismissSetback} />;
}
