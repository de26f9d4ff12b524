import { isUnknown, type Answer } from './prediction.js';

/**
 * Novelty has no ceiling, so in a plain average one strange frame would flag many after it. Here each frame has one
 * vote, which fades, and the result is the average of the winning side alone.
 */
function noveltyVote(): (novelty: number, kept: number) => number {
  const familiar = { votes: 0, sum: 0 };
  const strange = { votes: 0, sum: 0 };
  return (novelty, kept) => {
    const [own, other] = isUnknown(novelty) ? [strange, familiar] : [familiar, strange];
    own.votes = own.votes * kept + 1;
    own.sum = own.sum * kept + novelty;
    other.votes *= kept;
    other.sum *= kept;
    const { sum, votes } = other.votes > own.votes ? other : own;
    return sum / votes;
  };
}

/** A running average that forgets by the clock, so that it follows equally fast at any frame rate. */
export function smoother(timeConstant: number): (answer: Answer, time: number) => Answer {
  const vote = noveltyVote();
  let average: Answer | undefined;
  let lastTime = 0;
  return (answer, time) => {
    const kept = timeConstant > 0 ? Math.exp((lastTime - time) / timeConstant) : 0;
    lastTime = time;
    average ??= answer.slice();
    average[0] = vote(answer[0]!, kept);
    for (let i = 1; i < answer.length; i++) average[i] = answer[i]! + kept * (average[i]! - answer[i]!);
    return average;
  };
}
