import type { Prediction } from './types.js';

/** The core's answer: the novelty, a regressor's value, and then a score for each label. */
export type Answer = Float64Array;

export const isUnknown = (novelty: number) => novelty > 1;

export function toPrediction(answer: Answer, labels: readonly string[]): Prediction {
  const novelty = answer[0]!;
  const scores = Object.create(null) as Record<string, number>;
  const ranking = labels.map((label, index) => ({ label, confidence: (scores[label] = answer[index + 2]!) }));
  ranking.sort((a, b) => b.confidence - a.confidence);
  const { label, confidence } = ranking[0] ?? { label: '', confidence: 0 };
  const prediction: Prediction = { label, confidence, unknown: isUnknown(novelty), novelty, scores, ranking };
  if (labels.length === 0) prediction.value = answer[1];
  return prediction;
}
