import { InputError, lineError, requireWhole } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { limits } from "../../../lib/limits.js";
import { type Corpus, tally, withProvenance } from "../../../lib/text/corpus.js";
import { codePointCounter } from "../../../lib/text/prose/tokens.js";
import { spansOf, type Tag } from "../../../lib/text/tags.js";
import { startsAsJson } from "../formats/json-records.js";
import { wholeText } from "../formats/lines.js";
import { typeOf } from "../formats/name-list.js";
import type { Source } from "../formats/source.js";
import { readColumns } from "./columns.js";
import { parseJsonCorpus } from "./json.js";
import { lineReaderFor, readByLine } from "./other-layouts.js";
import {
  type CorpusOptions,
  longSentenceError,
  type ReadOptions,
  type TaggedSentence,
} from "./sentence.js";
import { parseWebAnno } from "./webanno.js";

/** Formats that are known and not read, by how they start. */
const UNREAD_FORMATS: [RegExp, string][] = [
  [/^PAR1/, "Parquet"],
  [/^%PDF-/, "PDF"],
  [/^\{\\rtf/, "RTF"],
  [/^(ARROW1|\ufffd{4}[^]{0,4}\0)/, "Arrow"],
  [/^x\ufffd/, "a spaCy DocBin, or other data packed by zlib"],
  [/^\s*(<\?xml[^>]*>\s*)?<xmi:XMI/, "UIMA XMI"],
  [/^\s*<\?xml /, "XML"],
  [/<ENAMEX [^>]*>/i, "MUC's inline markup"],
  [/^\d+\|t\|/, "PubTator"],
  [/^\s*# ?(de\.tudarmstadt|webanno\.custom)\S* \|/, "WebAnno TSV 2"],
];

/** Refuses a format that is known and not read. `instead` is what to export it as. */
export function refuseUnread(path: string, head: string, instead: string): void {
  const unread = UNREAD_FORMATS.find(([start]) => start.test(head.slice(0, 2000)));
  if (unread)
    throw lineError(path, 1, `this is ${unread[1]}, which is not read; export it as ${instead}`);
}

export const isWebAnno = (head: string): boolean => /^\s*#FORMAT=WebAnno TSV 3/.test(head);

/** A source that may be one file of a format with several, as brat's are. */
export interface CorpusSource extends Source {
  withOtherFiles?: (head: string) => Promise<TaggedSentence[]> | undefined;
}

async function sentencesIn(
  source: CorpusSource,
  options: ReadOptions,
): Promise<AsyncIterable<TaggedSentence> | Iterable<TaggedSentence>> {
  const path = source.name;
  const head = await source.head();
  if (startsAsJson(head)) return parseJsonCorpus(path, await wholeText(source), options);
  if (isWebAnno(head)) return parseWebAnno(path, await wholeText(source), options);
  const document = source.withOtherFiles?.(head);
  if (document) return document;
  refuseUnread(path, head, "CoNLL or JSON lines");
  const lineReader = lineReaderFor(head);
  return lineReader ? readByLine(source, lineReader) : readColumns(source, head, options);
}

/** Tags without those of empty tokens. An entity that starts on or after one still starts there. */
function tagsOfFilled(tags: Tag[], tokens: string[]): Tag[] {
  const moved = [...tags];
  for (const { start, end, type } of spansOf(tags)) {
    const first = tokens.slice(start, end).findIndex(Boolean) + start;
    if (first > start || (first === start && tokens[start - 1] === ""))
      moved[first] = { role: /[ES]/.test(tags[first].role) ? "S" : "B", type };
  }
  return moved.filter((_, i) => tokens[i] !== "");
}

function withoutEmptyTokens(sentence: TaggedSentence): TaggedSentence {
  const { tokens, tags, lines, predicted, id } = sentence;
  return {
    id,
    tokens: tokens.filter(Boolean),
    tags: tagsOfFilled(tags, tokens),
    lines: lines.filter((_, i) => tokens[i] !== ""),
    predicted: predicted && tagsOfFilled(predicted, tokens),
  };
}

/** Streams the sentences of a corpus in any format, which is told by its content. */
export async function* readSentences(
  source: CorpusSource,
  options: ReadOptions,
): AsyncGenerator<TaggedSentence> {
  const path = source.name;
  if (options.column !== undefined) requireWhole("the column", options.column);
  let isEmpty = true;
  let warned = false;
  for await (const read of await sentencesIn(source, options)) {
    const gap = read.tokens.indexOf("");
    if (gap >= 0 && !warned) warn(`${path}, line ${read.lines[gap]}: empty tokens are left out`);
    warned ||= gap >= 0;
    const sentence = gap >= 0 ? withoutEmptyTokens(read) : read;
    if (sentence.tokens.length > limits.sentenceTokens && options.want !== "words")
      throw longSentenceError(path, sentence.lines[0]);
    if (sentence.tokens.length === 0) continue;
    isEmpty = false;
    yield sentence;
  }
  if (isEmpty) throw new InputError(`${path}: the file is empty: it holds no tokens`);
}

/** Gives types that differ only as `Per` and `PER` do their commonest spelling, in a tie the plainest. */
function unifyTypes(sentences: TaggedSentence[]): void {
  const written = tally(sentences.flatMap(({ tags }) => tags.map(({ type }) => type)));
  const weight = ([type, times]: [string, number]): number =>
    times + (type === typeOf(type) ? 0.5 : 0);
  const byWeight = [...written].sort((a, b) => weight(a) - weight(b));
  const spellings = new Map(byWeight.map(([type]) => [typeOf(type), type]));
  if (spellings.size === written.size) return;
  const unified = ({ role, type }: Tag): Tag => ({
    role,
    type: spellings.get(typeOf(type)) ?? type,
  });
  for (const sentence of sentences) {
    sentence.tags = sentence.tags.map(unified);
    sentence.predicted &&= sentence.predicted.map(unified);
  }
}

/** Reads a tagged file and keeps its tags, valid as a sequence or not. */
export async function readTagged(
  source: CorpusSource,
  { column, tagNames }: CorpusOptions = {},
  want: ReadOptions["want"] = "tags",
): Promise<TaggedSentence[]> {
  const sentences: TaggedSentence[] = [];
  for await (const sentence of readSentences(source, { column, tagNames, want }))
    sentences.push(sentence);
  unifyTypes(sentences);
  return sentences;
}

export function corpusOf(sentences: readonly TaggedSentence[]): Corpus {
  let passage: object | undefined;
  let offset = codePointCounter("");
  return sentences.map(({ tokens, tags, id, origin }) => {
    if (origin && origin.passage !== passage) offset = codePointCounter(origin.passage.text);
    passage = origin?.passage;
    const offsets = origin?.places.map(({ start, end }) => ({
      start: offset(start),
      end: offset(end),
    }));
    return withProvenance({ tokens, spans: spansOf(tags) }, { id, offsets });
  });
}
