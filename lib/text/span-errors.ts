import type { Sentence, Span } from "./corpus.js";
import { requireSameLength } from "./score.js";

export const errorKinds = ["missed", "spurious", "type", "boundary", "both"] as const;

/** One mistake of a tagger. `both` is a wrong type together with a wrong boundary. */
export interface SpanError {
  kind: (typeof errorKinds)[number];
  /** The index of its sentence. */
  sentence: number;
  gold?: Span & { text: string };
  predicted?: Span & { text: string };
}

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/**
 * Every mistake, in the text's order: a gold entity that no prediction touches, a prediction that
 * touches none, and each pair of the two that overlap but differ.
 */
export function spanErrors(
  gold: readonly Sentence[],
  predicted: readonly Pick<Sentence, "spans">[],
): SpanError[] {
  requireSameLength(gold, predicted);
  return gold.flatMap(({ tokens, spans }, sentence) => {
    const withText = ({ start, end, type }: Span): Span & { text: string } => ({
      start,
      end,
      type,
      text: tokens.slice(start, end).join(" "),
    });
    const found = predicted[sentence].spans.map(withText);
    const errors: SpanError[] = [];
    for (const right of spans.map(withText)) {
      const touching = found.filter((span) => overlap(span, right));
      if (touching.length === 0) errors.push({ kind: "missed", sentence, gold: right });
      for (const span of touching) {
        const samePlace = span.start === right.start && span.end === right.end;
        const sameType = span.type === right.type;
        if (samePlace && sameType) continue;
        const kind = samePlace ? "type" : sameType ? "boundary" : "both";
        errors.push({ kind, sentence, gold: right, predicted: span });
      }
    }
    for (const span of found) {
      if (!spans.some((right) => overlap(span, right)))
        errors.push({ kind: "spurious", sentence, predicted: span });
    }
    return errors.sort((a, b) => firstToken(a) - firstToken(b));
  });
}

const firstToken = ({ gold, predicted }: SpanError): number => (gold ?? predicted)?.start ?? 0;

/** Mistakes that read alike, and the lines on which the first few are. */
export interface ErrorExample {
  gold?: { text: string; type: string };
  predicted?: { text: string; type: string };
  count: number;
  lines: number[];
}

export type ErrorSummary = Record<SpanError["kind"], { count: number; examples: ErrorExample[] }>;

const LINES_SHOWN = 5;

/** Each kind's count and its commonest examples. `lines` has the line of each token. */
export function summariseErrors(
  errors: readonly SpanError[],
  lines: readonly number[][],
  examples: number,
): ErrorSummary {
  const entries = errorKinds.map((kind) => {
    const ofKind = errors.filter((error) => error.kind === kind);
    const alike = new Map<string, ErrorExample>();
    for (const error of ofKind) {
      const [gold, predicted] = [error.gold, error.predicted].map(
        (span) => span && { text: span.text, type: span.type },
      );
      const key = JSON.stringify([gold, predicted]);
      const example = alike.get(key) ?? { gold, predicted, count: 0, lines: [] };
      if (example.count++ < LINES_SHOWN)
        example.lines.push(lines[error.sentence][firstToken(error)]);
      alike.set(key, example);
    }
    const commonest = [...alike.values()].sort((a, b) => b.count - a.count).slice(0, examples);
    return [kind, { count: ofKind.length, examples: commonest }];
  });
  return Object.fromEntries(entries) as ErrorSummary;
}
