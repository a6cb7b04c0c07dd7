import type { SaxesTagPlain } from "saxes";
import { visitXml } from "../formats/xml.js";
import type { Translations, Unit } from "./languages.js";

const UNIT = /^(tu|trans-unit|segment)$/;
/** Formatting codes of the original document, and XLIFF's suggestions and spaces between segments. */
const NO_TEXT = /^(bpt|ept|it|ph|ut|alt-trans|ignorable|(\w+:)?matches)$/;
/** A code that stands alone, such as a line break or a tab, parts the words on its two sides. */
const LONE_CODE = /^(ph|x|ut)$/;
/** XML cannot hold this character, so it is free to mark the place of such a code. */
const GAP = "\0";
const GAP_IN_TEXT = /(?<![\p{Ps}\p{Pi}])\0(?=[\p{L}\p{N}\p{Ps}\p{Pi}])/gu;
const UNTRANSLATED = /^(new|needs-translation)$/;

/** The translation units of a TMX file, or of an XLIFF file of version 1 or 2. */
export function xmlTranslations(path: string, xml: string): Translations {
  const units: Unit[] = [];
  const languages = { source: "source", target: "target", seg: "" };
  let unit: Unit | undefined;
  let side: { tag: SaxesTagPlain; language: string; text: string } | undefined;
  let skipped: SaxesTagPlain | undefined;
  const append = (text: string): void => {
    if (side && !skipped) side.text += text;
  };
  visitXml(path, xml, {
    open(tag, line) {
      const { name } = tag;
      const attributes: Partial<Record<string, string>> = tag.attributes;
      const { srclang, srcLang, trgLang, lang, state = "" } = attributes;
      languages.source = attributes["source-language"] ?? srcLang ?? srclang ?? languages.source;
      languages.target = attributes["target-language"] ?? trgLang ?? languages.target;
      if (name === "tuv") languages.seg = attributes["xml:lang"] ?? lang ?? "";
      if (LONE_CODE.test(name)) append(GAP);
      if (NO_TEXT.test(name) || UNTRANSLATED.test(state)) skipped ??= tag;
      if (skipped) return;
      if (UNIT.test(name)) units.push((unit = { line, texts: new Map() }));
      if (name === "seg" || name === "source" || name === "target")
        side = { tag, language: languages[name], text: "" };
    },
    close(tag) {
      if (tag === skipped) skipped = undefined;
      if (UNIT.test(tag.name)) unit = undefined;
      if (tag !== side?.tag) return;
      if (!unit?.texts.has(side.language))
        unit?.texts.set(side.language, side.text.replace(GAP_IN_TEXT, " ").replaceAll(GAP, ""));
      side = undefined;
    },
    text: append,
  });
  return { units, source: languages.source };
}
