import { type Corpus, type Sentence, tokenTypes } from "../text/corpus.js";
import { inPercent, type SpanCounts } from "../text/score.js";
import { spansOfTypes } from "../text/tags.js";

/** The side of a parallel text that has no tags yet. */
export type Translation = readonly Pick<Sentence, "tokens">[];

/** A distinct word of one side of a parallel text, as the Ewondo paper sees it. */
export interface WordType {
  word: string;
  count: number;
  /** The sentences in which it occurs: the entries of its vector that are not zero. */
  sentences: number[];
  /** The entity type of its first occurrence, or "O". */
  type: string;
}

const PUNCTUATION = /^[!-/:-@[-`{-~]$/;

/** A corpus's words in order of first occurrence, with case kept and ASCII punctuation dropped. */
export function wordTypes(corpus: Corpus): WordType[] {
  const words = new Map<string, WordType>();
  corpus.forEach((sentence, at) => {
    tokenTypes(sentence).forEach((type, i) => {
      const word = sentence.tokens[i].normalize();
      if (PUNCTUATION.test(word)) return;
      const entry = words.get(word) ?? { word, count: 0, sentences: [], type };
      entry.count++;
      if (entry.sentences.at(-1) !== at) entry.sentences.push(at);
      words.set(word, entry);
    });
  });
  return [...words.values()];
}

/** Tags every occurrence of a word alike. Neighbours of one type become one entity. */
export function tagByWord(sentences: Translation, types: ReadonlyMap<string, string>): Corpus {
  return sentences.map(({ tokens }) => ({
    tokens,
    spans: spansOfTypes(tokens.map((token) => types.get(token.normalize()) ?? "O")),
  }));
}

/** The paper's score: over word types, each with the tag of its first occurrence, without "O". */
export function scoreWordTypes(gold: Corpus, predicted: Corpus): SpanCounts {
  const right = wordTypes(gold);
  const given = wordTypes(predicted);
  const entities = (words: WordType[]): WordType[] => words.filter(({ type }) => type !== "O");
  const correct = entities(right.filter(({ type }, i) => given[i].type === type));
  return inPercent(correct.length, entities(given).length, entities(right).length);
}
