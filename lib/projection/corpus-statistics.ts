import { sum } from "../numeric/statistics.js";
import type { Evidence, Mention } from "./evidence.js";

/** A stretch of the target that may translate a mention. An empty one means that nothing does. */
export interface Option {
  start: number;
  end: number;
  probability: number;
}

export const CAPITAL = 0;
const OPENING = 1;
const SMALL = 2;
const CASELESS = 3;
const DIGIT = 4;
export const MARK = 5;

function shapeOf(token: string, i: number, tokens: readonly string[]): number {
  if (/\p{Lu}/u.test(token))
    return i === 0 || /^[.:!?"“«„¿¡]$/.test(tokens[i - 1]) ? OPENING : CAPITAL;
  if (/\p{Ll}/u.test(token)) return SMALL;
  if (/\p{L}/u.test(token)) return CASELESS;
  return /\p{N}/u.test(token) ? DIGIT : MARK;
}

const PRIME = 68_719_476_731;

/** A number for a run of words, the same wherever it occurs. */
export function phraseKey(words: Int32Array, start: number, end: number, from = 1): number {
  let key = from;
  for (let j = start; j < end; j++) {
    key = key * 65_599 + words[j] + 1;
    key -= PRIME * Math.floor(key / PRIME);
  }
  return key;
}

/**
 * How this translation writes its names, learned from the text itself: whether they have
 * capitals, which words are parts of names, and how each name was translated elsewhere.
 */
export class CorpusStatistics {
  readonly shapes: Uint8Array[];
  /** By sentence and token: the probability that it is part of an entity. */
  private readonly inside: Float32Array[];
  private readonly byWord: Float64Array;
  /** Tokens by shape: all of them under "", and those inside entities under their type. */
  private readonly byShape = new Map<string, number[]>();
  /**
   * By UTF-16 unit: its occurrences inside entities, and in all. Scripts without capitals spell
   * names with few of their characters.
   */
  private readonly byLetter = [0, 1].map(() => new Float64Array(2 ** 16));
  private readonly lettersOfWord: Float64Array;
  private readonly letterRate: number;
  private readonly byName = new Map<number, number>();
  private readonly byTranslation = new Map<number, number>();

  /** Without `options` from an earlier pass, it goes by the alignment alone. */
  constructor(
    private readonly evidence: Evidence,
    private readonly options?: ReadonlyMap<Mention, Option[]>,
  ) {
    const { target, tokens, mentions } = evidence;
    const add = <Key>(counts: Map<Key, number>, key: Key, value: number): unknown =>
      counts.set(key, (counts.get(key) ?? 0) + value);
    this.shapes = tokens.map((sentence) => Uint8Array.from(sentence.map(shapeOf)));
    this.byWord = new Float64Array(target.counts.length);
    this.lettersOfWord = new Float64Array(target.counts.length).fill(NaN);
    this.inside = target.sentences.map((words, s) => {
      const inside = new Float32Array(words.length);
      const all = this.shapeCounts("");
      for (const shape of this.shapes[s]) all[shape]++;
      for (const mention of mentions[s]) {
        const membership = options ? new Float32Array(words.length) : mention.agreed;
        for (const { start, end, probability } of options?.get(mention) ?? []) {
          for (let j = start; j < end; j++) membership[j] += probability;
          add(this.byName, mention.name, probability);
          add(this.byTranslation, phraseKey(words, start, end, mention.name + 1), probability);
        }
        const ofType = this.shapeCounts(mention.span.type);
        membership.forEach((value, j) => {
          inside[j] = Math.min(1, inside[j] + value);
          ofType[this.shapes[s][j]] += value;
        });
      }
      inside.forEach((value, j) => (this.byWord[words[j]] += value));
      return inside;
    });
    const [named, all] = this.byLetter;
    target.words.forEach((word, w) => {
      for (let c = 0; c < word.length; c++) {
        named[word.charCodeAt(c)] += this.byWord[w] / target.counts[w];
        all[word.charCodeAt(c)]++;
      }
    });
    this.letterRate = (named.reduce((a, b) => a + b) + 1) / (all.reduce((a, b) => a + b) + 1);
  }

  /** For each shape, the log of how much commoner it is in entities of a type than in the text. */
  shapeOdds(type: string): number[] {
    const ofType = this.shapeCounts(type);
    const all = this.shapeCounts("");
    const [ownTotal, total] = [ofType, all].map(sum);
    return all.map((n, shape) =>
      Math.log((ofType[shape] / ((n + 1) / total) + 3) / (ownTotal + 3)),
    );
  }

  /** How much more often than not a token's word is part of an entity elsewhere, from −1 to 1. */
  elsewhere(sentence: number, j: number): number {
    const word = this.evidence.target.sentences[sentence][j];
    const others = this.evidence.target.counts[word] - 1;
    return (2 * (this.byWord[word] - this.inside[sentence][j]) - others) / (others + 1);
  }

  /** The mean log of how much commoner a word's letters are in other names than in all words. */
  letterOdds(w: number): number {
    const { words, counts } = this.evidence.target;
    const known = this.lettersOfWord[w];
    if (!Number.isNaN(known)) return known;
    const [named, all] = this.byLetter;
    const word = words[w];
    let total = 0;
    for (let c = 0; c < word.length; c++) {
      const elsewhere = named[word.charCodeAt(c)] - this.byWord[w] / counts[w];
      total += Math.log((elsewhere / this.letterRate + 4) / (all[word.charCodeAt(c)] + 3));
    }
    return (this.lettersOfWord[w] = total / (word.length || 1));
  }

  /** The share of a name's other mentions that were translated by just these words. */
  usual(mention: Mention, start: number, end: number): number {
    const words = this.evidence.target.sentences[mention.sentence];
    let same = this.byTranslation.get(phraseKey(words, start, end, mention.name + 1));
    if (same === undefined) return 0;
    let all = this.byName.get(mention.name) ?? 0;
    for (const option of this.options?.get(mention) ?? []) {
      all -= option.probability;
      if (option.start === start && option.end === end) same -= option.probability;
    }
    return same / (all + 0.5);
  }

  private shapeCounts(type: string): number[] {
    const counts = this.byShape.get(type) ?? [0, 0, 0, 0, 0, 0];
    this.byShape.set(type, counts);
    return counts;
  }
}
