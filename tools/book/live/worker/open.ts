// The `open…` functions of a page. A source is a file that the reader dropped in, or else what Node
// opened under that name.
import { requireWhole } from "../../../../lib/errors.js";
import type { SequenceTagger } from "../../../../lib/tagging/tagger.js";
import type { WordVectors } from "../../../../lib/vectors/word-vectors.js";
import { opened } from "../../../io/formats/opened.js";
import { parseSpheres } from "../../../io/formats/parsers.js";
import { sourceOf } from "../../../io/formats/source.js";
import { type OpenTaggerOptions, parseTagger } from "../../../models/taggers/format.js";
import { parsePacked } from "../../../models/taggers/packed.js";
import { fileName, keyOf } from "../calls.js";
import type { Recording } from "../format.js";
import { BLOCK_WORDS, unpack, unpackCorpus, unpackFiles, unpackVectors } from "../packs.js";
import type { Drop } from "../protocol.js";
import { drops, read } from "./drops.js";
import { lacking, loadChunk, packOf, recordingOf, recordingsOf } from "./page.js";

/** Where the page lacks `ewondo/corpus-en.txt`, a dropped `corpus-en.txt` stands for it. */
function dropped(source: string, recording: Recording | undefined): Drop | undefined {
  opened.set(source, undefined);
  return drops.get(source) ?? (recording?.parts.length ? undefined : drops.get(fileName(source)));
}

const dropAdvice = (...sources: string[]): string =>
  `If you have ${sources.map(fileName).join(" and ")}, drop it on the page and run the cell again.`;

const headerOf = (bytes: Uint8Array): unknown => unpack(bytes).header;

/** The `open…` function of this name. By default, its pack is plain JSON. */
function opener(
  call: string,
  fromDrop: (drop: Drop, options?: object) => Promise<unknown>,
  fromPack: (bytes: Uint8Array) => unknown = headerOf,
): (source: string, options?: object) => Promise<unknown> {
  return async (source, options) => {
    const key = keyOf(source, options);
    const drop = dropped(source, recordingOf(call, key));
    return drop ? fromDrop(drop, options) : fromPack(await packOf(call, key, dropAdvice(source)));
  };
}

export async function openVectors(
  source: string,
  { limit = Infinity }: { limit?: number } = {},
): Promise<WordVectors> {
  if (limit !== Infinity) requireWhole("the limit on words", limit);
  const enough = recordingsOf("openVectors").filter(({ key }) => {
    const [name, held] = JSON.parse(key) as [string, { limit: number }?];
    return keyOf(name) === keyOf(source) && limit <= (held?.limit ?? Infinity);
  });
  const recording = enough.find(({ parts }) => parts.length > 0) ?? enough.at(0);
  const drop = dropped(source, recording);
  if (drop) return read.vectors(drop, limit);
  if (!recording?.parts.length) {
    const key = keyOf(source, limit === Infinity ? {} : { limit });
    const advice = recording?.isLeftOut
      ? dropAdvice(source)
      : "A smaller limit works, and so does a file of vectors that you drop on the page.";
    throw lacking("openVectors", key, advice, recording);
  }
  const blocks = recording.parts.slice(0, Math.ceil(limit / BLOCK_WORDS));
  return unpackVectors(await Promise.all(blocks.map(loadChunk))).head(limit);
}

export const openNames = opener(
  "openNames",
  (drop, options?: { asWritten?: boolean }) => read.names(drop, options?.asWritten),
  (bytes) => new Map(headerOf(bytes) as [string, string[]][]),
);
export const openCorpus = opener("openCorpus", read.corpus, unpackCorpus);
export const openPairs = opener("openPairs", read.pairs);
export const openPhrases = opener("openPhrases", read.lines);
export const openSpheres = opener("openSpheres", read.spheres, (bytes) =>
  parseSpheres(headerOf(bytes) as string),
);

let english: Promise<SequenceTagger> | undefined;

export function openTagger(source: string, options?: OpenTaggerOptions): Promise<unknown> {
  // A control may open it at every keystroke.
  const fromPack = (bytes: Uint8Array): Promise<SequenceTagger> =>
    recordingOf("openTagger", keyOf(source))?.parts[0].startsWith("english-")
      ? (english ??= parsePacked(sourceOf(bytes, source)))
      : parseTagger(unpackFiles(bytes), options);
  return opener("openTagger", (drop) => read.tagger(drop, options), fromPack)(source);
}

async function openRecorded(
  call: string,
  sources: readonly string[],
  options?: object,
  advice?: string,
): Promise<unknown> {
  for (const source of sources) opened.set(source, undefined);
  return headerOf(await packOf(call, keyOf(sources, options), advice));
}

export function openSentences(sources: readonly string[], options = {}): Promise<unknown> {
  const recording = recordingOf("openSentences", keyOf(sources, options));
  const files = sources.map((source) => dropped(source, recording));
  return files.length > 0 && files.every((file) => file !== undefined)
    ? read.sentences(files, options)
    : openRecorded("openSentences", sources, options, dropAdvice(...sources));
}

export const openBible = (sources: string[]): Promise<unknown> =>
  openRecorded("openBible", sources);
export const openParallel = (sources: string[]): Promise<unknown> =>
  openRecorded("openParallel", sources);
