import { type Accuracy, accuracy } from "../numeric/statistics.js";
import type { Examples } from "./examples.js";

/** How well scores pick out names. A word counts as found if its score is at least 0. */
export interface Judgement extends Accuracy {
  /** The share of names among as many best-scored words as there are names. No radius enters. */
  rPrecision: number;
  /** The counts behind the rest: names found, words found, and names. */
  correct: number;
  found: number;
  gold: number;
}

/** Judges every word's score against labelled examples. */
export function judge(scores: Float32Array, { names, others }: Examples): Judgement {
  const [ofNames, rest] = [names, others].map((rows) => {
    const own = new Float32Array(rows.length);
    for (let i = 0; i < rows.length; i++) own[i] = scores[rows[i]];
    return own.sort().reverse();
  });
  const inside = (sorted: Float32Array): number => sorted.findLastIndex((score) => score >= 0) + 1;
  const correct = inside(ofNames);
  const gold = names.length;
  const found = correct + inside(rest);
  // Merge the two rankings. A tie goes against the name.
  let top = 0;
  for (let taken = 0; taken < gold; taken++)
    if (ofNames[top] > (rest[taken - top] ?? -Infinity)) top++;
  return { ...accuracy(correct, found, gold), rPrecision: top / (gold || 1), correct, found, gold };
}

/** The accuracy over all the words of several judgements. */
export function pool(judgements: readonly Judgement[]): Accuracy {
  const total = (key: keyof Judgement): number =>
    judgements.reduce((sum, judgement) => sum + judgement[key], 0);
  return accuracy(total("correct"), total("found"), total("gold"));
}
