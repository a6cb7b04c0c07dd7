import { lineError, quote } from "../io/errors.js";
import { type Layout, readColumns, type Row } from "./columns.js";
import { type Corpus, isUsualType } from "./corpus.js";
import { readOtherLayout } from "./other-layouts.js";
import { parseTag, spansOf, type Tag } from "./tags.js";

/** A sentence with its tags as the file has them, and the line of each token. */
export interface TaggedSentence {
  tokens: string[];
  tags: Tag[];
  lines: number[];
}

/** Takes the token and its tag from a row. The tag is undefined if the row lacks it. */
type Splitter = (fields: string[]) => [token: string, tag: string | undefined];

/** The tag is the last column, except after an index, where more columns may follow it. */
function splitterFor({ indexed, width, sample }: Layout): Splitter {
  if (!indexed) {
    return (fields) => [
      width === 2 && fields.length > 2 ? fields.slice(0, -1).join(" ") : fields[0],
      fields.length < Math.max(width, 2) ? undefined : fields.at(-1),
    ];
  }
  const tokenOf = (fields: string[]): string => fields.at(1) ?? fields[0];
  for (let column = 2; column < width; column++) {
    const values = sample.map(({ fields }) => fields.at(column) ?? "O");
    const tags = values.filter((value) => (parseTag(value)?.role ?? "bare") !== "bare");
    // Phrase chunks use the same scheme as entities.
    if (tags.length > values.length / 2 && !tags.includes("B-NP")) {
      return (fields) => [tokenOf(fields), fields.at(column)];
    }
  }
  const inMisc = /(?:^|\|)(?:NER?|name|Entity)=([^|]+)/i;
  if (width === 10 && sample.some(({ fields }) => inMisc.test(fields.at(9) ?? ""))) {
    return (fields) => [
      tokenOf(fields),
      fields.length < 10 ? undefined : (inMisc.exec(fields[9])?.[1] ?? "O"),
    ];
  }
  return (fields) => [
    tokenOf(fields),
    fields.length < Math.max(width, 3) ? undefined : fields.at(-1),
  ];
}

/** The SIGHAN bakeoff's files mark a character outside any name with N or 0, not O. */
function withOutside(split: Splitter, { sample }: Layout): Splitter {
  const tags = new Set(sample.map(({ fields }) => split(fields)[1]));
  const outside = ["N", "0"].find((mark) => tags.has(mark));
  if (!outside || tags.has("O") || ![...tags].some((tag) => tag?.startsWith("B-"))) return split;
  return (fields) => {
    const [token, tag] = split(fields);
    return [token, tag === outside ? "O" : tag];
  };
}

/** Refuses a tag column that holds something else, such as parts of speech or running text. */
function requireEntityTags(path: string, sample: Row[], split: Splitter): void {
  const values = sample.flatMap(({ fields }) => split(fields)[1] ?? []);
  const convincing = (value: string): boolean =>
    (parseTag(value)?.role ?? "bare") !== "bare" || isUsualType(value);
  if (values.length === 0 || values.filter(convincing).length >= values.length / 4) return;
  const examples = [...new Set(values)].slice(0, 3).map(quote).join(", ");
  throw lineError(
    path,
    sample[0].line,
    `unreadable tags: the tag column holds ${examples}, not entity tags such as O, B-PER or PER`,
  );
}

/** Reads a tagged file and keeps its tags, valid as a sequence or not. */
export async function readTagged(path: string, fromEnd?: number): Promise<TaggedSentence[]> {
  const other = await readOtherLayout(path);
  if (other) return other;
  const sentences: TaggedSentence[] = [];
  const known = new Map<string, Tag | undefined>();
  let split: Splitter | undefined;
  for await (const [rows, layout] of readColumns(path)) {
    if (!split) {
      const usual = splitterFor(layout);
      const chosen: Splitter = (fields) => [
        usual(fields)[0],
        fields.length < 3 ? undefined : fields.at(-(fromEnd ?? 1)),
      ];
      split = withOutside(fromEnd ? chosen : usual, layout);
      requireEntityTags(path, layout.sample, split);
    }
    const sentence: TaggedSentence = { tokens: [], tags: [], lines: [] };
    for (const { line, fields } of rows) {
      const [token, text] = split(fields);
      if (text === undefined) throw lineError(path, line, `the token ${quote(token)} has no tag`);
      const tag = known.get(text) ?? known.set(text, parseTag(text)).get(text);
      if (!tag)
        throw lineError(
          path,
          line,
          `unreadable tag ${quote(text)}; expected one like O, B-PER, I-PER or PER`,
        );
      sentence.tokens.push(token);
      sentence.tags.push(tag);
      sentence.lines.push(line);
    }
    sentences.push(sentence);
  }
  return sentences;
}

export function corpusOf(sentences: readonly TaggedSentence[]): Corpus {
  return sentences.map(({ tokens, tags }) => ({ tokens, spans: spansOf(tags) }));
}

/** Reads a corpus with one token a line, tagged in IOB1, BIO, BIOES, BILOU, BMES or bare tags. */
export async function readCorpus(path: string): Promise<Corpus> {
  return corpusOf(await readTagged(path));
}

/** Streams the sentences of a file with one token a line. Tags in it are ignored. */
export async function* readTokens(
  path: string,
): AsyncGenerator<{ tokens: string[]; lines: number[] }> {
  const other = await readOtherLayout(path);
  if (other) return yield* other;
  for await (const [rows, { indexed, width }] of readColumns(path)) {
    // In a file of one or two columns, a row with more has a token with spaces in it.
    const tokenOf = ({ fields }: Row): string =>
      indexed
        ? (fields.at(1) ?? fields[0])
        : fields.slice(0, width > 2 ? 1 : Math.max(1, fields.length - width + 1)).join(" ");
    yield { tokens: rows.map(tokenOf), lines: rows.map(({ line }) => line) };
  }
}
