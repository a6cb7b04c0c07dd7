import { Converter } from "opencc-js/t2cn";
import { host } from "../host.js";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
/** The segmenter is slow, and never cuts one of these. */
const LATIN_WORD = /^(?:\p{sc=Latin}\p{Mn}*)+$/u;
/** Unicode keeps `U.S` whole, and Chromium does not. Both keep a word with a middle dot whole. */
const INNER_STOP = /(?<=\p{LC}\p{M}*)[.:](?=\p{LC})/gu;
let converter: ((text: string) => string) | undefined;

/** Whether a text has Chinese characters, and no Japanese or Korean ones. */
export function isChinese(text: string): boolean {
  return /\p{sc=Han}/u.test(text) && !/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text);
}

/** Chinese in simplified characters, by OpenCC. Other text stays as it is. */
export function simplified(text: string): string {
  if (!isChinese(text)) return text;
  converter ??= Converter({ from: "tw", to: "cn" });
  return converter(text);
}

/** Cuts a run of Chinese characters as its simplified form is cut. */
function chineseWords(run: string): string[] {
  const characters = Array.from(run);
  const simple = simplified(run);
  const words = host.cutChinese(Array.from(simple).length === characters.length ? simple : run);
  let at = 0;
  return words.map((word) => characters.slice(at, (at += Array.from(word).length)).join(""));
}

/** The words and marks of a text without spaces, which together spell it exactly. */
export function cutWords(chunk: string): string[] {
  if (chunk.length === 1 || LATIN_WORD.test(chunk)) return [chunk];
  // Node's segmenter takes quadratic time, so it gets short pieces.
  const byUnicode = (text: string): string[] =>
    (text.match(/.{1,1000}/gsu) ?? []).flatMap((piece) =>
      Array.from(segmenter.segment(piece.replace(INNER_STOP, "·")), ({ index, segment }) =>
        piece.slice(index, index + segment.length),
      ),
    );
  const parts = isChinese(chunk) ? chunk.split(/(\p{sc=Han}+)/u) : [chunk];
  // Unicode keeps an English possessive on its word, where it would hide a name.
  return parts.flatMap((part, i) =>
    i % 2 ? chineseWords(part) : byUnicode(part).flatMap((word) => word.split(/(?<=.)(?=['’]s$)/)),
  );
}

/** Cuts text into words and marks: by Unicode's rules, and Chinese by jieba, or in a page by the browser. */
export function tokenise(text: string): string[] {
  return (text.match(/\S+/g) ?? []).flatMap(cutWords);
}

export function isWord(token: string): boolean {
  return /[\p{L}\p{N}]/u.test(token);
}
