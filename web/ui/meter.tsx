import { classStyle } from './colour.js';
import { percent } from './text.js';

interface MeterProps {
  label: string;
  /** From 0 to 1, or null where there is nothing to show. */
  value: number | null;
  classIndex: number;
  leading?: boolean;
}

/** One row of a `<ul class="meters">`. */
export function Meter({ label, value, classIndex, leading }: MeterProps) {
  return (
    <li class="meter" data-leading={leading || undefined} style={classStyle(classIndex)}>
      <bdi>{label}</bdi>
      <span class="track" aria-hidden="true">
        <span style={{ transform: `scaleX(${value ?? 0})` }} />
      </span>
      <span class="figure">{value === null ? '–' : percent(value)}</span>
    </li>
  );
}
