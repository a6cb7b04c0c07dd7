import { count, InputError, quote } from "../io/errors.js";
import { limits } from "../io/limits.js";
import { range } from "../numeric/arrays.js";
import type { Corpus, Sentence, Span } from "../text/corpus.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { batchOf, encode, type Encoded, featureWidth, runsOf } from "./batch.js";
import { spansOfTags } from "./crf.js";
import { type Feature, featureOf, type FeatureSpec } from "./features.js";
import { Network } from "./network.js";

/** @internal All of a tagger but its weights and word vectors. */
export interface Design {
  types: string[];
  /** The characters that have a vector, or null for a tagger that reads no spelling. */
  alphabet: string[] | null;
  features: FeatureSpec[];
  units: number;
  /** Whether it was trained on single Chinese characters, and so must be given those. */
  byCharacter: boolean;
}

/** A trained tagger, from `trainTagger` or `openTagger`. */
export class Tagger {
  /** The entity types that it knows. */
  readonly types: readonly string[];
  /** @internal */
  readonly network: Network;
  /** @internal */
  readonly design: Design;
  /** @internal */
  readonly vectors: WordVectors;
  private readonly features: Feature[];
  private readonly alphabet: Map<string, number>;

  /** @internal */
  constructor(design: Design, vectors: WordVectors) {
    const { types, alphabet, units } = design;
    [this.design, this.vectors, this.types] = [design, vectors, types];
    this.features = design.features.map((spec) => featureOf(spec, vectors));
    this.alphabet = new Map(alphabet?.map((letter, i) => [letter, i + 1]));
    this.network = new Network({
      characters: alphabet ? alphabet.length + 1 : 0,
      features: featureWidth(this.features),
      units,
      types: types.length,
    });
  }

  /** Finds the entities of each sentence. Tags that the sentences have are ignored. */
  tag(sentences: readonly Pick<Sentence, "tokens">[]): Corpus {
    const tagged = sentences.map(({ tokens }): Sentence => ({ tokens, spans: [] }));
    for (let first = 0; first < tagged.length; first += 2000) {
      const part = tagged.slice(first, first + 2000);
      this.spansOf(this.encode(part)).forEach((spans, s) => (part[s].spans = spans));
    }
    return tagged;
  }

  /** @internal */
  encode(sentences: readonly Sentence[], shared = false): Encoded {
    const long = sentences.find(({ tokens }) => tokens.length > limits.sentenceTokens);
    if (long)
      throw new InputError(
        `the sentence ${quote(long.tokens.join(" "))} is past the limit of ${count(limits.sentenceTokens)} tokens`,
      );
    return encode(sentences, this.alphabet, this.features, this.types, shared);
  }

  /** @internal */
  spansOf(text: Encoded): Span[][] {
    const runs = runsOf(text, range(text.starts.length - 1), Infinity);
    return runs
      .flatMap((run) => this.network.predict(batchOf(text, run)))
      .map((tags) => spansOfTags(tags, this.types));
  }
}
