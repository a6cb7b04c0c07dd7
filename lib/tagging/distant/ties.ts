// AutoNER's output layer, after Shang et al., Learning Named Entity Tagger using Domain-Specific
// Dictionary. It has no CRF. A token's scores are: for a break before it, for a break after it, for
// each type of a span that it starts, and for each type of a span that it ends. Type 0 is None.
import { range, sigmoid } from "../../numeric/arrays.js";
import { type Block, padded } from "../../numeric/layers/parameters.js";
import type { Span } from "../../text/corpus.js";

/** What is known of the gap before a token. */
export const BREAK = 0;
export const TIE = 1;
export const UNKNOWN = 2;
/** A tag has a bit for each type that the token's span may have. */
export const MOST_TYPES = 28;

/** A token's gap, and its span's possible types. With no types the span teaches nothing. */
export function tieTag(gap: number, types: readonly number[]): number {
  return types.reduce((tag, type) => tag | (4 << type), gap);
}

export const tieColumns = (types: number): number => padded(2 + 2 * (types + 1));

const breakScore = ({ values, columns }: Block, token: number): number =>
  values[token * columns] + values[(token - 1) * columns + 1];

/** The probability of each type, for the span from token `first` to token `last`. */
function typeProbabilities(
  { values, columns }: Block,
  first: number,
  last: number,
  k: number,
): number[] {
  const scores: number[] = [];
  for (let t = 0; t < k; t++)
    scores.push(values[first * columns + 2 + t] + values[last * columns + 2 + k + t]);
  const top = Math.max(...scores);
  const raised = scores.map((score) => Math.exp(Math.max(-30, score - top)));
  const total = raised.reduce((sum, value) => sum + value);
  return raised.map((value) => value / total);
}

/**
 * The logistic loss of each known gap, plus −log P(one of its types) of each typed span. It replaces
 * the scores by their gradient.
 */
export function tieLoss(
  scores: Block,
  lengths: readonly number[],
  tags: readonly number[],
  types: number,
): number {
  const { columns } = scores;
  const k = types + 1;
  const gradient = new Float32Array(scores.values.length);
  let loss = 0;
  let end = 0;
  for (const length of lengths) {
    const start = end;
    end += length;
    for (let token = start, first = start; token < end; token++) {
      const gap = tags[token] & 3;
      if (gap !== TIE) first = token;
      if (token > start && gap !== UNKNOWN) {
        const probability = sigmoid(breakScore(scores, token));
        loss -= Math.log(Math.max(1e-12, gap === BREAK ? probability : 1 - probability));
        gradient[token * columns] = probability - Number(gap === BREAK);
        gradient[(token - 1) * columns + 1] = gradient[token * columns];
      }
      if (tags[token] < 4 || (token + 1 < end && (tags[token + 1] & 3) === TIE)) continue;
      const probabilities = typeProbabilities(scores, first, token, k);
      const allowed = probabilities.map((probability, t) =>
        tags[token] & (4 << t) ? probability : 0,
      );
      const total = allowed.reduce((sum, value) => sum + value);
      loss -= Math.log(total);
      probabilities.forEach((probability, t) => {
        gradient[first * columns + 2 + t] = probability - allowed[t] / total;
        gradient[token * columns + 2 + k + t] = probability - allowed[t] / total;
      });
    }
  }
  scores.values.set(gradient);
  return loss;
}

/** Cuts each sentence at its breaks, and keeps the spans whose likeliest type is not None. */
export function tiedSpans(
  scores: Block,
  lengths: readonly number[],
  types: readonly string[],
  confidence = false,
): Span[][] {
  let offset = 0;
  return lengths.map((length) => {
    const spans: Span[] = [];
    for (let start = 0, end = 1; end <= length; end++) {
      if (end < length && breakScore(scores, offset + end) < 0) continue;
      const probabilities = typeProbabilities(
        scores,
        offset + start,
        offset + end - 1,
        types.length + 1,
      );
      const type = probabilities.indexOf(Math.max(...probabilities));
      // The least of the probabilities of its type, and of each tie and break that shapes it.
      const gaps = range(confidence ? end - start + 1 : 0)
        .map((i) => start + i)
        .filter((gap) => gap > 0 && gap < length)
        .map((gap) => sigmoid(Math.abs(breakScore(scores, offset + gap))));
      const scored = confidence && { confidence: Math.min(probabilities[type], ...gaps) };
      if (type > 0) spans.push({ start, end, type: types[type - 1], ...scored });
      start = end;
    }
    offset += length;
    return spans;
  });
}
