import { activity, type Activity } from './project/activity.js';

/** Shows the current activity while it is of one of these kinds. */
export function Progress({ of }: { of: Activity['kind'][] }) {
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
