// A token classifier of Hugging Face as a tagger: each word has its first sub-token's label.
import { InputError, quote } from "../../../lib/errors.js";
import { range } from "../../../lib/numeric/arrays.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { type Sentence, type Span, withProvenance } from "../../../lib/text/corpus.js";
import { parseTag, spansOf, type Tag } from "../../../lib/text/tags.js";
import { type Config, openConfig } from "./config.js";
import { openTransformer, type Transformer, type TransformerOptions } from "./transformer.js";

export interface ScoredSentence extends Sentence {
  /** An entity's confidence is the mean probability of its words' labels. */
  spans: (Span & { confidence: number })[];
}

export interface Classifier extends SequenceTagger, Pick<Transformer, "name" | "close"> {
  /** For each sentence, a row for each token, with a logit for each label. */
  logits: Transformer["states"];
  tag: (sentences: readonly Pick<Sentence, "tokens">[]) => Promise<ScoredSentence[]>;
}

/** The default precision is int8. */
export type ClassifierOptions = Omit<TransformerOptions, "layers" | "state" | "labels">;

/** What each label means, in order of their ids. */
function tagsOf({ architectures, labels: byId, files: { name } }: Config): Tag[] {
  if (architectures.length > 0 && !architectures.some((kind) => /ForTokenClass/.test(kind)))
    throw new InputError(`${name} is a ${architectures[0]}, not a token classifier`);
  const labels = range(Object.keys(byId).length).map((id) => byId[id] ?? "");
  if (!labels.some((label) => parseTag(label)?.role === "O"))
    throw new InputError(`${name} does not tag entities: id2label in its config.json has no "O"`);
  return labels.map((label, id) => {
    const tag = parseTag(label);
    if (!tag) throw new InputError(`${name}: label ${id}, ${quote(label)}, is not an entity's tag`);
    return tag;
  });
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
  const config = await openConfig(source, options);
  const tags = tagsOf(config);
  const { precision = "int8" } = options;
  const head = { precision, state: "last", labels: tags.length } as const;
  const {
    name,
    size,
    states: logits,
    close,
  } = await openTransformer(config, { ...options, ...head });

  function decode(tokens: string[], rows: Float32Array): ScoredSentence {
    const choices = tokens.map((_, word) =>
      likeliest(rows.subarray(word * size, (word + 1) * size)),
    );
    const spans = spansOf(choices.map(({ label }) => tags[label])).map((span) => {
      const words = choices.slice(span.start, span.end);
      const total = words.reduce((sum, { probability }) => sum + probability, 0);
      return { ...span, confidence: total / words.length };
    });
    return { tokens, spans };
  }

  return {
    name,
    types: [...new Set(tags.filter(({ role }) => role !== "O").map(({ type }) => type))].sort(),
    logits,
    async tag(sentences) {
      const rows = await logits(sentences.map(({ tokens }) => tokens));
      return sentences.map((sentence, s) =>
        withProvenance(decode(sentence.tokens, rows[s]), sentence),
      );
    },
    close,
  };
}
