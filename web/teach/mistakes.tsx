import { useRef, useState } from 'preact/hooks';
import { classesByLabel, type TaughtModel } from '../models/taught.js';
import { deletePictures, movePictures } from '../project/edits.js';
import { project } from '../storage/stores.js';
import { count, percent } from '../ui/text.js';
import { Thumbnail } from './thumbnail.js';

const pageSize = 4;

/** The tested pictures that the model got wrong. Each leaves the list once it is moved or deleted. */
export function Mistakes({ mistakes }: Pick<TaughtModel['report'], 'mistakes'>) {
  const heading = useRef<HTMLHeadingElement>(null);
  const [shown, setShown] = useState(pageSize);
  if (mistakes.length === 0) return null;

  const open = mistakes.flatMap((mistake) => {
    const [picture, within] = [project.view.pictures.get(String(mistake.id)), classesByLabel.value.get(mistake.label)];
    return within && picture?.classId === within.id ? [{ ...mistake, picture, within }] : [];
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
        {open.slice(0, shown).map(({ picture, within, predicted, confidence }) => {
          const suggested = classesByLabel.value.get(predicted);
          return (
            <li key={picture.id}>
              <Thumbnail file={picture.file} />
              <p>
                In <bdi>{within.name}</bdi>, but taken for <bdi>{suggested?.name ?? predicted}</bdi> (
                {percent(confidence)})
              </p>
              <div class="toolbar">
                {suggested && (
                  <button class="button small" onClick={resolve(() => movePictures(project, [picture], suggested))}>
                    Move it there
                  </button>
                )}
                <button class="button small" onClick={resolve(() => deletePictures(project, [picture]))}>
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
