// A token classifier of Hugging Face as a tagger: each word has its first sub-token's label.
import { InputError, quote } from "../../../lib/errors.js";
import { range } from "../../../lib/numeric/arrays.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { type Sentence, type Span, type Tokens, withProvenance } from "../../../lib/text/corpus.js";
import { parseTag, spansOf, type Tag } from "../../../lib/text/tags.js";
import { openModelFiles } from "../hub/hub.js";
import { type EncoderConfig, readConfig } from "./config.js";
import { Encoder, type EncoderOptions } from "./encoder.js";
import { affineOf } from "./weights.js";

export interface ScoredSentence extends Sentence {
  /** An entity's confidence is the mean probability of its words' labels. */
  spans: (Span & { confidence: number })[];
}

export interface Classifier extends SequenceTagger {
  /** The folder's absolute path, or `owner/name@commit`. */
  name: string;
  /** The model's labels, such as "B-PER", in the order of its logits. */
  labels: readonly string[];
  /** For each sentence, a row for each token, with a logit for each label. */
  logits: (sentences: readonly Tokens[]) => Promise<Float32Array[]>;
  tag: (sentences: readonly Pick<Sentence, "tokens">[]) => Promise<ScoredSentence[]>;
  /** Frees its memory and threads. */
  close: () => Promise<void>;
}

/** The default precision is int8. */
export type ClassifierOptions = Omit<EncoderOptions, "layers" | "state" | "titleCase">;

/** The labels in order of their ids, and what each means. */
function labelsOf(config: EncoderConfig, name: string): { labels: string[]; tags: Tag[] } {
  const { architectures } = config;
  if (architectures.length > 0 && !architectures.some((kind) => /ForTokenClass/.test(kind)))
    throw new InputError(`${name} is a ${architectures[0]}, not a token classifier`);
  const labels = range(Object.keys(config.labels).length).map((id) => config.labels[id] ?? "");
  if (!labels.some((label) => parseTag(label)?.role === "O"))
    throw new InputError(`${name} does not tag entities: id2label in its config.json has no "O"`);
  const tags = labels.map((label, id) => {
    const tag = parseTag(label);
    if (!tag) throw new InputError(`${name}: label ${id}, ${quote(label)}, is not an entity's tag`);
    return tag;
  });
  return { labels, tags };
}

/** The likeliest label of a row of logits, and its probability. */
function likeliest(logits: Float32Array): { label: number; probability: number } {
  const top = Math.max(...logits);
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0);
  return { label: logits.indexOf(top), probability: 1 / total };
}

/** Opens a folder, or a model of Hugging Face by its name. */
export async function openClassifier(
  source: string,
  options: ClassifierOptions = {},
): Promise<Classifier> {
  const files = await openModelFiles(source, options);
  const config = await readConfig(await files.get("config.json"));
  const { labels, tags } = labelsOf(config, files.name);
  const { width } = config;
  const encoder = await Encoder.open(files, config, {
    ...options,
    precision: options.precision ?? "int8",
    state: "last",
  });
  let weight: Float32Array;
  let bias: Float32Array;
  try {
    const head = affineOf(encoder.weights, "classifier", labels.length, width);
    [weight, bias] = [head.weight.read(), head.bias.read()];
  } catch (error) {
    await encoder.close();
    throw error;
  }

  const logits = (sentences: readonly Tokens[]): Promise<Float32Array[]> =>
    encoder.encode(sentences, labels.length, (state) =>
      bias.map((sum, label) => {
        for (let j = 0; j < width; j++) sum += weight[label * width + j] * state[j];
        if (Number.isFinite(sum)) return sum;
        throw new InputError(`${encoder.weights.path}: these weights give no finite scores`);
      }),
    );

  function decode(tokens: string[], rows: Float32Array): ScoredSentence {
    const choices = tokens.map((_, word) =>
      likeliest(rows.subarray(word * labels.length, (word + 1) * labels.length)),
    );
    const spans = spansOf(choices.map(({ label }) => tags[label])).map((span) => {
      const words = choices.slice(span.start, span.end);
      const total = words.reduce((sum, { probability }) => sum + probability, 0);
      return { ...span, confidence: total / words.length };
    });
    return { tokens, spans };
  }

  return {
    name: files.name,
    types: [...new Set(tags.filter(({ role }) => role !== "O").map(({ type }) => type))].sort(),
    labels,
    logits,
    async tag(sentences) {
      const rows = await logits(sentences.map(({ tokens }) => tokens));
      return sentences.map((sentence, s) =>
        withProvenance(decode(sentence.tokens, rows[s]), sentence),
      );
    },
    close: () => encoder.close(),
  };
}
