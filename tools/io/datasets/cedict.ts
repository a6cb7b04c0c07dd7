import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Gazetteer, gazetteerOf } from "../../../lib/text/gazetteer.js";
import { builtIn } from "./manifest.js";

/** A word in simplified characters, with its English senses. */
export interface Entry {
  word: string;
  /** CC-CEDICT gives the pinyin of a proper noun a capital. */
  proper: boolean;
  senses: string[];
}

export async function cedictEntries(): Promise<Entry[]> {
  const text = await readFile(builtIn("cedict").path, "utf8");
  const { all } = JSON.parse(text.slice(text.indexOf("{"))) as {
    all: [string, string, string, string | string[]][];
  };
  return all.map(([, word, pinyin, senses]) => ({
    word,
    proper: /^[A-Z]/.test(pinyin),
    senses: [senses].flat(),
  }));
}

const SIGNS = Object.entries({
  PER: /\((c\. ?)?\d+( BC)?-[^)]*\)|\((sur|given )?name\)|\b(politician|president of|writer|poet|physicist|philosopher|actor|actress|singer)\b/i,
  ORG: /\b(university|company|corporation|party|association|organization|agency|committee|council|ministry|institute|academy|bank|team|club|airlines?|manufacturer|army)\b/i,
  LOC: /\b(county|city|province|prefecture|capital|district|township|town|state|country|region|river|islands?|lake|sea|mountains?|mt|peninsula)\b/i,
});
const JIEBA_TYPES = new Map([
  ["nr", "PER"],
  ["nrfg", "PER"],
  ["ns", "LOC"],
  ["nt", "ORG"],
]);

/**
 * Chinese names. CC-CEDICT's proper nouns are typed by the wording of their first sense, or else
 * by jieba's part of speech. jieba adds words that CC-CEDICT lacks. Common words are left out.
 */
export async function openCedict(): Promise<Gazetteer> {
  const entries = await cedictEntries();
  const jieba = await readFile(
    join(dirname(require.resolve("@node-rs/jieba")), "dict.txt"),
    "utf8",
  );
  const types = new Map(
    Array.from(jieba.matchAll(/^(\S\S+) \d+ (n[rst]|nrfg)$/gm), ([, word, tag]) => [
      word,
      JIEBA_TYPES.get(tag) ?? "",
    ]),
  );
  for (const { word, proper, senses } of entries) {
    const sign = proper && word.length > 1 && SIGNS.find(([, pattern]) => pattern.test(senses[0]));
    if (sign) types.set(word, sign[0]);
    // jieba calls many transliterations people. A sense of one bare word is mostly a country.
    else if (proper && types.get(word) === "PER") types.delete(word);
  }
  for (const { word, proper } of entries) if (!proper) types.delete(word);
  return gazetteerOf(
    ["PER", "LOC", "ORG"].flatMap((type) =>
      [...types].filter(([, listedType]) => listedType === type),
    ),
  );
}
