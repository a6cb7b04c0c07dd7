import { InputError, quote, requireWhole } from "../../../lib/errors.js";
import { optionLimits, requireSeed } from "../../../lib/limits.js";
import {
  type Model,
  type ModelKind,
  modelShapes,
} from "../../../lib/tagging/pretrained/model-shapes.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { openSentences, textFiles } from "../../io/datasets/texts.js";
import { wordNetClasses } from "../../io/datasets/wordnet.js";
import { withoutOutput } from "../../io/files/paths.js";
import { type LanguageModelOptions, trainLanguageModel } from "./language-models.js";
import { trainTypeVectors } from "./type-vectors.js";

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
  requireWhole("units", options.units ?? 1, 1, optionLimits.units);
  requireWhole("epochs", options.epochs ?? 1, 1, optionLimits.epochs);
  requireSeed(options.seed);
  const files = withoutOutput(texts.flatMap(textFiles), options.checkpoint);
  if (files.length === 0) throw new InputError(`${texts.join(", ")}: there is no text in this`);
  const sentences = await openSentences(files, { tokens, tokenised });
  return kind === "ls"
    ? trainTypeVectors(sentences, options.names ?? (await wordNetClasses(120)), options)
    : trainLanguageModel(kind, sentences, options);
}
