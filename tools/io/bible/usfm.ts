import { lineError } from "../../../lib/errors.js";
import { bookCode } from "./books.js";
import { asciiDigits, type Verse, verseAt } from "./verses.js";

/** Paragraphs that are no part of a verse: identification, titles, introductions and headings. */
export const HEADING_STYLE =
  /^(id|ide|usfm|sts|rem|restore|h|toca?|mte?|ms|mr|s|sr|sd|sp|r|d|qa|qd|cl|cp|cd|lit|periph|i(mte?|s|p[iqr]?|m[iq]?|q|b|li|ot?|ex|e))\d?$/;
/** Notes, figures, references and second verse numbers, which run up to their closing marker. */
export const NOTE_STYLE = /^(f|fe|ef|fm|x|ex|fig|rq|va|vp|ca|cat)$/;
const PARAGRAPH_STYLE =
  /^(p[oirmch]?|pm[ocr]|mi?|cls|nb|b|q[rcm]?|l[ihf]|lim|tr|t[hc][rc]?|pb)[\d-]*$/;

/** A marker, and the text up to the next one. The space after an opening marker is part of it. */
const MARKED = /\\\+?([a-z][a-z\d-]*)?(?:(\*)|\s?)([^\\]*)/g;

const VERSE_NUMBER = /^[\s\p{Cf}]*\p{Nd}+[a-z]?(?:\p{Cf}?[-–,]\p{Nd}+[a-z]?)*/u;
/** The attributes of a marker that is never closed. */
const OPEN_ATTRIBUTES = /\|(\s*[\w-]+="[^"]*")+/;
/** These hold a whole note, or a figure, whose text is no part of the verse even if left open. */
const WHOLE_NOTE = /^(f|fe|ef|x|ex|fig|rq)$/;

/** Whether a marker is closed before its verse ends. `rest` is the file from that marker on. */
function isClosed(marker: string, rest: string): boolean {
  return new RegExp(String.raw`\\(?:[vc]\s|\+?${marker}(\*))`).exec(rest)?.[1] !== undefined;
}

/** The verses of a USFM file, which may hold several books. */
export function usfmVerses(path: string, usfm: string): Verse[] {
  const verses: Verse[] = [];
  let book = "";
  let chapter = 1;
  let verse: Verse | undefined;
  let inHeading = false;
  let noteEnd: string | undefined;
  for (const match of usfm.matchAll(MARKED)) {
    const marker = match.at(1) ?? "";
    const closing = match.at(2) ?? "";
    let text = match[3];
    const label = asciiDigits(/^[\s\p{Cf}]*(\S*)/u.exec(text)?.[1] ?? "");
    const refuse = (cause: string): Error =>
      lineError(path, usfm.slice(0, match.index).split("\n").length, cause);

    if (marker === "id" || marker === "c") {
      if (marker === "id") book = bookCode(label);
      chapter = marker === "id" ? 1 : parseInt(label);
      if (Number.isNaN(chapter)) throw refuse("\\c is not followed by a chapter's number");
      verse = undefined;
    } else if (marker === "v") {
      verse = /^\d/.test(label) ? verseAt(book, chapter, label) : undefined;
      if (!verse) throw refuse("\\v is not followed by a verse's number");
      verses.push(verse);
      text = text.replace(VERSE_NUMBER, "");
      inHeading = false;
      noteEnd = undefined;
    } else if (noteEnd === "esbe" || (noteEnd && !PARAGRAPH_STYLE.test(marker))) {
      if (marker + closing === noteEnd) noteEnd = undefined;
    } else if (marker === "esb") noteEnd = "esbe";
    else if (NOTE_STYLE.test(marker) && !closing) {
      if (WHOLE_NOTE.test(marker) || isClosed(marker, usfm.slice(match.index)))
        noteEnd = `${marker}*`;
      else if (/^(va|vp|ca)$/.test(marker)) text = text.replace(VERSE_NUMBER, "");
    } else if (HEADING_STYLE.test(marker)) inHeading = true;
    else if (PARAGRAPH_STYLE.test(marker)) {
      inHeading = false;
      noteEnd = undefined;
      text = ` ${text}`;
    }
    if (!verse || inHeading || noteEnd) continue;
    // A bar starts attributes only before a closing marker: some scripts end sentences with one.
    const next = usfm.slice(match.index + match[0].length, match.index + match[0].length + 16);
    if (/^\\\+?[a-z\d-]*\*/.test(next)) text = text.replace(/\|[^]*/, "");
    else text = text.replace(OPEN_ATTRIBUTES, "");
    verse.text += text.replace(/~|\/\//g, " ");
  }
  return verses;
}
