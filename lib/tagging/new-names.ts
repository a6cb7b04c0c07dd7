// Our use of the spheres as a source of training data: the training sentences again, with their
// names swapped for others that the spheres propose.
import type { Random } from "../numeric/random.js";
import { discover } from "../spheres/discover.js";
import type { Sphere } from "../spheres/sphere.js";
import { commonType, type Corpus, type Sentence, tokenTypes } from "../text/corpus.js";
import { isWord } from "../text/tokenise.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { standIn } from "./sphere-feature.js";

/** For each type, the names that may be swapped in. */
export type NameLists = ReadonlyMap<string, readonly string[]>;

/** A word in the case of the one that it replaces. */
function writtenLike(word: string, model: string): string {
  if (model === model.toLowerCase())
    return model === model.toUpperCase() ? word : word.toLowerCase();
  return model.length > 3 && model === model.toUpperCase()
    ? word.toUpperCase()
    : word[0].toUpperCase() + word.slice(1);
}

/** The words that the corpus leaves untagged somewhere, in lower case. */
export function ordinaryWords(corpus: Corpus): Set<string> {
  return new Set(
    corpus.flatMap((sentence) =>
      tokenTypes(sentence).flatMap((type, i) =>
        type === "O" ? sentence.tokens[i].toLowerCase() : [],
      ),
    ),
  );
}

/** For each sphere, its words that fit no other better and that the corpus never leaves untagged. */
export function proposedNames(
  corpus: Corpus,
  spheres: readonly Sphere[],
  vectors: WordVectors,
  shuffled = false,
): Map<string, string[]> {
  const ordinary = ordinaryWords(corpus);
  const lists = new Map<string, string[]>(spheres.map(({ type }) => [commonType(type), []]));
  for (const { word, type } of discover(vectors.head(50_000), { spheres: [...spheres] })) {
    if (isWord(word) && !ordinary.has(word.toLowerCase()))
      lists.get(commonType(type))?.push(shuffled ? standIn(word, vectors) : word);
    ordinary.add(word.toLowerCase());
  }
  return lists;
}

/** `size` sentences of the corpus with new names. None if no type of the corpus has a sphere. */
export function withNewNames(
  corpus: Corpus,
  lists: NameLists,
  size: number,
  random: Random,
): Corpus {
  const models = corpus.filter(({ spans }) =>
    spans.some(({ type }) => lists.get(commonType(type))?.length),
  );
  return Array.from({ length: models.length > 0 ? size : 0 }, () => {
    const { tokens, spans } = models[random.below(models.length)];
    const made: Sentence = { tokens: [], spans: [] };
    let from = 0;
    for (const { start, end, type } of spans) {
      const first = made.tokens.push(...tokens.slice(from, start));
      const names = lists.get(commonType(type)) ?? [];
      const draw = (model: string): string[] =>
        names[random.below(names.length)].split("_").map((word) => writtenLike(word || "_", model));
      const oldName = tokens.slice(start, end);
      // Longer names of other types have a build of their own, such as "Bank of Japan".
      const swap = names.length >= 10 && (oldName.length === 1 || commonType(type) === "PER");
      const last = made.tokens.push(
        ...oldName.flatMap((token) =>
          swap && isWord(token) && random.uniform() < 0.8 ? draw(token) : [token],
        ),
      );
      made.spans.push({ start: first, end: last, type });
      from = end;
    }
    made.tokens.push(...tokens.slice(from));
    return made;
  });
}
