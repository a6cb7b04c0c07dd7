import { z } from "zod";
import { InputError, lineError } from "../../../lib/errors.js";
import { readJson, readText } from "../files/read.js";
import { bookCode, books } from "./books.js";
import { usfmVerses } from "./usfm.js";
import { asciiDigits, type Verse, verseAt } from "./verses.js";
import { xmlVerses } from "./xml.js";

const VERSE_LINE = /^(\w+)\s(\p{Nd}+):(\p{Nd}+(?:-\p{Nd}+)?)(?:\s(.*))?$/su;

/** Lines such as `LUK 1:2 text`, which eBible.org calls VPL. */
function lineVerses(path: string, text: string): Verse[] {
  return text.split("\n").flatMap((line, i) => {
    if (line.trim() === "") return [];
    const parts = VERSE_LINE.exec(line);
    const verse = parts && verseAt(bookCode(parts[1]), Number(asciiDigits(parts[2])), parts[3]);
    if (!verse) throw lineError(path, i + 1, 'expected a reference such as "LUK 1:2" and its text');
    return { ...verse, text: parts.at(4) ?? "" };
  });
}

/** The reader of a Bible that starts with this text, if it is one. */
export function bibleReader(text: string): typeof usfmVerses | undefined {
  const opening = text.slice(0, 4096).trimStart();
  if (/^\\id\s/.test(opening)) return usfmVerses;
  if (opening.startsWith("<"))
    return /<(cesDoc|osis|xmlbible|usx|usfx|bible)[\s>]/i.test(opening) ? xmlVerses : undefined;
  const label = VERSE_LINE.exec(opening.split("\n")[0])?.[1];
  return label && books.some(({ code }) => code === bookCode(label)) ? lineVerses : undefined;
}

/** The verses of a Bible's file, without headings or notes. */
export async function readVerses(path: string): Promise<Verse[]> {
  const text = await readText(path);
  const reader = bibleReader(text);
  if (!reader) {
    throw new InputError(
      `${path}: this is no Bible with numbered verses (USFM, USX, USFX, OSIS, Zefania, CES, or lines such as "LUK 1:2 text"); if it has a verse on each line, give it with an English file of the same lines`,
    );
  }
  return reader(path, text);
}

const webBook = z.array(
  z.object({
    chapterNumber: z.int().optional(),
    verseNumber: z.int().optional(),
    value: z.string().optional(),
  }),
);

/** One book of the World English Bible, as our data set has it. */
export async function readWebBook(path: string, book: string): Promise<Verse[]> {
  const pieces = await readJson(path, "a book of the World English Bible", webBook);
  return pieces.flatMap(({ chapterNumber: chapter, verseNumber: number, value: text }) =>
    chapter && number && text ? { book, chapter, first: number, last: number, text } : [],
  );
}
