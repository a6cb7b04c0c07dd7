import { type Span, type Tokens, withSpans } from "../text/corpus.js";
import type { Gazetteer } from "../text/gazetteer.js";
import { matcher } from "../text/match.js";
import type { SequenceTagger } from "./tagger.js";

/** Tags the names of a list. One that is listed under n types gets the first, with confidence 1 / n. */
export function dictionaryTagger(names: Gazetteer): SequenceTagger {
  const find = matcher(names);
  const spansIn = (tokens: Tokens, confidence?: boolean): Span[] =>
    find(tokens).map(({ types, start, end }) => ({
      start,
      end,
      type: types[0],
      ...(confidence && { confidence: 1 / types.length }),
    }));
  return {
    types: [...names.keys()].sort(),
    tag: (sentences, { confidence } = {}) =>
      Promise.resolve(
        sentences.map((given) => withSpans(given, spansIn(given.tokens, confidence))),
      ),
  };
}
