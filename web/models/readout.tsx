import type { Model, Prediction } from 'midfea';
import { useEffect, useRef, useState } from 'preact/hooks';
import { classStyle } from '../ui/colour.js';
import { Meter } from '../ui/meter.js';
import { decimal, percent } from '../ui/text.js';
import type { Outdated } from './taught.js';
import type { PredictionSignal } from './use-model.js';

interface ReadoutProps {
  model: Model;
  prediction: PredictionSignal;
  outdated: Outdated | undefined;
}

const mostBars = 12;
const settledMs = 900;

function answerOf({ unknown, value, label }: Prediction): string {
  return unknown ? 'Unknown' : value === undefined ? label : decimal(value);
}

/** Tells a screen reader the answer once it has stood for a moment. */
export function Announcement({ answer }: { answer: string }) {
  const [settled, setSettled] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSettled(answer), settledMs);
    return () => clearTimeout(timer);
  }, [answer]);
  return (
    <span class="visually-hidden" role="status">
      {settled}
    </span>
  );
}

/** The median of the last second or so, because single frames jitter too much to read. */
export function FrameTime({ milliseconds }: { milliseconds: number }) {
  const recent = useRef<number[]>([]);
  recent.current = [...recent.current.slice(-30), milliseconds];
  const median = recent.current.toSorted((a, b) => a - b)[recent.current.length >> 1] ?? milliseconds;
  return <span class="chip frame-time figure">{median.toFixed(1)} ms a frame</span>;
}

/** The viewfinder's caption: the answer, and how long it took. */
export function Verdict({ model, prediction: { value: prediction }, outdated }: ReadoutProps) {
  if (!prediction) return null;
  const mark = <span class="chip warning">Out of date</span>;
  if (outdated?.deleted.has(prediction.label)) return mark;
  const answer = answerOf(prediction);
  const named = !prediction.unknown && model.kind === 'classifier';
  return (
    <>
      <span class="chip verdict" data-unknown={prediction.unknown || undefined}>
        {named && <span class="swatch" style={classStyle(model.labels.indexOf(prediction.label))} />}
        <bdi data-testid="answer">{answer}</bdi>
        {named && <span class="figure">{percent(prediction.confidence)}</span>}
      </span>
      {outdated ? mark : <FrameTime milliseconds={prediction.milliseconds} />}
      <Announcement answer={outdated ? `${answer}, out of date` : answer} />
    </>
  );
}

function remarkOn(model: Model, prediction: Prediction | undefined): string {
  if (!prediction) return 'Turn on the camera or try a picture.';
  if (prediction.unknown) return 'Unknown: this is unlike what the model was taught.';
  if (model.kind === 'regressor') return 'This model answers with a number.';
  if (model.labels.length > mostBars) return `The likeliest ${mostBars} of ${model.labels.length} classes.`;
  return 'This looks like something the model was taught.';
}

export function ConfidenceBars({ model, prediction: { value: prediction }, outdated }: ReadoutProps) {
  const rows = model.labels
    .map((label, index) => ({ label, index, score: prediction?.scores[label] ?? null }))
    .filter(({ label }) => !outdated?.deleted.has(label));
  if (rows.length > mostBars) rows.sort((a, b) => (b.score ?? 0) - (a.score ?? 0)).splice(mostBars);
  return (
    <>
      <ul class="meters" aria-label="Confidence" data-faded={Boolean(prediction?.unknown || outdated) || undefined}>
        {rows.map(({ label, index, score }) => (
          <Meter
            key={index}
            label={label}
            value={score}
            classIndex={index}
            leading={label === prediction?.label && !prediction.unknown}
          />
        ))}
      </ul>
      {prediction?.value !== undefined && !prediction.unknown && (
        <p class="score">
          <strong>{decimal(prediction.value)}</strong>
        </p>
      )}
      {!outdated && <p class="hint">{remarkOn(model, prediction)}</p>}
    </>
  );
}
