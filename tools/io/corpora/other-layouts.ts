// Corpora that do not keep to one token and tag a line: OntoNotes in CoNLL-2012's columns, AutoNER's
// ties and breaks, and Chinese news as `word/tag` on one line a sentence, as MSRA and People's Daily are passed round.
import { lineError, quote } from "../../../lib/errors.js";
import { OUTSIDE } from "../../../lib/text/tags.js";
import { linesOf } from "../formats/lines.js";
import type { Source } from "../formats/source.js";
import type { TaggedSentence } from "./sentence.js";

const SLASH_TYPES = new Map([
  ["nr", "PER"],
  ["ns", "LOC"],
  ["nt", "ORG"],
]);

/** Adds a line to the sentence being read, and tells whether that ends it. */
type LineReader = (text: string, line: number, sentence: TaggedSentence) => "end" | undefined;

/** The word is in column 4, and column 11 has brackets: `(PERSON*`, `*`, `*)`. */
function bracketReader(path: string): LineReader {
  let open: string | undefined;
  return (text, line, { tokens, tags, lines }) => {
    const fields = text.trim().split(/\s+/);
    if (fields[0] === "" || /^#(begin|end) document/.test(text)) {
      if (open)
        throw lineError(path, line, `the sentence ends inside an entity of type ${quote(open)}`);
      return "end";
    }
    const parts = /^(?:\((\w+))?\*?(\))?$/.exec(fields.at(10) ?? "-");
    if (!parts)
      throw lineError(path, line, "expected brackets such as (PERSON* or *) in column 11");
    const begun = parts.at(1);
    const closed = parts.at(2);
    open = begun ?? open;
    tokens.push(fields[3].replace(/^\/(?=[.?-]$)/, ""));
    tags.push(open ? { role: begun ? "B" : "I", type: open } : OUTSIDE);
    lines.push(line);
    if (closed) open = undefined;
    return undefined;
  };
}

/** A run without a name is not cut into words, so the tokens are single characters. */
function slashReader(path: string): LineReader {
  return (text, line, { tokens, tags, lines }) => {
    for (const item of text.match(/[^ \t]+/g) ?? []) {
      const parts = /^(.+)\/([a-z]+)$/.exec(item);
      if (!parts)
        throw lineError(
          path,
          line,
          `expected a word and its tag, as in 北京/ns, not ${quote(item)}`,
        );
      const type = SLASH_TYPES.get(parts[2]);
      Array.from(parts[1]).forEach((character, i) => {
        tokens.push(character);
        tags.push(type ? { role: i === 0 ? "B" : "I", type } : OUTSIDE);
        lines.push(line);
      });
    }
    return "end";
  };
}

/** `token I type` after a break, and `token O type` after a tie, between `<s>` and `<eof>`. */
function tieReader(path: string): LineReader {
  return (text, line, { tokens, tags, lines }) => {
    if (/^\s*($|<s>\s|<eof>\s)/.test(text)) return "end";
    const parts = /^(.*\S|\S?)[ \t]+([IO])[ \t]+(\S+)\s*$/.exec(text);
    if (!parts) throw lineError(path, line, "expected a token, I or O, and a type or None");
    tokens.push(parts[1]);
    tags.push(
      parts[3] === "None" ? OUTSIDE : { role: parts[2] === "I" ? "B" : "I", type: parts[3] },
    );
    lines.push(line);
    return undefined;
  };
}

/** The reader for a file that starts with this text, if it has one of these layouts. */
export function lineReaderFor(path: string, head: string): LineReader | undefined {
  const text = head.trimStart().split("\n", 1)[0];
  if (/^#begin document|^\S+\s+\d+\s+0\s+\S+\s+\S+\s+\(TOP/.test(text)) return bracketReader(path);
  if (/^<s>\s+O\s+None\s*$/.test(text)) return tieReader(path);
  const slashed = /^(\S+\/[a-z]+( +|$))+$/.test(text.slice(0, 60).replace(/ \S*$/, ""));
  return slashed && /\p{sc=Han}/u.test(text) && /\/(o|n[rst])\b/.test(text)
    ? slashReader(path)
    : undefined;
}

export async function* readByLine(
  source: Source,
  read: LineReader,
): AsyncGenerator<TaggedSentence> {
  let sentence: TaggedSentence = { tokens: [], tags: [], lines: [] };
  let line = 0;
  for await (const lines of linesOf(source)) {
    for (const text of lines) {
      if (!read(text, ++line, sentence) || sentence.tokens.length === 0) continue;
      yield sentence;
      sentence = { tokens: [], tags: [], lines: [] };
    }
  }
  yield sentence;
}
