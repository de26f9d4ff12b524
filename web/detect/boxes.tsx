import type { ReadonlySignal } from '@preact/signals';
import { placedAt } from '../camera/overlays.js';
import { Announcement, FrameTime } from '../models/readout.js';
import { percent } from '../ui/text.js';
import type { SightingSignal } from './use-sighting.js';

interface SightingProps {
  sighting: SightingSignal;
  threshold: ReadonlySignal<number>;
}

const confident = ({ sighting, threshold }: SightingProps) =>
  sighting.value?.boxes.filter(({ score }) => score >= threshold.value) ?? [];

export function Boxes(props: SightingProps) {
  return (
    <>
      {confident(props).map((box, index) => (
        <div key={index} class="found" style={placedAt(box)}>
          <span class="figure">{percent(box.score)}</span>
        </div>
      ))}
    </>
  );
}

/** The viewfinder's caption: how many were found, and how long it took. */
export function Tally(props: SightingProps) {
  if (!props.sighting.value) return null;
  const answer = `${confident(props).length || 'None'} found`;
  return (
    <>
      <span class="chip verdict" data-testid="answer">
        {answer}
      </span>
      <FrameTime milliseconds={props.sighting.value.milliseconds} />
      <Announcement answer={answer} />
    </>
  );
}
