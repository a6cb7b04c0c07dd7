import { requireChoice } from "../../../lib/errors.js";
import { type Corpus, requireSoundSpans, type Sentence } from "../../../lib/text/corpus.js";
import { codePointCounter } from "../../../lib/text/prose/tokens.js";
import { bioTags, bioText } from "../../../lib/text/tags.js";
import { BYTE_ORDER_MARK, rowsText } from "../formats/table.js";
import type { Origin } from "./sentence.js";

export const corpusFormats = [
  "conll",
  "csv",
  "jsonl",
  "offsets",
  "doccano",
  "spacy",
  "label-studio",
] as const;
export type CorpusFormat = (typeof corpusFormats)[number];

/** A sentence, with the prose that it was cut from if there was any. */
export type WrittenSentence = Sentence & { origin?: Origin };

/** A text with its entities. The tokens go with it, under spaCy's keys, so that it is read back alike. */
interface Passage {
  text: string;
  entities: { start: number; end: number; text: string; labels: [string] }[];
  cut: { words: string[]; sent_starts: boolean[] };
}

function spacedOrigin(tokens: readonly string[]): Origin {
  let next = 0;
  const places = tokens.map(({ length }) => {
    const start = next;
    next += length + 1;
    return { start, end: start + length };
  });
  return { passage: { text: tokens.join(" ") }, places };
}

function passagesOf(sentences: readonly WrittenSentence[]): Passage[] {
  const passages = new Map<Origin["passage"], Passage>();
  let offset = codePointCounter("");
  for (const { tokens, spans, origin = spacedOrigin(tokens) } of sentences) {
    const { text } = origin.passage;
    const { places } = origin;
    if (!passages.has(origin.passage)) offset = codePointCounter(text);
    const passage = passages.get(origin.passage) ?? {
      text,
      entities: [],
      cut: { words: [], sent_starts: [] },
    };
    passages.set(origin.passage, passage);
    places.forEach(({ start, end }, i) => {
      passage.cut.words.push(text.slice(start, end));
      passage.cut.sent_starts.push(i === 0);
    });
    for (const { start, end, type } of spans) {
      const from = places[start].start;
      const to = places[end - 1].end;
      passage.entities.push({
        start: offset(from),
        end: offset(to),
        text: text.slice(from, to),
        labels: [type],
      });
    }
  }
  return [...passages.values()];
}

const jsonLines = (values: object[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");

const offsetsOf = ({ entities }: Passage): [number, number, string][] =>
  entities.map(({ start, end, labels }) => [start, end, labels[0]]);

const doccanoRecord = (passage: Passage): object => ({
  text: passage.text,
  label: offsetsOf(passage),
  ...passage.cut,
});

/**
 * spaCy counts offsets in the text that `words` and `spaces` spell. So whatever lies between two
 * tokens, beyond one space, must be a word too. Its `sent_starts` is null.
 */
function spacyRecord(passage: Passage): object {
  const { text, cut } = passage;
  const words: string[] = [];
  const spaces: boolean[] = [];
  const starts: (boolean | null)[] = [];
  let reached = 0;
  function add(word: string, startsSentence: boolean | null): void {
    reached += word.length;
    const spaced = text[reached] === " ";
    if (spaced) reached++;
    words.push(word);
    spaces.push(spaced);
    starts.push(startsSentence);
  }
  cut.words.forEach((word, i) => {
    const start = text.indexOf(word, reached);
    if (start > reached) add(text.slice(reached, start), null);
    add(word, cut.sent_starts[i]);
  });
  if (reached < text.length) add(text.slice(reached), null);
  return { text, entities: offsetsOf(passage), words, spaces, sent_starts: starts };
}

/** The names `label` and `text` are those of Label Studio's template for named entities. */
function taskOf({ text, entities, cut }: Passage): string {
  const result = entities.map((value, i) => ({
    id: `e${i}`,
    from_name: "label",
    to_name: "text",
    type: "labels",
    value,
  }));
  return JSON.stringify({
    data: { text },
    meta: cut,
    predictions: [{ model_version: "namesphere", result }],
  });
}

interface Writer {
  opening?: string;
  /** `before` is how many sentences have been written. */
  batch: (sentences: readonly WrittenSentence[], before: number) => string;
  closing?: string;
}

const doccano: Writer = {
  batch: (sentences) => jsonLines(passagesOf(sentences).map(doccanoRecord)),
};

const writers: Record<CorpusFormat, Writer> = {
  conll: { batch: (sentences) => sentences.map(bioText).join("") },
  csv: {
    opening: `${BYTE_ORDER_MARK}sentence,token,tag\n`,
    batch: (sentences, before) =>
      rowsText(
        sentences.flatMap((sentence, s) =>
          bioTags(sentence).map((tag, i) => [before + s + 1, sentence.tokens[i], tag]),
        ),
        ",",
      ),
  },
  jsonl: {
    batch: (sentences) =>
      jsonLines(
        sentences.map((sentence) => ({ tokens: sentence.tokens, ner_tags: bioTags(sentence) })),
      ),
  },
  offsets: doccano,
  doccano,
  spacy: { batch: (sentences) => jsonLines(passagesOf(sentences).map(spacyRecord)) },
  "label-studio": {
    opening: "[",
    batch: (sentences, before) =>
      `${before > 0 ? "," : ""}\n${passagesOf(sentences).map(taskOf).join(",\n")}`,
    closing: "\n]\n",
  },
};

/** Streams a corpus's text in a format. The sentences of a passage must come in one batch. */
export async function* corpusText(
  batches: AsyncIterable<readonly WrittenSentence[]> | Iterable<readonly WrittenSentence[]>,
  format: CorpusFormat,
): AsyncGenerator<string> {
  const { batch, closing = "" } = writers[format];
  // The opening waits for the first sentences, so that bad input leaves no output.
  let { opening = "" } = writers[format];
  let written = 0;
  for await (const sentences of batches) {
    if (sentences.length === 0) continue;
    yield opening + batch(sentences, written);
    opening = "";
    written += sentences.length;
  }
  yield opening + closing;
}

/** A corpus as text: by default a token and its BIO tag on each line. */
export function formatCorpus(corpus: Corpus, options: { format?: CorpusFormat } = {}): string {
  const { format = "conll" } = options;
  requireChoice("format", format, corpusFormats);
  requireSoundSpans(corpus, "the corpus");
  const { opening = "", batch, closing = "" } = writers[format];
  return opening + (corpus.length > 0 ? batch(corpus, 0) : "") + closing;
}

/** The line on which each token is written, for sentences without an origin. */
export function outputLines(corpus: Corpus, format: CorpusFormat): number[][] {
  let line = writers[format].opening ? 1 : 0;
  return corpus.map(({ tokens }) => {
    const first = line + 1;
    const hasTokenLines = format === "conll" || format === "csv";
    line += hasTokenLines ? tokens.length + Number(format === "conll") : 1;
    return tokens.map((_, i) => (hasTokenLines ? first + i : first));
  });
}
