// Swapping names is a known way to stretch a small corpus. These controls ask what spheres add to it.
import { InputError } from "../../lib/errors.js";
import type { SphereSet } from "../../lib/spheres/sphere-set.js";
import { type NameLists, ordinaryWords, proposedNames } from "../../lib/tagging/new-names.js";
import { commonType, type Corpus, tokenTypes } from "../../lib/text/corpus.js";
import type { Gazetteer } from "../../lib/text/gazetteer.js";
import { isWord } from "../../lib/text/tokenise.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";

/** The words inside the spheres, the dictionary behind them, or the training sentences' own names. */
export type NameSource = "spheres" | "dictionary" | "corpus";

interface SwapInputs {
  train: Corpus;
  vectors: WordVectors;
  names: Gazetteer;
  spheres?: SphereSet;
}

/** The names that a control swaps into the training sentences. All are single words with a vector. */
export function namesToSwap(
  source: NameSource,
  { train, vectors, names, spheres }: SwapInputs,
): NameLists {
  if (source === "spheres") {
    if (!spheres) throw new InputError('swap: "spheres" needs a method under spheres');
    return proposedNames(train, spheres.spheres, vectors);
  }
  const typed =
    source === "dictionary"
      ? [...names].flatMap(([type, words]) => words.map((word) => ({ word, type })))
      : train.flatMap((sentence) =>
          tokenTypes(sentence).map((type, i) => ({ word: sentence.tokens[i], type })),
        );
  const frequent = vectors.head(50_000);
  const taken = ordinaryWords(train);
  const lists = new Map(typed.map(({ type }) => [commonType(type), [] as string[]]));
  for (const { word, type } of typed) {
    if (!isWord(word) || taken.has(word.toLowerCase()) || frequent.find(word) < 0) continue;
    lists.get(commonType(type))?.push(word);
    taken.add(word.toLowerCase());
  }
  return lists;
}
