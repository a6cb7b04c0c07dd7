// The tagger in training, with all that it has worked out about each sentence.
import { hashed } from "../../lib/tagging/corrections/apply.js";
import type { Encoder } from "../../lib/tagging/linear/encoder.js";
import { LinearTagger } from "../../lib/tagging/linear/linear-tagger.js";
import { LinearCrf, type Observation } from "../../lib/tagging/linear/model.js";
import type { Recaser } from "../../lib/tagging/linear/recase.js";
import { type Candidate, candidatesOf } from "../../lib/tagging/linear/spans.js";
import { FeatureIndex, isLexical } from "../../lib/tagging/linear/templates.js";
import {
  type Example,
  type LinearTrainOptions,
  trainLinearCrf,
} from "../../lib/tagging/linear/train.js";
import type { Usage } from "../../lib/tagging/linear/usage.js";
import type { OpenTypes } from "../../lib/tagging/open/open-types.js";
import type { Tokens } from "../../lib/text/corpus.js";
import { type Inputs, renamed } from "./inputs.js";

export type Lesson = { tokens: Tokens } & Pick<Example, "allowed" | "repeats">;

/** The least confidence of an entity. It is below a half, since F1 gains from a likely guess. */
const THRESHOLD = 0.35;

export class Student {
  encoder?: Encoder;
  recaser?: Recaser;
  private readonly index: FeatureIndex;
  private readonly observations = new Map<Tokens, Observation>();
  private model: LinearCrf;

  constructor(
    readonly types: readonly string[],
    readonly usage: Usage,
  ) {
    this.index = new FeatureIndex(usage);
    this.model = new LinearCrf(this.shape());
  }

  private shape(): LinearCrf["shape"] {
    const stateSize = this.encoder?.spec.means.length ?? 0;
    return { types: this.types.length, features: this.index.names.length, stateSize };
  }

  observe(tokens: Tokens): Observation {
    const observation = this.observations.get(tokens) ?? this.index.rowsOf(tokens);
    this.observations.set(tokens, observation);
    return observation;
  }

  hasStates(tokens: Tokens): boolean {
    return this.observations.get(tokens)?.states !== undefined;
  }

  /** Has the encoder read some sentences. Any other is seen only by its binary features. */
  async encode(encoder: Encoder, sentences: readonly Tokens[]): Promise<void> {
    this.encoder = encoder;
    const states = await encoder.of(sentences, true).finally(() => encoder.close());
    states.forEach((rows, s) => (this.observe(sentences[s]).states = rows));
  }

  /** Some words of a sentence as a sentence of their own, in which they keep their states. */
  excerpt(tokens: Tokens, kept: readonly number[]): string[] {
    const words = kept.map((i) => tokens[i]);
    const { states } = this.observe(tokens);
    const size = this.shape().stateSize;
    this.observe(words).states =
      states && Int8Array.from(kept.flatMap((i) => [...states.subarray(i * size, (i + 1) * size)]));
    return words;
  }

  /** Trains from the start. */
  async train(
    lessons: readonly Lesson[],
    options: Omit<LinearTrainOptions, "lexical">,
  ): Promise<void> {
    const examples = lessons.map(({ tokens, ...label }) => ({ ...this.observe(tokens), ...label }));
    const lexical = Uint8Array.from(this.index.names, (name) => Number(isLexical(name)));
    this.model = await trainLinearCrf(this.shape(), examples, { ...options, lexical });
  }

  marginals(tokens: Tokens, bonus?: Float32Array): Float32Array {
    return this.model.marginals(this.observe(tokens), bonus);
  }

  /** The names that it finds in a sentence. */
  namesIn(tokens: Tokens): Candidate[] {
    const candidates = candidatesOf(tokens, this.marginals(tokens), this.types);
    return candidates.filter(({ confidence }) => confidence >= THRESHOLD);
  }

  /** The tagger as it is now, without the features that training hardly moved. */
  tagger(
    { names, corrections, typeNames: { toWritten } }: Inputs,
    openTypes?: OpenTypes,
  ): LinearTagger {
    const { features, model } = this.model.pruned(this.index.names, 0.002);
    return new LinearTagger({
      types: this.types.map(toWritten),
      index: new FeatureIndex(this.usage, features),
      model,
      encoder: this.encoder,
      recaser: this.recaser,
      openTypes,
      // An untrained model finds nothing, which leaves only the list and the corrections.
      threshold: features.length > 0 ? THRESHOLD : 1,
      names: names.map(({ words, type }) => ({ words, type: toWritten(type) })),
      corrections: corrections.map((correction) => hashed(renamed(correction, toWritten))),
    });
  }
}
