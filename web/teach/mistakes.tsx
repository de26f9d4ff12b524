import type { Mistake } from 'midfea/train';
import { useRef, useState } from 'preact/hooks';
import { count, percent } from '../ui/text.js';
import { deleteSamples, moveSample } from './project/edits.js';
import { classes, findClass, findSample } from './project/state.js';
import { Thumbnail } from './thumbnail.js';

const pageSize = 4;

/** The held-out pictures that the model got wrong. Each leaves the list once it is moved or deleted. */
export function Mistakes({ mistakes }: { mistakes: Mistake[] }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const [shown, setShown] = useState(pageSize);
  if (mistakes.length === 0) return null;

  const open = mistakes.flatMap((mistake) => {
    const sample = findSample(mistake.id);
    return sample && findClass(sample.classId)?.name === mistake.label ? [{ ...mistake, sample }] : [];
  });
  const resolve = (action: () => void) => () => {
    heading.current?.focus({ preventScroll: true });
    action();
  };
  return (
    <>
      <h4 ref={heading} tabIndex={-1}>
        {count(open.length, 'mistake')} to review
      </h4>
      <ul class="mistakes" aria-label="Mistakes">
        {open.slice(0, shown).map(({ sample, label, predicted, confidence }) => {
          const suggested = classes.value.find(({ name }) => name === predicted);
          return (
            <li key={sample.id}>
              <Thumbnail file={sample.file} />
              <p>
                In <bdi>{label}</bdi>, but taken for <bdi>{predicted}</bdi> ({percent(confidence)})
              </p>
              <div class="toolbar">
                {suggested && (
                  <button class="button small" onClick={resolve(() => moveSample(sample, suggested))}>
                    Move it there
                  </button>
                )}
                <button class="button small" onClick={resolve(() => deleteSamples([sample]))}>
                  Delete
                </button>
              </div>
            </li>
          );
        })}
      </ul>
      {open.length > shown && (
        <button class="button quiet" onClick={() => setShown(shown + 3 * pageSize)}>
          Show more
        </button>
      )}
    </>
  );
}
