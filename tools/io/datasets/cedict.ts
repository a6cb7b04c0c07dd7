import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Gazetteer, gazetteerOf } from "../../../lib/text/gazetteer.js";
import { builtIn } from "./manifest.js";

type Entry = [traditional: string, simplified: string, pinyin: string, senses: string | string[]];

const SIGNS = Object.entries({
  PER: /\((c\. ?)?\d+( BC)?-[^)]*\)|\((sur|given )?name\)|\b(politician|president of|writer|poet|physicist|philosopher|actor|actress|singer)\b/i,
  ORG: /\b(university|company|corporation|party|association|organization|agency|committee|council|ministry|institute|academy|bank|team|club|airlines?|manufacturer|army)\b/i,
  LOC: /\b(county|city|province|prefecture|capital|district|township|town|state|country|region|river|islands?|lake|sea|mountains?|mt|peninsula)\b/i,
});
const JIEBA_TYPES: Record<string, string> = { nr: "PER", nrfg: "PER", ns: "LOC", nt: "ORG" };

/**
 * Chinese names. CC-CEDICT's proper nouns are typed by the wording of their first sense, or else
 * by jieba's part of speech. jieba adds words that CC-CEDICT lacks. Common words are left out.
 */
export async function openCedict(): Promise<Gazetteer> {
  const text = await readFile(builtIn("cedict").path, "utf8");
  const { all } = JSON.parse(text.slice(text.indexOf("{"))) as { all: Entry[] };
  // CC-CEDICT gives the pinyin of a proper noun a capital.
  const isProper = ([, , pinyin]: Entry): boolean => /^[A-Z]/.test(pinyin);
  const jiebaPath = join(dirname(require.resolve("@node-rs/jieba")), "dict.txt");
  const jieba = (await readFile(jiebaPath, "utf8")).matchAll(/^(\S\S+) \d+ (n[rst]|nrfg)$/gm);
  const types = new Map(Array.from(jieba, ([, word, tag]) => [word, JIEBA_TYPES[tag]]));
  for (const [, word, , senses] of all.filter(isProper)) {
    const [sense] = [senses].flat();
    const sign = word.length > 1 && SIGNS.find(([, pattern]) => pattern.test(sense));
    if (sign) types.set(word, sign[0]);
    // jieba calls many transliterations people. A sense of one bare word is mostly a country.
    else if (types.get(word) === "PER") types.delete(word);
  }
  for (const entry of all) if (!isProper(entry)) types.delete(entry[1]);
  return gazetteerOf(
    ["PER", "LOC", "ORG"].flatMap((type) => [...types].filter(([, listed]) => listed === type)),
  );
}
