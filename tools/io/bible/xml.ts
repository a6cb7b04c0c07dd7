import type { SaxesTagPlain } from "saxes";
import { visitXml } from "../formats/xml.js";
import { bookCode } from "./books.js";
import { HEADING_STYLE, NOTE_STYLE } from "./usfm.js";
import { asciiDigits, type Verse, verseAt } from "./verses.js";

const ASIDE = /^(note|title|speaker|figure|sidebar|caption|xref|remark|prolog)$/;
const BREAK = /^(p|para|q|l|lg|lb|br|b|optbreak|optionallinebreak|item|cell|t[hc]r?)$/;

type Attributes = Partial<Record<string, string>>;

/** USX and USFX keep USFM's markers, as a `style`, an `sfm` or the element's name. */
function isAside(name: string, { style, sfm }: Attributes): boolean {
  const marker = style ?? sfm ?? name;
  return ASIDE.test(name) || HEADING_STYLE.test(marker) || NOTE_STYLE.test(marker);
}

/** A verse from references such as `b.LUK.1.2`, `Luke.1.2 Luke.1.3` or `Luke.1.2-Luke.1.3`. */
function referencedVerse(references: string): Verse | undefined {
  const places = [...asciiDigits(references).matchAll(/(\w+)\.(\d+)\.(\d+(?:-\d+\b(?!\w*\.))?)/g)];
  if (places.length === 0) return undefined;
  const [, book, chapter] = places[0];
  const numbers = places.filter((place) => place[2] === chapter).map((place) => place[3]);
  return verseAt(bookCode(book), Number(chapter), numbers.join("-"));
}

/**
 * The verses of a Bible in CES (the multilingual Bible corpus), OSIS, Zefania, USX or USFX. A verse
 * is an element with its text inside, or an empty one that marks where the text starts.
 */
export function xmlVerses(path: string, xml: string): Verse[] {
  const verses: Verse[] = [];
  let book = "";
  let chapter = 1;
  let verse: Verse | undefined;
  let container: SaxesTagPlain | undefined;
  let aside: SaxesTagPlain | undefined;
  const append = (text: string): void => {
    if (verse && !aside) verse.text += text;
  };
  visitXml(path, xml, {
    open(tag) {
      const name = tag.name.toLowerCase();
      const attributes: Attributes = tag.attributes;
      const { osisID, id, code, number, bnumber, cnumber, vnumber } = attributes;
      const label = code ?? number ?? bnumber ?? cnumber ?? vnumber ?? id;
      if (/^(bible)?book$/.test(name)) {
        book = bookCode(label ?? "");
        verse = undefined;
      } else if (/^c(hapter)?$/.test(name)) {
        chapter = Number(asciiDigits(label ?? ""));
        verse = undefined;
      } else if (/^(v|ve|verse?)$/.test(name) || (name === "seg" && id?.startsWith("b."))) {
        const references = name === "seg" ? id : osisID;
        verse = references ? referencedVerse(references) : verseAt(book, chapter, label ?? "");
        if (verse) verses.push(verse);
        container = tag.isSelfClosing ? undefined : tag;
      } else if (BREAK.test(name)) append(" ");
      if (isAside(name, attributes)) aside ??= tag;
    },
    close(tag) {
      if (tag === aside) aside = undefined;
      if (tag === container) verse = undefined;
      if (BREAK.test(tag.name.toLowerCase())) append(" ");
    },
    text: append,
  });
  return verses;
}
