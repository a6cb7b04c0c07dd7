// While a notebook runs in Node, what its cells get from files and sweeps is packed for its page.
import "../../io/host.js";
import { existsSync } from "node:fs";
import { constants } from "node:zlib";
import { count, InputError } from "../../../lib/errors.js";
import { range } from "../../../lib/numeric/arrays.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import type { Corpus } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { manifest } from "../../io/datasets/manifest.js";
import { textFiles } from "../../io/datasets/texts.js";
import { packagePath } from "../../io/files/paths.js";
import { opened } from "../../io/formats/opened.js";
import { resources } from "../../models/taggers/train.js";
import { resultPaths } from "../files/results.js";
import type { Bundle, RecordedCall } from "../notebook.js";
import { frontend } from "../show/session.js";
import {
  fileName,
  keyOf,
  NODE_ONLY,
  NODE_RESOURCES,
  PAGE_MODULES,
  type Replay,
  sharedJson,
  trialsKey,
} from "./calls.js";
import { chunkName, ENGLISH_CHUNK, keepChunk } from "./chunks.js";
import { BLOCK_WORDS, pack, packCorpus, packFiles, packVectors } from "./packs.js";

/** The most that one call may give a page, before packing: 160,000 words of GloVe. */
const MOST_BYTES = 64_000_000;

function requirePageSize(bytes: number): void {
  if (bytes > MOST_BYTES)
    throw new InputError(`it is ${count(Math.round(bytes / 1e6))} MB, too much for a page`);
}

async function keep(label: string, bytes: Uint8Array): Promise<string[]> {
  requirePageSize(bytes.length);
  return [await keepChunk(chunkName(label, bytes), () => bytes)];
}

async function keepVectors({ words, dimensions, matrix }: WordVectors): Promise<string[]> {
  requirePageSize(matrix.byteLength);
  const chunks: string[] = [];
  for (const block of range(Math.ceil(words.length / BLOCK_WORDS))) {
    const start = block * BLOCK_WORDS;
    const end = start + BLOCK_WORDS;
    const own = words.slice(start, end);
    const values = matrix.subarray(start * dimensions, end * dimensions);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const content = (): Uint8Array => packVectors(new WordVectors(own, dimensions, values));
    // Digits repeat only by chance, so looking for repeats is wasted time.
    const name = chunkName("vectors", JSON.stringify(own), bytes);
    chunks.push(await keepChunk(name, content, { strategy: constants.Z_RLE }));
  }
  return chunks;
}

async function keepTagger(tagger: SequenceTagger): Promise<string[]> {
  const { formatTagger } = await import("../../models/taggers/format.js");
  const files = await formatTagger(tagger).catch((cause: unknown) => {
    throw new InputError("it is no tagger of namesphere's own", { cause });
  });
  return keep("tagger", packFiles(files));
}

const isEnglish = (source: unknown): boolean => source === "english" && !existsSync(source);

const isSample = (file: string): boolean => file.startsWith(packagePath("data", "samples"));
/** A file on the user's disk takes the place of a data set of its name. */
const isDataSet = (file: string): boolean => manifest.has(file) && !existsSync(file);
const isUsersOwn = (source: string): boolean =>
  !isSample(source) && !textFiles(source).every(isDataSet);

/** Whose data some sources hold. One file stands for its whole data set. */
function originOf(sources: readonly string[]): Pick<RecordedCall, "files" | "own"> {
  const known = sources.flatMap(textFiles).filter(isDataSet);
  return {
    files: [...new Map(known.map((file) => [manifest.get(file)?.title, file])).values()],
    own: [...new Set(sources.filter(isUsersOwn).map(fileName))],
  };
}

/** How one function's calls are recorded. */
interface Rule {
  keep: (value: never, args: unknown[], shown: Bundle[]) => Promise<string[]>;
  key?: (args: never, value: never) => string;
  /** Where its data comes from. By default, the first argument says. */
  sources?: (args: never) => string[];
  /** What it shows is recorded too. */
  shows?: boolean;
}

const plainData: Rule = { keep: (value: unknown) => keep("data", pack(value)) };

const withEnglishBible: Rule = {
  ...plainData,
  sources: ([sources]: [string[]]) => [
    ...sources,
    ...[...opened.keys()].filter((file) => file.startsWith("bible-en/")),
  ],
};

/** The paths of samples would tell where the package is installed. */
function packWithoutPaths(value: unknown): Uint8Array {
  const json = JSON.stringify(value, (_, inner: unknown) =>
    typeof inner === "string" && isSample(inner) ? fileName(inner) : inner,
  );
  return pack(JSON.parse(json));
}

const replayed: Rule = {
  keep: (value: unknown, _, shown) => keep("shown", pack({ value, shown } satisfies Replay)),
  sources: () => [],
  shows: true,
};

const RULES: Record<string, Rule | undefined> = {
  openVectors: {
    keep: keepVectors,
    // All of a short file serves any limit.
    key: ([source, options]: [string, { limit?: number }?], { words }: WordVectors) =>
      keyOf(source, words.length === options?.limit ? { limit: words.length } : {}),
  },
  openNames: { keep: (names: Gazetteer) => keep("names", pack([...names])) },
  openCorpus: { keep: (corpus: Corpus) => keep("corpus", packCorpus(corpus)) },
  openPairs: plainData,
  openPhrases: plainData,
  openSentences: plainData,
  openBible: withEnglishBible,
  openParallel: withEnglishBible,
  openSpheres: {
    async keep(spheres: never) {
      const { formatSpheres } = await import("../../io/formats/spheres.js");
      return keep("spheres", pack(formatSpheres(spheres)));
    },
  },
  openTagger: {
    keep: async (tagger: SequenceTagger, [source]) =>
      isEnglish(source) ? [ENGLISH_CHUNK] : keepTagger(tagger),
    key: ([source]: [string]) => keyOf(source),
    sources: ([source]: [string]) => [isEnglish(source) ? "english-tagger" : source],
  },
  orSample: {
    ...replayed,
    keep: (sources: string[], args, shown) =>
      replayed.keep(JSON.parse(sharedJson(sources)) as never, args, shown),
  },
  contents: replayed,
  collectClaims: replayed,
  runTrials: {
    keep: ({ live, stored }: Record<string, unknown>, [, plans]) =>
      keep("trials", packWithoutPaths({ live, stored, plans: sharedJson(plans) })),
    key: ([experiment, plans]: [{ name: string }, { name: string }]) =>
      trialsKey(experiment, plans.name),
    // Settings and results can hold words of any file that the notebook has read.
    sources: () => [...opened.keys()].filter(isUsersOwn),
  },
  storedTrials: {
    keep: (results: unknown) => keep("trials", pack({ results })),
    key: ([experiment, name]: [{ name: string }, string]) => trialsKey(experiment, name),
    sources: ([, name]: [unknown, string]) => resultPaths(name).slice(0, -1).filter(existsSync),
  },
};

export type Require = (name: string) => unknown;
type Call = (...args: unknown[]) => unknown;

/** Runs `work`, and adds what is shown meanwhile to `shown`. */
async function watching(shown: Bundle[], work: () => unknown): Promise<unknown> {
  const { display } = frontend;
  frontend.display = (data, options) => {
    shown.push(data);
    display(data, options);
  };
  try {
    return await work();
  } finally {
    frontend.display = display;
  }
}

export class Recorder {
  /** The running cell's number, or undefined if it is one that pages do not run. */
  cell?: number;
  /** Each call as JSON, so that it is there once. */
  private readonly recorded = new Set<string>();

  constructor() {
    for (const [name, what] of Object.entries(NODE_RESOURCES)) {
      const original = Reflect.get(resources, name) as Call;
      Object.assign(resources, { [name]: this.refusing(name, `needs Node for ${what}`, original) });
    }
  }

  /** What has been recorded, in an order that does not depend on which file was read first. */
  calls(): RecordedCall[] {
    return [...this.recorded].sort().map((text) => JSON.parse(text) as RecordedCall);
  }

  /** Makes the `require` that cells must use. */
  wrap(require: Require): Require {
    return new Proxy(require, {
      apply: (_, __, [name]: [string]) => this.module(name, require(name)),
    });
  }

  private module(name: string, exported: unknown): unknown {
    if (!PAGE_MODULES.includes(name))
      this.refuse("import", `imports ${fileName(name)}, which a page does not have`);
    if (name !== "namesphere" && name !== "namesphere/notebook") return exported;
    const entries = Object.entries(exported as Record<string, Call>);
    const wrapped = entries.map(([call, original]) => [call, this.watched(call, original)]);
    return Object.defineProperty(Object.fromEntries(wrapped), "__esModule", { value: true });
  }

  private refuse(call: string, cause: string): void {
    if (this.cell === undefined) return;
    const withheld = `cell ${this.cell} ${cause}`;
    this.recorded.add(JSON.stringify({ call, key: "[]", parts: [], ...originOf([]), withheld }));
  }

  /** A function that notes why a page cannot run the cell that calls it. */
  private refusing(call: string, cause: string, original: Call): Call {
    return (...args) => {
      this.refuse(call, cause);
      return original(...args);
    };
  }

  private watched(call: string, original: Call): Call {
    if (call in NODE_ONLY)
      return this.refusing(call, `calls ${call}, which ${NODE_ONLY[call]}`, original);
    const rule = RULES[call];
    if (!rule) return original;
    return async (...args) => {
      if (this.cell === undefined) return original(...args);
      const shown: Bundle[] = [];
      const work = (): unknown => original(...args);
      const value = (await (rule.shows ? watching(shown, work) : work())) as never;
      const key = rule.key?.(args as never, value) ?? keyOf(...args);
      const kept = await rule.keep(value, args, shown).then(
        (parts) => ({ parts }),
        (error: unknown) => {
          // The notebook must not fail for want of its live page, as with a cache that is read-only.
          if (!(error instanceof InputError)) throw error;
          const withheld = `${call}(${key.slice(1, -1)}) is not in the page: ${error.message}`;
          return { parts: [], withheld };
        },
      );
      const sources = rule.sources?.(args as never) ?? ([args[0]].flat() as string[]);
      this.recorded.add(JSON.stringify({ call, key, ...kept, ...originOf(sources) }));
      return value;
    };
  }
}
