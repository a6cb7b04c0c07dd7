// Which calls Node records for a page, how both sides name them, and which no page can make.
import { count } from "../../../lib/errors.js";
import { isAbsolute } from "../../io/formats/opened.js";
import type { Bundle } from "../notebook.js";

/** The libraries that a page loads when a cell imports them, each with the name of its bundle. */
export const LIBRARIES: Readonly<Record<string, string>> = {
  "@tensorflow/tfjs": "worker-tfjs",
  "danfojs-node": "worker-danfo",
  "umap-js": "worker-umap",
};

/** The functions of `namesphere` and `namesphere/notebook` that a page lacks, and why. */
export const NODE_ONLY: Readonly<Record<string, string>> = {
  embed: "reads files and trains on threads",
  learn: "reads and writes files, and runs downloaded models",
  sweep: "runs its trials on threads, and keeps them in files",
  openPretrained: "reads its models from files",
  openEncoderParts: "reads a downloaded model",
  openCorrections: "reads a file",
  auditPage: "reads its script from files",
  openAudit: "reads a file",
  scoreAudit: "scores what openAudit reads from a file",
  saveSpheres: "writes a file",
  saveTagger: "writes files",
  saveVectors: "writes a file",
  scorecard: "is about the other notebooks' files",
};

/** What a cell has in Node, and not on a page. */
export const NODE_GLOBALS = ["process", "Buffer", "require", "exports", "global", "setImmediate"];

/** The JSON in a call's chunk: what it gave, and what it showed. */
export interface Replay {
  value?: unknown;
  shown: Bundle[];
}

export const fileName = (source: string): string => source.split(/[\\/]/).at(-1) ?? source;

/** JSON in which a whole path is cut to its file's name, since pages are for sharing. */
export function sharedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    typeof inner === "string" && isAbsolute(inner) ? fileName(inner) : inner,
  );
}

/** The key of a call with a source and perhaps options. `files.map(openCorpus)` passes an index too. */
export function keyOf(source?: unknown, options?: unknown): string {
  const hasOptions = typeof options === "object" && sharedJson(options) !== "{}";
  return sharedJson(hasOptions ? [source, options] : [source]);
}

/** The names of the files or data sets in a key. */
export function sourcesIn(key: string): string[] {
  const [source] = JSON.parse(key) as [string | string[] | null];
  return [source ?? []].flat();
}

/** What a key asks for, in words, such as `"glove" (12,000 words)`. */
export function keyInWords(key: string): string {
  const [, options] = JSON.parse(key) as [unknown, unknown?];
  const details = Object.entries(typeof options === "object" ? { ...options } : {}).map(
    ([name, value]) =>
      name === "limit" ? `${count(Number(value))} words` : `${name}: ${String(value)}`,
  );
  const names = sourcesIn(key).map((source) => `"${source}"`);
  return names.join(" and ") + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

/** The key of `runTrials`, `storedTrials` and `fullTrials`. */
export const trialsKey = (experiment: { name: string }, name: string): string =>
  sharedJson([experiment.name, name]);
