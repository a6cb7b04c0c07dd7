import { Points } from "../numeric/points.js";
import type { Corpus, Span } from "../text/corpus.js";
import { agreement, alignWords } from "./align.js";
import { type Aligner, linkMatrices } from "./aligner.js";
import { type Side, sideOf } from "./word-pairs.js";
import type { Translation } from "./word-types.js";

/** What the alignment says about one source entity and each token of the target sentence. */
export interface Mention {
  sentence: number;
  span: Span;
  /** The entity's words in lower case, as one number that its other mentions share. */
  name: number;
  roman: string;
  /** How often its rarest word occurs, and where in the sentence it stands, from 0 to 1. */
  count: number;
  place: number;
  /** By target token: the probability that it translates one of the entity's words. */
  forward: Float32Array;
  /** By target token: how many of the entity's words translate it. */
  backward: Float32Array;
  /** By target token: the best likeness to one of the entity's words. */
  spelling: Float32Array;
  /** By target token: how firmly it is linked to any source word, and to any entity. */
  linked: Float32Array;
  named: Float32Array;
  /** The same for this entity alone. */
  agreed: Float32Array;
  /** Whether the links are to be followed, and not only weighed. */
  given: boolean;
}

export interface Evidence {
  target: Side;
  tokens: (readonly string[])[];

  /** By sentence. */
  mentions: Mention[][];
}

/** Aligns a parallel text, and keeps what bears on its entities. */
export function gatherEvidence(
  corpus: Corpus,
  translation: Translation,
  aligner?: Aligner,
): Evidence {
  const tokens = translation.map((sentence) => sentence.tokens);
  const source = sideOf(corpus.map((sentence) => sentence.tokens));
  const target = sideOf(tokens);
  const pairs = corpus.map((sentence, s) => ({ source: sentence.tokens, target: tokens[s] }));
  // This is what `hmmAligner` offers, without the cost of listing its links.
  const linksOf = aligner
    ? linkMatrices(aligner(pairs), source, target)
    : alignWords(source, target);
  const names = new Map<string, number>();
  const mentions = corpus.map(({ spans }, sentence) => {
    if (spans.length === 0) return [];
    const words = source.sentences[sentence];
    const m = target.sentences[sentence].length;
    const links = linksOf(sentence);
    const given = links.given ?? false;
    // One buffer for the sentence is much cheaper than an array for each row.
    const rows = new Points(new Float32Array((2 + 4 * spans.length) * m), m);
    const [linked, named] = [0, 1].map((row) => rows.row(row));
    for (let at = 0; at < words.length * m; at++) linked[at % m] += agreement(links, at);
    return spans.map((span, k): Mention => {
      const [forward, backward, spelling, agreed] = [2, 3, 4, 5].map((i) => rows.row(4 * k + i));
      for (let at = span.start * m; at < span.end * m; at++) {
        const j = at % m;
        const both = agreement(links, at);
        forward[j] += links.forward[at];
        backward[j] += links.backward[at];
        spelling[j] = Math.max(spelling[j], links.spelling[at] / 255);
        agreed[j] += both;
        named[j] += both;
      }
      const own = Array.from(words.subarray(span.start, span.end));
      const name = names.get(own.join()) ?? names.set(own.join(), names.size).size - 1;
      const roman = own.map((word) => source.roman[word]).join("");
      const count = Math.min(...own.map((word) => source.counts[word]));
      const place = (span.start + span.end) / 2 / words.length;
      const byToken = { forward, backward, spelling, linked, named, agreed };
      return { sentence, span, name, roman, count, place, given, ...byToken };
    });
  });
  return { target, tokens, mentions };
}
