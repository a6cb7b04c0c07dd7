import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../io/errors.js";
import { columnSentences, inColumns, proseSentences, readProse } from "../text/raw-text.js";
import { manifest } from "./manifest.js";
import { opened, pathOf } from "./open.js";
import { wordNetGlosses } from "./wordnet.js";

/** The files of a text: one file, all below a folder, or those of a data set such as "text-en". */
export function textFiles(source: string): string[] {
  if (!existsSync(source)) {
    const listed = [...manifest.keys()].filter((name) => name.startsWith(`${source}/`));
    return listed.length > 0 ? listed : [source];
  }
  if (!statSync(source).isDirectory()) return [source];
  const visible = readdirSync(source).filter((name) => !name.startsWith("."));
  return visible.sort().flatMap((name) => textFiles(join(source, name)));
}

/** Streams the lines of some texts, a batch at a time. `"wordnet"` is WordNet's definitions. */
export async function* openText(sources: readonly string[]): AsyncGenerator<string[]> {
  for (const file of sources.flatMap(textFiles)) {
    if (file === "wordnet") opened.set(file, undefined);
    yield* file === "wordnet" ? [await wordNetGlosses()] : readProse(await pathOf(file));
  }
}

/** The sentences of some texts, up to about so many tokens. A file may also have a token a line. */
export async function openSentences(
  sources: readonly string[],
  options: { tokens?: number; tokenised?: boolean } = {},
): Promise<string[][]> {
  const { tokens: most = Infinity, tokenised = false } = options;
  const [sentences, words] = [[] as string[][], new Map<string, string>()];
  const shared = (word: string): string => words.get(word) ?? words.set(word, word).get(word) ?? "";
  let size = 0;
  for (const file of sources.flatMap(textFiles)) {
    for await (const tokens of file !== "wordnet" && (await inColumns(await pathOf(file)))
      ? columnSentences(await pathOf(file))
      : proseSentences(openText([file]), tokenised)) {
      sentences.push(tokens.map(shared));
      if ((size += tokens.length) >= most) return sentences;
    }
  }
  if (size === 0)
    throw new InputError(`${sources.slice(0, 3).join(", ")}: there is no text in this`);
  return sentences;
}
