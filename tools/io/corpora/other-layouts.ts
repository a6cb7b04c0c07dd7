// Corpora that do not keep to one token and tag a line: OntoNotes in CoNLL-2012's columns, AutoNER's
// ties and breaks, and Chinese news as `word/tag` on one line a sentence, as MSRA and People's Daily are passed round.
import { lineError, quote } from "../../../lib/errors.js";
import { OUTSIDE, type Tag } from "../../../lib/text/tags.js";
import { linesOf } from "../formats/lines.js";
import type { Source } from "../formats/source.js";
import type { TaggedSentence } from "./sentence.js";

const SLASH_TYPES = new Map(Object.entries({ nr: "PER", ns: "LOC", nt: "ORG" }));

/** Gives a line's tokens with their tags, and "end" where a sentence ends. */
type LineReader = (text: string, refuse: (cause: string) => Error) => ([string, Tag] | "end")[];

const tagOf = (type: string | undefined, begins: boolean): Tag =>
  type ? { role: begins ? "B" : "I", type } : OUTSIDE;

/** The word is in column 4, and column 11 has brackets: `(PERSON*`, `*`, `*)`. */
function bracketReader(): LineReader {
  let open: string | undefined;
  return (text, refuse) => {
    const fields = text.trim().split(/\s+/);
    if (fields[0] === "" || /^#(begin|end) document/.test(text)) {
      if (open) throw refuse(`the sentence ends inside an entity of type ${quote(open)}`);
      return ["end"];
    }
    const parts = /^(?:\((\w+))?\*?(\))?$/.exec(fields.at(10) ?? "-");
    if (!parts) throw refuse("expected brackets such as (PERSON* or *) in column 11");
    const [, begun, closed] = parts;
    const type = begun || open;
    open = closed ? undefined : type;
    return [[fields[3].replace(/^\/(?=[.?-]$)/, ""), tagOf(type, Boolean(begun))]];
  };
}

/** A run without a name is not cut into words, so the tokens are single characters. */
const readSlashes: LineReader = (text, refuse) => {
  const tagged = (text.match(/[^ \t]+/g) ?? []).flatMap((item) => {
    const parts = /^(.+)\/([a-z]+)$/.exec(item);
    if (!parts) throw refuse(`expected a word and its tag, as in 北京/ns, not ${quote(item)}`);
    const type = SLASH_TYPES.get(parts[2]);
    return Array.from(parts[1], (token, i): [string, Tag] => [token, tagOf(type, i === 0)]);
  });
  return [...tagged, "end"];
};

/** `token I type` after a break, and `token O type` after a tie, between `<s>` and `<eof>`. */
const readTies: LineReader = (text, refuse) => {
  if (/^\s*($|<s>\s|<eof>\s)/.test(text)) return ["end"];
  const parts = /^(.*\S|\S?)[ \t]+([IO])[ \t]+(\S+)\s*$/.exec(text);
  if (!parts) throw refuse("expected a token, I or O, and a type or None");
  const [, token, link, type] = parts;
  return [[token, type === "None" ? OUTSIDE : tagOf(type, link === "I")]];
};

/** The reader for a file that starts with this text, if it has one of these layouts. */
export function lineReaderFor(head: string): LineReader | undefined {
  const text = head.trimStart().split("\n", 1)[0];
  if (/^#begin document|^\S+\s+\d+\s+0\s+\S+\s+\S+\s+\(TOP/.test(text)) return bracketReader();
  if (/^<s>\s+O\s+None\s*$/.test(text)) return readTies;
  const slashed = /^(\S+\/[a-z]+( +|$))+$/.test(text.slice(0, 60).replace(/ \S*$/, ""));
  const isNews = slashed && /\p{sc=Han}/u.test(text) && /\/(o|n[rst])\b/.test(text);
  return isNews ? readSlashes : undefined;
}

export async function* readByLine(
  source: Source,
  read: LineReader,
): AsyncGenerator<TaggedSentence> {
  let sentence: TaggedSentence = { tokens: [], tags: [], lines: [] };
  let line = 0;
  const refuse = (cause: string): Error => lineError(source.name, line, cause);
  for await (const lines of linesOf(source)) {
    for (const text of lines) {
      line++;
      for (const item of read(text, refuse)) {
        if (item === "end") {
          yield sentence;
          sentence = { tokens: [], tags: [], lines: [] };
        } else {
          sentence.tokens.push(item[0]);
          sentence.tags.push(item[1]);
          sentence.lines.push(line);
        }
      }
    }
  }
  yield sentence;
}
