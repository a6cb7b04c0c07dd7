// The seam between word alignment and projection.
import { count, InputError, lineError, quote } from "../errors.js";
import { range } from "../numeric/arrays.js";
import type { Tokens } from "../text/corpus.js";
import { agreement, alignWords, type Links, type Posteriors } from "./align.js";
import { spellingLevel } from "./spelling.js";
import { type Side, sideOf } from "./word-pairs.js";

/** Two tokens that translate each other, by their places from 0. */
export interface Link {
  source: number;
  target: number;
  /** From 0 to 1. Default: 1. */
  weight?: number;
}

/** The links of each pair of sentences. */
export interface WordAlignment extends Array<Link[]> {
  /**
   * Offers more than a list can say: what each direction believes of every two tokens of a pair.
   * Projection weighs that as evidence. Where there is none, it follows the links.
   */
  posteriors?: (pair: number) => Posteriors | undefined;
}

/** Links the words of each pair of sentences. */
export type Aligner = (pairs: readonly { source: Tokens; target: Tokens }[]) => WordAlignment;

/** Fainter links are not listed. */
const FAINTEST = 0.01;

/** Our aligner: an HMM in each direction, made to agree, which learns from the pairs alone. */
export const hmmAligner: Aligner = (pairs) => {
  const sources = sideOf(pairs.map(({ source }) => source));
  const posteriorsOf = alignWords(sources, sideOf(pairs.map(({ target }) => target)));
  function listed(s: number): Link[] {
    const posteriors = posteriorsOf(s);
    const m = pairs[s].target.length;
    return range(pairs[s].source.length * m).flatMap((at) => {
      const weight = Math.min(1, agreement(posteriors, at));
      return weight >= FAINTEST ? [{ source: Math.floor(at / m), target: at % m, weight }] : [];
    });
  }
  const links = range(pairs.length).map(listed);
  // The posteriors no longer speak for links that a caller has edited.
  function value(s: number): Posteriors | undefined {
    if (JSON.stringify(links[s]) !== JSON.stringify(listed(s))) return undefined;
    const { forward, backward, spelling } = posteriorsOf(s);
    return {
      forward: forward.slice(0, spelling.length),
      backward: backward.slice(0, spelling.length),
    };
  }
  return Object.defineProperty(links, "posteriors", { value });
};

/** Why a link cannot be one of a pair of these lengths, if it cannot. */
function faultOf({ source, target, weight = 1 }: Link, n: number, m: number): string | undefined {
  const isPlace = (place: number, length: number): boolean =>
    Number.isInteger(place) && place >= 0 && place < length;
  if (!isPlace(source, n) || !isPlace(target, m))
    return `the link ${source}-${target} lies outside a pair of ${n} and ${m} tokens; links count from 0, source first`;
  return weight >= 0 && weight <= 1 ? undefined : `the weight ${weight} is not from 0 to 1`;
}

/**
 * An aligner from links in the Pharaoh format of fast_align and awesome-align: a line for each pair,
 * such as `0-0 1-2`. A possible link, `1p2` or `1?2`, has half the weight.
 */
export function parsePharaoh(text: string, options: { name?: string } = {}): Aligner {
  const { name = "the links" } = options;
  const lines = text.replace(/\r?\n$/, "").split("\n");
  const links = lines.map((line, i) =>
    (line.match(/\S+/g) ?? []).map((item): Link => {
      const [, source, mark, target] = /^(\d+)([-p?])(\d+)$/.exec(item) ?? [];
      if (!mark) throw lineError(name, i + 1, `expected a link such as 0-1, not ${quote(item)}`);
      return { source: Number(source), target: Number(target), weight: mark === "-" ? 1 : 0.5 };
    }),
  );
  return (pairs) => {
    if (links.length < pairs.length || links.slice(pairs.length).flat().length > 0)
      throw new InputError(
        `${name} has ${count(links.length)} lines, but there are ${count(pairs.length)} pairs of sentences`,
      );
    return pairs.map(({ source, target }, s) => {
      for (const link of links[s]) {
        const fault = faultOf(link, source.length, target.length);
        if (fault) throw lineError(name, s + 1, fault);
      }
      return links[s];
    });
  };
}

/** A list of links as posteriors: each token's weights are scaled to add up to at most 1. */
function asPosteriors(links: readonly Link[], n: number, m: number): Posteriors {
  const weights = new Float64Array(n * m);
  for (const { source, target, weight = 1 } of links) weights[source * m + target] = weight;
  const bySource = new Float64Array(n);
  const byTarget = new Float64Array(m);
  weights.forEach((weight, at) => {
    bySource[Math.floor(at / m)] += weight;
    byTarget[at % m] += weight;
  });
  return {
    forward: weights.map((weight, at) => weight / Math.max(1, byTarget[at % m])),
    backward: weights.map((weight, at) => weight / Math.max(1, bySource[Math.floor(at / m)])),
  };
}

/** An aligner's answer as the matrices that projection works on. */
export function linkMatrices(
  all: WordAlignment,
  source: Side,
  target: Side,
): (sentence: number) => Links {
  const pairs = source.sentences.length;
  if (all.length !== pairs)
    throw new InputError(
      `the aligner gave links for ${count(all.length)} of ${count(pairs)} pairs`,
    );
  return (s) => {
    const [from, to] = [source, target].map((side) =>
      Array.from(side.sentences[s], (word) => side.roman[word]),
    );
    const fault = all[s].map((link) => faultOf(link, from.length, to.length)).find(Boolean);
    if (fault) throw new InputError(`the aligner, pair ${s + 1}: ${fault}`);
    const spelling = Uint8Array.from(from.flatMap((a) => to.map((b) => spellingLevel(a, b))));
    const offered = all.posteriors?.(s);
    if (offered?.forward.length === spelling.length) return { ...offered, spelling };
    return { ...asPosteriors(all[s], from.length, to.length), spelling, given: true };
  };
}
