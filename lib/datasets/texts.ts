import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readProse } from "../text/raw-text.js";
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
