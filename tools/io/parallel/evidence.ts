// How much a sentence looks like the translation of another, from the text alone.
import { deviation, mean } from "../../../lib/numeric/statistics.js";
import type { TextPair } from "./pair.js";

/** A source is compared with the targets up to so many places before and after its own. */
export const REACH = 10;
/** The share of a good text's pairs that show no likeness. It bounds what one pair can say. */
const LOOSE = 0.1;
/** How far the log lengths of a sentence and its translation differ, as a standard deviation. */
const LENGTH_NOISE = 0.22;
/** The cues of a sentence are not independent, so each counts for less. */
const CUE_WEIGHT = 0.7;
/** How often a name, number or mark that both sides use is carried over. */
const CARRIED = 0.7;
/** The log-likelihood ratio from which two words are taken to translate each other. */
const ASSOCIATED = 15;
/** Only so much of a sentence gives terms, as their pairs are counted. */
const LONGEST = 1000;

/** No one pair is trusted for more than this evidence, either way. */
export const bounded = (evidence: number): number => Math.max(-4.5, Math.min(4.5, evidence));

/** A Chinese character says about as much as a word of three letters. */
const HAN = /\p{sc=Han}/gu;
const WORD = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+/gu;
/** What a translation keeps: numbers, some marks, and the start of a name, even after a prefix. */
const ANCHOR = /\d+|[?!(%]|\p{Lu}\p{L}{3}|\p{Lu}{2,3}/gu;

/** Short sentences vary more in length, which the added constant evens out. */
const logLength = (text: string): number =>
  Math.log(text.replace(HAN, "...").replace(/[\s\p{M}]/gu, "").length + 15);

/** The log-likelihood ratio of two lengths, after Gale and Church. It is 0 if lengths hardly vary. */
function lengthEvidence(texts: string[][]): (source: number, target: number) => number {
  const sides = texts.map((side) => side.map(logLength));
  const spreads = sides.map(deviation);
  const correlation = 1 - LENGTH_NOISE ** 2 / (2 * Math.min(...spreads) ** 2);
  if (!(correlation > 0)) return () => 0;
  const [xs, ys] = sides.map((lengths, side) => {
    const centre = mean(lengths);
    return lengths.map((length) => (length - centre) / spreads[side]);
  });
  const variance = 1 - correlation ** 2;
  return (i, j) =>
    (ys[j] ** 2 - (ys[j] - correlation * xs[i]) ** 2 / variance - Math.log(variance)) / 2;
}

/** Each side's sentences as numbered terms, and for each term the sentences that have it. */
interface Terms {
  ofSentence: number[][];
  sentencesWith: (number[] | undefined)[];
}

/** Anchors keep their capitals and words lose them, so the two kinds of term stay apart. */
function termsOf(texts: string[], numbers: Map<string, number>): Terms {
  const sentencesWith: Terms["sentencesWith"] = [];
  const ofSentence = texts.map((text, s) => {
    const plain = text.slice(0, LONGEST).normalize("NFKD").replace(/\p{M}/gu, "");
    const terms = [...(plain.match(ANCHOR) ?? []), ...(plain.toLowerCase().match(WORD) ?? [])];
    return [...new Set(terms)].map((term) => {
      const number = numbers.get(term) ?? numbers.size;
      numbers.set(term, number);
      (sentencesWith[number] ??= []).push(s);
      return number;
    });
  });
  return { ofSentence, sentencesWith };
}

/** The target term that a source term leads us to expect, and the evidence if it is there or not. */
interface Cue {
  term: number;
  present: number;
  absent: number;
}

function cueOf(term: number, expected: number, byChance: number): Cue | undefined {
  const present = Math.log(expected / byChance);
  const absent = Math.log((1 - expected) / (1 - byChance));
  return expected > byChance ? { term, present, absent } : undefined;
}

/** The term that stands opposite these sentences most surely beyond chance, if any does. */
function learnedCue(sentences: number[], target: Terms, counts: Int32Array): Cue | undefined {
  const met: number[] = [];
  for (const s of sentences)
    for (const term of target.ofSentence[s]) if (counts[term]++ === 0) met.push(term);
  let best: Cue | undefined;
  let most = ASSOCIATED;
  for (const term of met) {
    // One meeting is left out, so that a pair is no evidence for itself.
    const together = counts[term] - 1;
    counts[term] = 0;
    if (together < 2) continue;
    const byChance = (target.sentencesWith[term]?.length ?? 0) / target.ofSentence.length;
    const cue = cueOf(term, together / (sentences.length + 1), byChance);
    const gain = cue ? together * cue.present + (sentences.length - together) * cue.absent : 0;
    if (gain > most) [best, most] = [cue, gain];
  }
  return best;
}

/** For each source term, the same anchor or else the word that it was seen to translate as. */
function cuesOf(terms: string[], source: Terms, target: Terms): (Cue | undefined)[] {
  const counts = new Int32Array(terms.length);
  return terms.map((text, term) => {
    const sentences = source.sentencesWith[term];
    if (!sentences) return undefined;
    const opposite = target.sentencesWith[term]?.length ?? 0;
    if (/^[\p{Ll}\p{Lo}]/u.test(text)) return learnedCue(sentences, target, counts);
    if (opposite === 0) return undefined;
    const expected = CARRIED * Math.min(1, opposite / sentences.length);
    return cueOf(term, expected, opposite / source.ofSentence.length);
  });
}

/**
 * For each source, and each target from `REACH` places before its own to as many after: the log of
 * how much likelier the two are as translations than as strangers.
 */
export function pairEvidence(pairs: readonly TextPair[]): Float32Array[] {
  const numbers = new Map<string, number>();
  const sides = [pairs.map(({ source }) => source), pairs.map(({ target }) => target)];
  const [source, target] = sides.map((texts) => termsOf(texts, numbers));
  const cues = cuesOf([...numbers.keys()], source, target);
  const cuesIn = source.ofSentence.map((terms) => terms.flatMap((term) => cues[term] ?? []));
  const ofLengths = lengthEvidence(sides);
  const evidence = pairs.map(() => new Float32Array(2 * REACH + 1).fill(Math.log(LOOSE)));
  const lastSeenIn = new Int32Array(numbers.size).fill(-1);
  target.ofSentence.forEach((terms, j) => {
    for (const term of terms) lastSeenIn[term] = j;
    for (let i = Math.max(0, j - REACH); i <= j + REACH && i < pairs.length; i++) {
      let ofCues = 0;
      for (const { term, present, absent } of cuesIn[i])
        ofCues += lastSeenIn[term] === j ? present : absent;
      const ratio = Math.exp(ofLengths(i, j) + CUE_WEIGHT * ofCues);
      evidence[i][REACH + j - i] = bounded(Math.log(LOOSE + (1 - LOOSE) * ratio));
    }
  });
  return evidence;
}
