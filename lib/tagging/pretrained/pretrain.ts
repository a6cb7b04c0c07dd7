import { openSentences } from "../../datasets/texts.js";
import { wordNetClasses } from "../../datasets/wordnet.js";
import { InputError, quote, requireWhole } from "../../io/errors.js";
import type { Gazetteer } from "../../text/gazetteer.js";
import { trainTypeVectors } from "./ls.js";
import { type Model, type ModelKind, modelShapes } from "./model-file.js";
import { type LanguageModelOptions, trainLanguageModel } from "./train.js";

export interface PretrainOptions extends LanguageModelOptions {
  /** Read only about this many tokens. Default: 20 million. */
  tokens?: number;
  /** For LS: names with fine-grained types. Default: WordNet's, under 120 classes. */
  names?: Gazetteer;
  /** Each line is a sentence, and only spaces part its tokens. */
  tokenised?: boolean;
}

/** Trains what the feature `kind` needs, on raw text. */
export async function pretrain(
  kind: ModelKind,
  texts: readonly string[],
  options: PretrainOptions = {},
): Promise<Model> {
  const { tokens = 20_000_000, tokenised } = options;
  if (!Object.hasOwn(modelShapes, kind))
    throw new InputError(`there is no model ${quote(kind)}; choose flair, elmo or ls`);
  requireWhole("the number of tokens", tokens);
  const sentences = await openSentences(texts, { tokens, tokenised });
  return kind === "ls"
    ? trainTypeVectors(sentences, options.names ?? (await wordNetClasses(120)), options)
    : trainLanguageModel(kind, sentences, options);
}
