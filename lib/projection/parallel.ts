import { count, InputError, quote } from "../errors.js";
import { limits } from "../limits.js";
import { sum } from "../numeric/statistics.js";
import { type Corpus, requireSoundSpans } from "../text/corpus.js";

/** A sentence of one side, with the lines of its tokens if it came from a file. */
export interface Placed {
  tokens: readonly string[];
  lines?: readonly number[];
}

/**
 * The likeliest sentence at which two sides of unequal length diverge. Translations have like
 * lengths, so we pair the sentences from the start up to some point and from the end after it,
 * and take the point at which the lengths agree best.
 */
export function driftPoint(source: readonly Placed[], target: readonly Placed[]): number {
  const [a, b] = [source, target].map((side) =>
    side.map(({ tokens }) => Math.log(tokens.join("").length + 3)),
  );
  const shift = sum(a) / a.length - sum(b) / b.length;
  const size = Math.min(a.length, b.length);
  let gain = 0;
  let best = 0;
  let at = 0;
  for (let i = 0; i < size; i++) {
    gain +=
      Math.abs(a[i + a.length - size] - b[i + b.length - size] - shift) -
      Math.abs(a[i] - b[i] - shift);
    if (gain > best) [best, at] = [gain, i + 1];
  }
  return at;
}

function placeOf(side: readonly Placed[], at: number): string {
  const sentence = side.at(at);
  if (!sentence) return "after the last sentence";
  return `${sentence.lines ? `line ${sentence.lines[0]}, ` : ""}${quote(sentence.tokens.join(" "))}`;
}

/** Refuses two sides that cannot be projected. `names` are what the messages call them. */
export function requireParallel(
  source: Corpus,
  target: readonly Placed[],
  names = ["the source", "the target"],
): void {
  if (source.length !== target.length) {
    const at = driftPoint(source, target);
    const hint = [source, target].some(
      (side: readonly Placed[]) => side.length === 1 && new Set(side[0].lines).size !== 1,
    )
      ? "put one token on each line, and a blank line between sentences"
      : `they likely drift apart near sentence ${count(at + 1)} (${names[0]}: ${placeOf(source, at)}; ${names[1]}: ${placeOf(target, at)})`;
    throw new InputError(
      `${names[0]} has ${count(source.length)} sentences, but ${names[1]} has ${count(target.length)}; ${hint}`,
    );
  }
  requireSoundSpans(source, names[0]);
  if (source.every(({ spans }) => spans.length === 0)) {
    throw new InputError(`${names[0]} has no entities, so there is nothing to project`);
  }
  [source, target].forEach((side: readonly Placed[], i) => {
    const long = side.findIndex(({ tokens }) => tokens.length > limits.alignedTokens);
    if (long < 0) return;
    throw new InputError(
      `${names[i]}, ${placeOf(side, long)}: this sentence is past the limit of ${count(limits.alignedTokens)} tokens for projection; split it on both sides`,
    );
  });
}
