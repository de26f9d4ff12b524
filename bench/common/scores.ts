import { deviation, mean, rollup } from 'd3-array';
import type { Picture } from './pictures.ts';
import { percent } from './results-page.ts';

export interface Answer {
  label: string;
  confidence: number;
}

export interface Accuracy {
  accuracy: number;
  meanClassAccuracy: number;
}

export function average(values: Iterable<number>): number {
  return mean(values) ?? NaN;
}

export function score(pictures: Picture[], answers: Answer[]): Accuracy {
  if (answers.length !== pictures.length) throw new Error('Some pictures got no answer.');
  const marks = pictures.map(({ label }, index) => ({ label, right: Number(answers[index]?.label === label) }));
  const share = (some: typeof marks) => average(some.map(({ right }) => right));
  return { accuracy: share(marks), meanClassAccuracy: average(rollup(marks, share, ({ label }) => label).values()) };
}

/** The chance that a random positive scores above a random negative; a tie counts half. */
export function auroc(positives: number[], negatives: number[]): number {
  return average(positives.flatMap((high) => negatives.map((low) => (Math.sign(high - low) + 1) / 2)));
}

/** As "mean ± standard deviation", in percent. */
export function withSpread(fractions: number[]): string {
  return `${percent(average(fractions))} ± ${percent(deviation(fractions) ?? 0)}`;
}
