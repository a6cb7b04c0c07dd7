import { InputError, lineError } from "../../../lib/errors.js";
import type { Pair } from "../../../lib/mapping/seeds.js";
import { isUsualType } from "../../../lib/text/corpus.js";
import { isHeader } from "../parallel/languages.js";
import { wholeText } from "./lines.js";
import { typeOf } from "./name-list.js";
import { parseSheet, shown, skipTitles, withoutIds } from "./sheet.js";
import type { Source } from "./source.js";

const HEADINGS = [
  /^(source|src|from)([ _]\w+)?$/i,
  /^(target|tgt|trg|to|translation)([ _]\w+)?$/i,
  /^((entity|ner?)[ _]?)?(type|label|tag|class|category)$/i,
];

/** Bilingual dictionaries such as MUSE's have one space between two words, and no other separator. */
function withTabs(text: string): string {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const spaced = lines.filter((line) => /^ *[^\s;,|]+ +[^\s;,|]+ *$/.test(line));
  if (text.includes("\t") || spaced.length <= lines.length / 2) return text;
  return text.replace(/^ *([^ \n]+) +([^ \n]+) *$/gm, "$1\t$2");
}

/** Reads `source⇥target` lines, with the entity type as an optional third column. */
export async function readPairs(source: Source): Promise<Pair[]> {
  const path = source.name;
  const given = await wholeText(source);
  const text = withTabs(given);
  const sheet = parseSheet(path, text, "a name and its translation");
  const { rows, headed } = withoutIds(sheet.rows, 2);
  const named = HEADINGS.map((heading) => rows[0].fields.findIndex((cell) => heading.test(cell)));
  // Short words such as "the" and "de" are the codes of languages too.
  const namesLanguages =
    text === given &&
    isHeader(rows[0].fields) &&
    rows[0].fields.some((cell) => /^en$|.{4}/i.test(cell));
  const header =
    headed || namesLanguages || named.filter((column) => column >= 0).length >= 2 || named[2] >= 0;
  const rest = [0, 1, 2].filter((column) => !header || !named.includes(column));
  const [from, to, type] = named.map((column) =>
    header && column >= 0 ? column : (rest.shift() ?? 2),
  );
  skipTitles(path, sheet.titles, header ? [] : rows);
  const pairs = rows.slice(header ? 1 : 0).map((row): Pair => {
    const [source, target, label] = [from, to, type].map((column) => row.fields.at(column));
    if (source && target) return { source, target, ...(label && { type: typeOf(label) }) };
    throw lineError(path, row.line, `${shown(row)} lacks its ${source ? "translation" : "source"}`);
  });
  if (pairs.length === 0) throw new InputError(`${path}: there are no pairs under the header`);
  const typed = (["source", "target"] as const).find(
    (side) => pairs.filter((pair) => isUsualType(pair[side])).length > pairs.length / 2,
  );
  if (typed)
    throw lineError(
      path,
      rows[0].line,
      `the ${typed} column holds entity types; the order is source, target, type, unless a header names them`,
    );
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
}
