// All that `learn` knows of the language that was translated from.
import { openBible } from "../io/datasets/parallel.js";
import type { TextPair } from "../io/parallel/pair.js";

export interface SourceLanguage {
  name: string;
  /** The default teacher, and one that needs no download. */
  teacher: string;
  offlineTeacher: string;
  /** Data sets with true tags, for when the translations have too few names. */
  corpora: readonly string[];
  /** Words that teachers take for people. Most corpora do not, and a Bible has thousands. */
  deities: RegExp;
  /** Pairs the verses of a Bible in any language with those of one in this language. */
  openBible: (files: readonly string[]) => Promise<TextPair[]>;
}

export const ENGLISH: SourceLanguage = {
  name: "English",
  teacher: "dslim/bert-base-NER",
  offlineTeacher: "english",
  corpora: ["pud/en_pud-ud-test.iob2", "ewt/en_ewt-ud-train.iob2"],
  deities: /^(God|Lord|Allah|Yahweh)$/,
  openBible,
};
