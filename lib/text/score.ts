import { count, InputError } from "../errors.js";
import { type Accuracy, accuracy } from "../numeric/statistics.js";
import type { Sentence, Span } from "./corpus.js";

/** Precision, recall and F1 in percent, with the counts behind them. */
export interface SpanCounts extends Accuracy {
  correct: number;
  found: number;
  gold: number;
}

export interface SpanScore extends SpanCounts {
  types: Record<string, SpanCounts>;
}

export function inPercent(correct: number, found: number, gold: number): SpanCounts {
  const { precision, recall, f1 } = accuracy(correct, found, gold);
  return { precision: 100 * precision, recall: 100 * recall, f1: 100 * f1, correct, found, gold };
}

export function requireSameLength(gold: readonly unknown[], predicted: readonly unknown[]): void {
  if (gold.length !== predicted.length) {
    throw new InputError(
      `there are ${count(gold.length)} gold sentences, but ${count(predicted.length)} predicted ones`,
    );
  }
}

const keyOf = ({ start, end, type }: Span): string => `${start} ${end} ${type}`;

/** Scores entities as conlleval does: one is right if its start, end and type all are. */
export function scoreSpans(
  gold: readonly Pick<Sentence, "spans">[],
  predicted: readonly Pick<Sentence, "spans">[],
): SpanScore {
  requireSameLength(gold, predicted);
  const counts = new Map<string, [correct: number, found: number, gold: number]>();
  const total: [number, number, number] = [0, 0, 0];
  const add = (type: string, which: number): void => {
    const ofType = counts.get(type) ?? [0, 0, 0];
    ofType[which]++;
    total[which]++;
    counts.set(type, ofType);
  };
  gold.forEach(({ spans }, i) => {
    const unfound = new Set(spans.map(keyOf));
    for (const { type } of spans) add(type, 2);
    for (const span of predicted[i].spans) {
      add(span.type, 1);
      if (unfound.delete(keyOf(span))) add(span.type, 0);
    }
  });
  const types = [...counts]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([type, ofType]) => [type, inPercent(...ofType)] as const);
  return { ...inPercent(...total), types: Object.fromEntries(types) };
}
