import { Hmm } from "./hmm.js";
import { type Side, wordPairs } from "./word-pairs.js";

/** Rounds of EM: first with words aligned independently, as in IBM Model 2, then with the HMM. */
const PLAIN = 3;
const MARKOV = 3;
/** The weight of translating nothing, against 1 for an ordinary word. */
const NULL = 0.2;
/** Fainter links are not counted. Most are, and counting is the slow part. */
const NEGLIGIBLE = 1e-5;

/** What an aligner believes of one pair. Each matrix is row-major, with a row for each source token. */
export interface Posteriors {
  /** The probability that the target token translates the source token. */
  forward: Float64Array;
  /** The probability that the source token translates the target token. */
  backward: Float64Array;
}

/** All that projection knows of each pair of tokens in one sentence. */
export interface Links extends Posteriors {
  /** The likeness of their spellings, out of 255. */
  spelling: Uint8Array;
  /** Whether they come from a bare list. That is followed, where posteriors are only evidence. */
  given?: boolean;
}

/** How far both directions agree on a link: the geometric mean of their posteriors. */
export function agreement({ forward, backward }: Posteriors, at: number): number {
  return Math.sqrt(forward[at] * backward[at]);
}

/** Model 2's posteriors, in place: each of m words picks among n, or nothing, on its own. */
function independently(
  odds: Float64Array,
  n: number,
  m: number,
  stateStep: number,
  wordStep: number,
): void {
  for (let j = 0; j < m; j++) {
    let total = NULL * n;
    for (let i = 0, at = j * wordStep; i < n; i++, at += stateStep) total += odds[at];
    for (let i = 0, at = j * wordStep; i < n; i++, at += stateStep) odds[at] /= total;
  }
}

/**
 * Learns which words translate which, by EM in both directions at once: a link counts only as far
 * as both agree on it. Returns the links of any sentence; each call overwrites the last one's.
 */
export function alignWords(source: Side, target: Side): (sentence: number) => Links {
  const { starts, pairs, spelling, size } = wordPairs(source, target);
  const sentences = [...source.sentences, ...target.sentences];
  const longest = sentences.reduce((most, { length }) => Math.max(most, length), 0);
  const hmm = new Hmm(longest);
  const [forward, backward] = [0, 1].map(() => new Float64Array(longest * longest));
  const bySpelling = Float64Array.from({ length: 256 }, (_, level) =>
    Math.exp(7 * Math.max(0, level / 255 - 0.3)),
  );
  const byOffset = [3, 2].map((pull) =>
    Float64Array.from({ length: 257 }, (_, offset) => Math.exp((-pull * offset) / 256)),
  );
  /** Expected links: by pair of stems, by source stem and by target stem. */
  const empty = (): Float32Array[] =>
    [size, source.shares.length, target.shares.length].map((length) => new Float32Array(length));
  let links = empty();
  let next = empty();
  const rarity = new Float64Array(longest);
  const linked = new Float64Array(longest);

  function align(s: number, markov: boolean): Links {
    const from = source.sentences[s];
    const to = target.sentences[s];
    const n = from.length;
    const m = to.length;
    const [ofPair, ofSource, ofTarget] = links;
    const position = byOffset[Number(markov)];
    for (let j = 0; j < m; j++) {
      rarity[j] = 1 / target.shares[target.stems[to[j]]];
      linked[j] = 1 / (ofTarget[target.stems[to[j]]] + 1);
    }
    // A loop of its own lets the processor wait for many cache misses at once.
    for (let at = 0, first = starts[s]; at < n * m; at++) backward[at] = ofPair[pairs[first + at]];
    for (let i = 0, at = 0, cell = starts[s]; i < n; i++) {
      const offset = 256 * ((i + 0.5) / n - 0.5 / m);
      const stride = 256 / m;
      const ownRarity = 1 / source.shares[source.stems[from[i]]];
      const ownLinked = 1 / (ofSource[source.stems[from[i]]] + 1);
      for (let j = 0; j < m; j++, at++, cell++) {
        const prior = bySpelling[spelling[cell]] * position[Math.abs(offset - j * stride) | 0];
        const together = backward[at];
        // P(word | partner) / P(word), smoothed towards 1.
        forward[at] = prior * (together * rarity[j] + 1) * ownLinked;
        backward[at] = prior * (together * ownRarity + 1) * linked[j];
      }
    }
    const posteriors = markov ? hmm.posteriors.bind(hmm) : independently;
    posteriors(forward, n, m, m, 1);
    posteriors(backward, m, n, 1, m);
    return { forward, backward, spelling: spelling.subarray(starts[s], starts[s + 1]) };
  }

  for (let round = 0; round < PLAIN + MARKOV; round++) {
    const [ofPair, ofSource, ofTarget] = next.map((counts) => counts.fill(0));
    source.sentences.forEach((from, s) => {
      const to = target.sentences[s];
      align(s, round >= PLAIN);
      for (let i = 0, at = 0; i < from.length; i++) {
        let total = 0;
        for (let j = 0; j < to.length; j++, at++) {
          // Early posteriors are so flat that their product would vanish.
          const both = forward[at] * backward[at];
          if (both < NEGLIGIBLE) continue;
          const agreed = round < 2 ? Math.sqrt(both) : both;
          ofPair[pairs[starts[s] + at]] += agreed;
          ofTarget[target.stems[to[j]]] += agreed;
          total += agreed;
        }
        ofSource[source.stems[from[i]]] += total;
      }
    });
    [links, next] = [next, links];
  }
  return (s) => align(s, true);
}
