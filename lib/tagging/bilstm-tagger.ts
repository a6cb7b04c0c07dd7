import { z } from "zod";
import { count, InputError, quote } from "../errors.js";
import { limits } from "../limits.js";
import { range } from "../numeric/arrays.js";
import { type Corpus, type Sentence, type Span, withSpans } from "../text/corpus.js";
import { type Cutting, cuttingSchema } from "../text/prose/cutting.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { BATCH_TOKENS, batchOf, inRuns, sentenceLength } from "./batch.js";
import { tagsOf } from "./crf.js";
import { encode, type Encoded, type EncodeOptions, featureWidth } from "./encode.js";
import type { FeatureColumns } from "./feature.js";
import { featureOf, type FeatureSources, type FeatureSpec } from "./features.js";
import { sharesOf } from "./mix.js";
import { Network } from "./network.js";
import type { SequenceTagger, TagOptions } from "./tagger.js";

/** All of a tagger but its features, weights and word vectors. */
export const designSchema = z.object({
  types: z.array(z.string()).min(1),
  /** The characters that have a vector, or null for a tagger that reads no spelling. */
  alphabet: z.array(z.string()).nullable(),
  units: z.int().positive().max(4096).multipleOf(4),
  /** Whether it was trained on single Chinese characters, and so must be given those. */
  byCharacter: z.boolean(),
  /** Whether it is AutoNER, which learns from a dictionary. */
  ties: z.boolean().optional(),
  /** How its training corpus was cut into tokens. */
  cutting: cuttingSchema.optional(),
});
export type Design = z.infer<typeof designSchema> & { features: FeatureSpec[] };

/** A BiLSTM over the features of words, under a CRF or AutoNER's ties. */
export class BiLstmTagger implements SequenceTagger {
  readonly types: readonly string[];
  readonly network: Network;
  readonly byCharacter: boolean;
  readonly cutting?: Cutting;
  private readonly features: FeatureColumns[];
  private readonly alphabet: Map<string, number>;

  constructor(
    readonly design: Design,
    readonly vectors: WordVectors,
    sources: FeatureSources = {},
  ) {
    const { types, alphabet, units, ties } = design;
    this.byCharacter = design.byCharacter;
    this.cutting = design.cutting;
    this.types = types;
    this.features = design.features.map((spec) => featureOf(spec, vectors, sources));
    this.alphabet = new Map(alphabet?.map((letter, i) => [letter, i + 1]));
    const { layers = 0, size = 0 } = this.features.at(0) ?? {};
    this.network = new Network({
      characters: alphabet ? alphabet.length + 1 : 0,
      features: featureWidth(this.features),
      units,
      types: types.length,
      mix: layers > 0 ? { layers, size: size / layers } : undefined,
      ties,
    });
  }

  async tag(
    sentences: readonly Pick<Sentence, "tokens">[],
    options: TagOptions = {},
  ): Promise<Corpus> {
    const tagged = sentences.map((sentence): Sentence => withSpans(sentence, []));
    for (let first = 0; first < tagged.length; first += 2000) {
      const chunk = tagged.slice(first, first + 2000);
      const found = this.spansOf(await this.encode(chunk), options);
      found.forEach((spans, s) => (chunk[s].spans = spans));
    }
    return tagged;
  }

  /** How much of each of ELMo's layers it has learned to take, from the lowest up. */
  layerShares(): number[] {
    const { architecture, parameters } = this.network;
    return architecture.mix ? sharesOf(parameters.named.mix.values, architecture.mix.layers) : [];
  }

  async encode(sentences: readonly Sentence[], options: EncodeOptions = {}): Promise<Encoded> {
    const long = sentences.find(({ tokens }) => tokens.length > limits.sentenceTokens);
    if (long)
      throw new InputError(
        `the sentence ${quote(long.tokens.join(" "))} is past the limit of ${count(limits.sentenceTokens)} tokens`,
      );
    const tags = options.tags ?? sentences.flatMap((sentence) => tagsOf(sentence, this.types));
    const texts = sentences.map(({ tokens }) => tokens);
    return encode(texts, this.alphabet, this.features, { ...options, tags });
  }

  spansOf(text: Encoded, { confidence }: TagOptions = {}): Span[][] {
    const runs = inRuns(range(text.starts.length - 1), (s) => sentenceLength(text, s), {
      tokens: BATCH_TOKENS,
    });
    return runs.flatMap((run) => this.network.predict(batchOf(text, run), this.types, confidence));
  }
}

/** Refuses any other kind of tagger. */
export function asBiLstm(tagger: SequenceTagger): BiLstmTagger {
  if (tagger instanceof BiLstmTagger) return tagger;
  throw new InputError("this needs a BiLSTM tagger, such as train makes");
}
