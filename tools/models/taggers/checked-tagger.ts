import { InputError } from "../../../lib/errors.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { requireSoundSpans, type Sentence, withSpans } from "../../../lib/text/corpus.js";

/** A user's tagger, which fails by `name` if what it gives does not fit what it was given. */
export function checkedTagger(candidate: unknown, name: string): SequenceTagger {
  const { types, tag } = (candidate ?? {}) as Partial<SequenceTagger>;
  if (!Array.isArray(types) || typeof tag !== "function")
    throw new InputError(`${name} is no tagger: it needs a list "types" and a function "tag"`);
  const tagger = candidate as SequenceTagger;
  return {
    types: tagger.types,
    async tag(sentences, options) {
      const result: unknown = await tagger.tag(sentences, options);
      const given = (Array.isArray(result) ? result : []) as (Partial<Sentence> | undefined)[];
      if (given.length !== sentences.length || !given.every((item) => Array.isArray(item?.spans)))
        throw new InputError(
          `${name} must give a list of "spans" for each of the ${sentences.length} sentences`,
        );
      const tagged = sentences.map((sentence, s) => withSpans(sentence, given[s]?.spans ?? []));
      requireSoundSpans(tagged, `the output of ${name}`);
      return tagged;
    },
  };
}
