// Which reader the user's own types get, and over which text their spheres grow.
import { languageShown } from "../io/parallel/common-words.js";
import { languageOf } from "../io/parallel/languages.js";
import { openReader, type OpenedReader, READER_ENCODERS } from "../models/taggers/readers.js";
import type { StateOptions } from "../models/taggers/word-states.js";
import { identifyModel } from "../models/transformers/config.js";

export interface OpenPlan {
  types: string[];
  sentences: string[][];
  inEnglish: boolean;
  openReader: () => Promise<OpenedReader>;
}

export const isEnglishCode = (language = ""): boolean => languageOf(language) === "en";

/** It fetches the encoder, so that a fault is found early. */
export async function planOpenTypes(
  types: string[],
  sentences: string[][],
  options: StateOptions & { language?: string },
): Promise<OpenPlan> {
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
