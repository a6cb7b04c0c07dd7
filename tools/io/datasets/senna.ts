import { isUtf8 } from "node:buffer";
import { type Gazetteer, gazetteerOf } from "../../../lib/text/gazetteer.js";

/** The data set's files. Its licence, for research only, is fetched to lie beside the lists. */
export const SENNA_LICENCE = "senna/LICENSE";
export const SENNA_LISTS = {
  PER: "senna/ner.per.lst",
  LOC: "senna/ner.loc.lst",
  ORG: "senna/ner.org.lst",
};

/** Some lines are in UTF-8, and others in Latin-1. */
function linesOf(bytes: Buffer): string[] {
  const lines = bytes
    .toString("latin1")
    .split("\n")
    .map((line) => Buffer.from(line, "latin1"));
  return lines.map((line) => line.toString(isUtf8(line) ? "utf8" : "latin1"));
}

/**
 * Names from each type's list, which is in lower case. As in the paper, PER has the single words of
 * people's names. The lists hold entries such as "the" and "born", so a name is dropped if
 * `usualForms`, the words of a language as they are mostly written, has it in lower case.
 */
export function sennaNames(
  lists: ReadonlyMap<string, Buffer>,
  usualForms: readonly string[],
): Gazetteer {
  const ordinary = new Set(usualForms.map((word) => word.replaceAll("_", " ")));
  const capitalised = (name: string): string =>
    name.replace(/(?<=^|[ -])\p{Ll}/gu, (letter) => letter.toUpperCase());
  return gazetteerOf(
    [...lists].flatMap(([type, bytes]) =>
      linesOf(bytes)
        .flatMap((name) => (type === "PER" ? name.split(" ") : name))
        .filter((name) => /\p{L}{2}/u.test(name) && !ordinary.has(name))
        .map((name) => [capitalised(name), type] as const),
    ),
  );
}
