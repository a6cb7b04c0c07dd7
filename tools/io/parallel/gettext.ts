import { lineError } from "../../../lib/errors.js";
import type { Translations } from "./languages.js";

/** A keyword and its string, or a string that continues the one before. */
const STRING_LINE = /^(msg(?:ctxt|id|id_plural|str(?:\[\d+\])?))?\s*"(.*)"$/;

export const isGettext = (opening: string): boolean => /^msgid\s+".*"\s*$/m.test(opening);

/** C's escapes of control characters all stand for some kind of space. */
const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, letter: string) => ("abfnrtv".includes(letter) ? " " : letter));

/** The messages of a PO file, in the singular. A fuzzy one is a tool's guess, and is left out. */
export function gettextTranslations(path: string, text: string): Translations {
  const messages: { line: number; fuzzy: boolean; strings: Partial<Record<string, string>> }[] = [];
  let keyword = "";
  let fuzzy = false;
  for (const [i, line] of text.split("\n").entries()) {
    // An obsolete message is commented out, but its flags are not.
    if (/^#[,~](?!\|)/.test(line)) fuzzy = /^#,.*\bfuzzy\b/.test(line);
    if (/^\s*(#|$)/.test(line)) continue;
    const parts = STRING_LINE.exec(line.trim());
    if (!parts) throw lineError(path, i + 1, "expected msgid or msgstr, and a string in quotes");
    if (parts[1] === "msgid") {
      messages.push({ line: i + 1, fuzzy, strings: {} });
      fuzzy = false;
    }
    keyword = parts.at(1)?.replace("[0]", "") ?? keyword;
    const strings = messages.at(-1)?.strings ?? {};
    strings[keyword] = (strings[keyword] ?? "") + unescaped(parts[2]);
  }
  const header = messages.find(({ strings }) => strings.msgid === "")?.strings.msgstr ?? "";
  const source = /X-Source-Language: ([\w-]+)(?![\w:-])/.exec(header)?.[1] ?? "source";
  const target = /(?<!-)Language: ([\w-]+)(?![\w:-])/.exec(header)?.[1] ?? "target";
  const units = messages.flatMap(({ line, fuzzy, strings: { msgid = "", msgstr = "" } }) =>
    fuzzy ? [] : { line, texts: new Map<string, string>().set(source, msgid).set(target, msgstr) },
  );
  return { units, source };
}
