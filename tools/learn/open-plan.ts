// Which reader the user's own types get, and over which text their spheres grow.
import { languageShown } from "../io/parallel/common-words.js";
import { languageOf } from "../io/parallel/languages.js";
import { openReader, type OpenedReader, READER_ENCODERS } from "../models/taggers/readers.js";
import type { StateOptions } from "../models/taggers/word-states.js";
import { identifyModel } from "../models/transformers/config.js";
import { byCapitals, mostVaried } from "./choose.js";
import type { Inputs } from "./inputs.js";

export interface OpenPlan {
  types: string[];
  sentences: string[][];
  inEnglish: boolean;
  openReader: () => Promise<OpenedReader>;
}

export const isEnglishCode = (language = ""): boolean => languageOf(language) === "en";

/** Undefined if there is no such type, or no text. It fetches the encoder, so that a fault is found early. */
export async function planOpenTypes(
  types: string[],
  { text, targets, train, usage }: Inputs,
  options: StateOptions & { language?: string; words: number },
): Promise<OpenPlan | undefined> {
  const all = text.length > 0 ? text : [...targets, ...train.map(({ tokens }) => tokens)];
  if (types.length === 0 || all.length === 0) return undefined;
  const choices = all.map((tokens) => byCapitals(tokens, usage));
  const sentences = mostVaried(choices, options.words).map(({ tokens }) => tokens);
  const language = options.language ?? languageShown(sentences.map((words) => words.join(" ")));
  const inEnglish = isEnglishCode(language);
  const name = inEnglish ? "english" : "multilingual";
  await identifyModel(READER_ENCODERS[name].model, options);
  return {
    types,
    sentences,
    inEnglish,
    openReader: () => openReader(name, sentences, options),
  };
}
