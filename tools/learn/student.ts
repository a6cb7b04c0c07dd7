// The tagger in training, with all that it has worked out about each sentence.
import { hashed } from "../../lib/tagging/corrections/apply.js";
import type { Encoder } from "../../lib/tagging/linear/encoder.js";
import { LinearTagger } from "../../lib/tagging/linear/linear-tagger.js";
import { LinearCrf, type Observation } from "../../lib/tagging/linear/model.js";
import { FeatureIndex, isLexical } from "../../lib/tagging/linear/templates.js";
import { trainLinearCrf } from "../../lib/tagging/linear/train.js";
import type { Usage } from "../../lib/tagging/linear/usage.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { type Sentence, type Tokens, tokenTypes } from "../../lib/text/corpus.js";
import type { Inputs } from "./inputs.js";
import { allowedTags, type PartialLabel } from "./labels.js";
import { renamed } from "./type-names.js";

/** Labels from one source. */
export interface LabelSet {
  labels: readonly PartialLabel[];
  /** The types that the source tells from other words. */
  types: readonly string[];
  /** How often each is shown in an epoch. Default: once. */
  repeats?: number;
}

/** The least confidence of an entity. It is below a half, since F1 gains from a likely guess. */
const THRESHOLD = 0.35;
/** The different words outside names with which true tags show well enough what a type is not. */
const FEWEST_OUTSIDE = 200;

/** What a word shares with those that it resembles: its stem, or its form and both its neighbours. */
function cuesOf(tokens: Tokens, i: number, type: string): string[] {
  const { stem, kind, prefix } = formOf(tokens[i]);
  const [before, after] = [i - 1, i + 1].map((at) => formOf(tokens[at] ?? "").stem);
  return [`${type} ${kind} ${stem}`, `${type} ${before} ${prefix}-${kind} ${after}`];
}

const cuesOfNames = ({ tokens, spans }: Sentence): string[] =>
  spans.flatMap(({ start, end, type }) =>
    tokens.slice(start, end).flatMap((_, i) => cuesOf(tokens, start + i, type)),
  );

export class Student {
  encoder?: Encoder;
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

  /**
   * Trains from the start. Where a source does not tell a type from other words, a word may have it
   * only if it resembles that type's examples. Else nothing would speak against the type, and it would
   * be found everywhere. Enough true tags speak for themselves, and this rule would only cost recall.
   */
  async train(
    sets: readonly LabelSet[],
    { train, taggedTypes }: Inputs,
    seed: number,
    onProgress?: (share: number) => void,
  ): Promise<void> {
    const cues = new Set(sets.flatMap(({ labels }) => labels.flatMap(cuesOfNames)));
    const outside = train.flatMap((sentence) =>
      tokenTypes(sentence).flatMap((type, i) => (type === "O" ? sentence.tokens[i] : [])),
    );
    const unconfined = new Set(outside).size >= FEWEST_OUTSIDE ? taggedTypes : [];
    const examples = sets.flatMap(({ labels, types, repeats = 1 }) => {
      const judged = new Set(types);
      return labels.map((label) => {
        const mayHave = (i: number, type: string): boolean =>
          judged.has(type)
            ? label.unlabelled[i]
            : unconfined.includes(type) ||
              cuesOf(label.tokens, i, type).some((cue) => cues.has(cue));
        const allowed = allowedTags(label, this.types, mayHave);
        return { ...this.observe(label.tokens), allowed, repeats };
      });
    });
    const lexical = Uint8Array.from(this.index.names, (name) => Number(isLexical(name)));
    this.model = await trainLinearCrf(this.shape(), examples, { lexical, seed, onProgress });
  }

  marginals(tokens: Tokens, bonus?: Float32Array): Float32Array {
    return this.model.marginals(this.observe(tokens), bonus);
  }

  /** The tagger as it is now, without the features that training hardly moved. */
  tagger({ names, corrections, typeNames: { toWritten } }: Inputs): LinearTagger {
    const { columns, ofFeatures, shape } = this.model;
    const rowOf = (id: number): Float32Array =>
      ofFeatures.subarray(id * columns, (id + 1) * columns);
    // In the order in which they were met, the features would spell out the text.
    const useful = [...this.index.names.entries()]
      .filter(([id]) => rowOf(id).some((weight) => Math.abs(weight) > 0.002))
      .sort(([, a], [, b]) => (a < b ? -1 : 1));
    const model = new LinearCrf({ ...shape, features: useful.length });
    model.transitions.set(this.model.transitions);
    model.ofStates.set(this.model.ofStates);
    useful.forEach(([id], row) => model.ofFeatures.set(rowOf(id), row * columns));
    model.updateMoves();
    return new LinearTagger({
      types: this.types.map(toWritten),
      index: new FeatureIndex(
        this.usage,
        useful.map(([, name]) => name),
      ),
      model,
      encoder: this.encoder,
      // An untrained model finds nothing, which leaves only the list and the corrections.
      threshold: useful.length > 0 ? THRESHOLD : 1,
      names: names.map(({ words, type }) => ({ words, type: toWritten(type) })),
      corrections: corrections.map((correction) => hashed(renamed(correction, toWritten))),
    });
  }
}
