// While a notebook runs in Node, what its cells get from files and sweeps is packed for its page.
import "../../io/host.js";
import { existsSync } from "node:fs";
import { constants } from "node:zlib";
import { count, InputError } from "../../../lib/errors.js";
import type { SphereSet } from "../../../lib/spheres/sphere-set.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import type { Corpus } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { manifest } from "../../io/datasets/manifest.js";
import { textFiles } from "../../io/datasets/texts.js";
import { packagePath } from "../../io/files/paths.js";
import { opened } from "../../io/formats/opened.js";
import { formatSpheres } from "../../io/formats/spheres.js";
import { formatTagger } from "../../models/taggers/format.js";
import { resources } from "../../models/taggers/train.js";
import { resultPaths } from "../files/results.js";
import type { Bundle, RecordedCall } from "../notebook.js";
import { compileCell } from "../run/compile-cell.js";
import { frontend, full } from "../show/session.js";
import {
  fileName,
  keyInWords,
  keyOf,
  LIBRARIES,
  NODE_GLOBALS,
  NODE_ONLY,
  sharedJson,
  trialsKey,
} from "./calls.js";
import { chunkName, ENGLISH_CHUNK, keepChunk } from "./chunks.js";
import { BLOCK_WORDS, packVectors } from "./packs.js";

/** The most that one call may give a page, before packing: 160,000 words of GloVe. */
const MOST_BYTES = 64_000_000;
const SAMPLES = packagePath("data", "samples");

function requirePageSize(bytes: number): void {
  if (bytes > MOST_BYTES)
    throw new InputError(`it is ${count(Math.round(bytes / 1e6))} MB, too much for a page`);
}

async function keepBytes(pieces: readonly Uint8Array[]): Promise<string[]> {
  requirePageSize(pieces.reduce((sum, { length }) => sum + length, 0));
  return Promise.all(pieces.map((bytes) => keepChunk(chunkName("data", bytes), () => bytes)));
}

/** The JSON of a `Replay`. The paths of samples would tell where the package is installed. */
function replayBytes(value: unknown, shown: Bundle[] = []): Uint8Array {
  const withoutPath = (_: string, inner: unknown): unknown =>
    typeof inner === "string" && inner.startsWith(SAMPLES) ? fileName(inner) : inner;
  return Buffer.from(JSON.stringify({ value, shown }, withoutPath));
}

async function keepVectors({ words, dimensions, matrix }: WordVectors): Promise<string[]> {
  requirePageSize(matrix.byteLength);
  const chunks: string[] = [];
  for (let start = 0; start < words.length; start += BLOCK_WORDS) {
    const own = words.slice(start, start + BLOCK_WORDS);
    const values = matrix.slice(start * dimensions, (start + BLOCK_WORDS) * dimensions);
    const name = chunkName("vectors", JSON.stringify(own), new Uint8Array(values.buffer));
    // Digits repeat only by chance, so looking for repeats is wasted time.
    const options = { strategy: constants.Z_RLE };
    chunks.push(await keepChunk(name, () => packVectors(own, values), options));
  }
  return chunks;
}

/** The names of a tagger's files, and then each of them. */
async function keepTagger(tagger: SequenceTagger, [source]: [string]): Promise<string[]> {
  if (isEnglish(source)) return [ENGLISH_CHUNK];
  const files = await formatTagger(tagger).catch((cause: unknown) => {
    throw new InputError("it is no tagger of namesphere's own", { cause });
  });
  return keepBytes([replayBytes([...files.keys()]), ...files.values()]);
}

const isEnglish = (source: unknown): boolean => source === "english" && !existsSync(source);
/** A file on the user's disk takes the place of a data set of its name. */
const isDataSet = (file: string): boolean => manifest.has(file) && !existsSync(file);
const isUsersOwn = (source: string): boolean =>
  !source.startsWith(SAMPLES) && !textFiles(source).every(isDataSet);

/** Whose data some sources hold. One file stands for its whole data set. */
function originOf(sources: readonly string[]): Pick<RecordedCall, "files" | "own"> {
  const known = sources.flatMap(textFiles).filter(isDataSet);
  return {
    files: [...new Map(known.map((file) => [manifest.get(file)?.title, file])).values()],
    own: [...new Set(sources.filter(isUsersOwn).map(fileName))],
  };
}

/** How one function's calls are recorded. By default, its value is JSON and its key its arguments. */
interface Rule {
  json?: (value: never, args: never) => unknown;
  /** Keeps a value that is not JSON, and names its chunks. */
  keep?: (value: never, args: never) => Promise<string[]>;
  key?: (args: never, value: never) => string;
  /** Where its data comes from. By default, the first argument says. */
  sources?: (args: never) => string[];
  /** What it shows is recorded too. */
  shows?: boolean;
}

const showing: Rule = { sources: () => [], shows: true };
const withEnglishBible: Rule = {
  sources: ([sources]: [string[]]) =>
    sources.concat([...opened.keys()].filter((file) => file.startsWith("bible-en/"))),
};

/** Settings and results can hold words of any file that the notebook has read. */
const sweptSources = (): string[] => [...opened.keys()].filter(isUsersOwn);
const storedSweep: Rule = {
  key: ([experiment, name]: [{ name: string }, string]) => trialsKey(experiment, name),
  sources: ([, name]: [unknown, string]) => resultPaths(name).slice(0, -1).filter(existsSync),
};

const RULES: Record<string, Rule | undefined> = {
  openVectors: {
    keep: keepVectors,
    // All of a short file serves any limit.
    key: ([source, options]: [string, { limit?: number }?], { words }: WordVectors) =>
      keyOf(source, words.length === options?.limit ? { limit: words.length } : {}),
  },
  openNames: { json: (names: Gazetteer) => [...names] },
  openCorpus: {
    // A sentence's id and offsets are not enumerable, so JSON would lose them.
    json: (corpus: Corpus) =>
      corpus.map(({ tokens, spans, id, offsets }) => ({ tokens, spans, id, offsets })),
  },
  openPairs: {},
  openPhrases: {},
  openSentences: {},
  openBible: withEnglishBible,
  openParallel: withEnglishBible,
  openSpheres: { json: (spheres: SphereSet) => formatSpheres(spheres) },
  openTagger: {
    keep: keepTagger,
    key: ([source]: [string]) => keyOf(source),
    sources: ([source]: [string]) => [isEnglish(source) ? "english-tagger" : source],
  },
  orSample: { ...showing, json: (sources: string[]): unknown => JSON.parse(sharedJson(sources)) },
  contents: showing,
  collectClaims: showing,
  runTrials: {
    json: ({ live, stored }, [, plans]: unknown[]) => ({ live, stored, plans: sharedJson(plans) }),
    key: ([experiment, plans]: { name: string }[]) => trialsKey(experiment, plans.name),
    sources: sweptSources,
  },
  storedTrials: storedSweep,
  fullTrials: full ? { ...storedSweep, sources: sweptSources } : storedSweep,
};

/** The running cell's number, or undefined if it is one that pages do not run. */
export const recording: { cell?: number } = {};
/** Each call as JSON, so that it is there once. */
const recorded = new Set<string>();
const allShown: Bundle[] = [];

/** What has been recorded, in an order that does not depend on which file was read first. */
export const recordedCalls = (): RecordedCall[] =>
  [...recorded].sort().map((text) => JSON.parse(text) as RecordedCall);

/** Notes why a page cannot run the present cell. */
function refuse(call: string, cause: string): void {
  if (recording.cell === undefined) return;
  const withheld = `cell ${recording.cell} ${cause}`;
  recorded.add(JSON.stringify({ call, key: "[]", parts: [], files: [], own: [], withheld }));
}

type Call = (...args: unknown[]) => unknown;

function refusing(call: string, cause: string, original: Call): Call {
  return (...args) => {
    refuse(call, cause);
    return original(...args);
  };
}

function watched(call: string, original: Call): Call {
  if (call in NODE_ONLY) return refusing(call, `calls ${call}, which ${NODE_ONLY[call]}`, original);
  const rule = RULES[call];
  if (!rule) return original;
  return async (...given) => {
    if (recording.cell === undefined) return original(...given);
    const shownBefore = allShown.length;
    const value = (await original(...given)) as never;
    const shown = rule.shows ? allShown.slice(shownBefore) : [];
    const args = given as never;
    const key = rule.key?.(args, value) ?? keyOf(...given);
    const keeping =
      rule.keep?.(value, args) ??
      keepBytes([replayBytes(rule.json?.(value, args) ?? value, shown)]);
    let withheld: string | undefined;
    const parts = await keeping.catch((error: unknown) => {
      // The notebook must not fail for want of its live page, as with a cache that is read-only.
      if (!(error instanceof InputError)) throw error;
      withheld = `This page leaves out ${keyInWords(key)}: ${error.message}`;
      return [];
    });
    const origin = originOf(rule.sources?.(args) ?? ([given[0]].flat() as string[]));
    recorded.add(JSON.stringify({ call, key, parts, withheld, ...origin }));
    return value;
  };
}

/** What a cell can import on a page, beside the two modules whose calls are watched. */
const PAGE_MODULES = ["namesphere/core", "namesphere/tfjs", "ml-matrix", ...Object.keys(LIBRARIES)];

function watchedModule(name: string, exported: Record<string, Call>): object {
  if (name === "namesphere" || name === "namesphere/notebook") {
    const calls = Object.keys(exported).map((call) => [call, watched(call, exported[call])]);
    return { ...(Object.fromEntries(calls) as object), __esModule: true };
  }
  if (!PAGE_MODULES.includes(name))
    refuse("import", `imports ${fileName(name)}, which a page does not have`);
  return exported;
}

/** What a tagger is handed in Node and not on a page, and what for. */
const NODE_RESOURCES = {
  openCheckpoint: "a checkpoint, which is a file",
  openPretrained: "a pretrained feature, whose model is a file",
  bertStates: "a tagger with BERT, which is downloaded",
} satisfies Partial<Record<keyof typeof resources, string>>;

/** Starts to record, and makes the `require` that cells must use. */
export function recordRequire(require: NodeJS.Require): NodeJS.Require {
  for (const [name, what] of Object.entries(NODE_RESOURCES)) {
    const original = Reflect.get(resources, name) as Call;
    Object.assign(resources, { [name]: refusing(name, `needs Node for ${what}`, original) });
  }
  const { display } = frontend;
  frontend.display = (data, options) => {
    allShown.push(data);
    display(data, options);
  };
  return new Proxy(require, {
    apply: (_, __, [name]: [string]) => watchedModule(name, require(name) as never),
  });
}

/** Notes the globals of Node that the present cell names, unless they are `declared` by a cell. */
export function noteGlobals(source: string, declared: readonly string[]): void {
  for (const name of compileCell(source, declared).globals)
    if (NODE_GLOBALS.includes(name)) refuse(name, `uses ${name}, which a page does not have`);
}
