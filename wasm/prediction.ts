import type { Prediction } from './types.js';

/** The core's answer: the novelty, a regressor's value, and then a score for each label. */
export type Answer = Float64Array;

export function toPrediction(answer: Answer, labels: readonly string[]): Prediction {
  const novelty = answer[0]!;
  const scores = Object.create(null) as Record<string, number>;
  const prediction: Prediction = { label: '', confidence: 0, unknown: novelty > 1, novelty, scores };
  if (labels.length === 0) prediction.value = answer[1];
  labels.forEach((label, index) => {
    const score = (scores[label] = answer[index + 2]!);
    if (score <= prediction.confidence) return;
    prediction.label = label;
    prediction.confidence = score;
  });
  return prediction;
}

/** A running average that forgets by the clock, so that it follows equally fast at any frame rate. */
export function smoother(timeConstant: number): (answer: Answer, time: number) => Answer {
  let average: Answer | undefined;
  let lastTime = 0;
  return (answer, time) => {
    const kept = timeConstant > 0 ? Math.exp((lastTime - time) / timeConstant) : 0;
    lastTime = time;
    average ??= answer.slice();
    for (let i = 0; i < answer.length; i++) average[i] = answer[i]! + kept * (average[i]! - answer[i]!);
    return average;
  };
}
