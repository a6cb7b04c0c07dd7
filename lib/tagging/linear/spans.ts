// Entities from the tags' probabilities. Viterbi's path drops a sure name whose type is unsure, since
// the types split its probability; here a name's place is judged first, and then its type.
import type { Span, Tokens } from "../../text/corpus.js";
import { B, E, I, S, stateCount } from "../crf.js";

export interface Candidate extends Span {
  /** The probability that these words are a name of any type. */
  nameProbability: number;
  /** The probability that they are one of this type. */
  confidence: number;
}

const FAINTEST = 0.03;
/** No name starts or ends with one of these. */
const SEPARATOR = /^[\p{Pd},:;/]$/u;

/** The likeliest names that do not overlap, in order, down to very unlikely ones. */
export function candidatesOf(
  tokens: Tokens,
  marginals: Float32Array,
  types: readonly string[],
): Candidate[] {
  const columns = stateCount(types.length);
  const words = tokens.length;
  const probability = (word: number, type: number, role: number): number =>
    marginals[word * columns + 4 * type + 1 + role];
  const ofRole = (word: number, role: number): number =>
    types.reduce((sum, _, type) => sum + probability(word, type, role), 0);
  const found: Candidate[] = [];
  function add(start: number, end: number, nameProbability: number): void {
    if (
      nameProbability < FAINTEST ||
      SEPARATOR.test(tokens[start]) ||
      SEPARATOR.test(tokens[end - 1])
    )
      return;
    const votes = types.map((_, type) =>
      end - start === 1
        ? probability(start, type, S)
        : probability(start, type, B) + probability(end - 1, type, E),
    );
    const most = Math.max(...votes);
    const confidence = (nameProbability * most) / votes.reduce((sum, vote) => sum + vote);
    found.push({ start, end, type: types[votes.indexOf(most)], nameProbability, confidence });
  }
  for (let start = 0; start < words; start++) {
    add(start, start + 1, ofRole(start, S));
    let open = ofRole(start, B);
    for (let last = start + 1; last < words && open >= FAINTEST; last++) {
      const goesOn = ofRole(last, I) / (ofRole(last, I) + ofRole(last, E) + 1e-12);
      add(start, last + 1, open * (1 - goesOn));
      open *= goesOn;
    }
  }
  const taken = new Uint8Array(words);
  return found
    .sort((a, b) => b.confidence - a.confidence)
    .filter(
      ({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end),
    )
    .sort((a, b) => a.start - b.start);
}
