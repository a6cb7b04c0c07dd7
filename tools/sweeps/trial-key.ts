import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { manifest } from "../io/datasets/manifest.js";
import { describeSource } from "../io/datasets/provenance.js";
import { packagePath } from "../io/files/paths.js";
import { hashFile } from "../io/files/read.js";
import { identifyModel } from "../models/transformers/config.js";
import type { Experiment } from "./experiment.js";

/** These only describe data. A trial's own data is in its key by content. */
const CATALOGUES = ["manifest.json", "published.json"];

/** JSON with sorted keys, so that equal settings give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === "object" && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

export function digest(value: unknown): string {
  return createHash("sha256").update(canonical(value)).digest("hex").slice(0, 20);
}

/** The files that compiled code names: modules that it requires or starts as workers, and our data. */
function filesNamedIn(file: string, code: string): string[] {
  const named = (pattern: RegExp): string[] =>
    Array.from(code.matchAll(pattern), ([, name]) => name);
  return [
    ...named(/(?:require|import)\("(\.[^"]+)"\)/g).map((path) =>
      require.resolve(resolve(dirname(file), path)),
    ),
    ...named(/__dirname, "([^"]+\.js)"/g).map((path) => resolve(dirname(file), path)),
    ...named(/packagePath\)?\("data", ((?:"[^"]+", )*"[^"]+\.[^"]+")\)/g)
      .map((names) => packagePath("data", ...(JSON.parse(`[${names}]`) as string[])))
      .filter((path) => !CATALOGUES.includes(basename(path))),
  ];
}

/** The files whose contents decide what a compiled module computes, in a sweep's worker. */
export function codeFiles(module: string): string[] {
  const files = new Set([module, join(__dirname, "worker.js")]);
  for (const file of files)
    if (file.endsWith(".js"))
      for (const named of filesNamedIn(file, readFileSync(file, "utf8"))) files.add(named);
  return [...files];
}

export function codeVersion(module: string): string {
  const hash = createHash("sha256");
  for (const file of codeFiles(module)) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

/** What changes whenever a model's weights do. */
async function fingerprintOf(model: string): Promise<unknown> {
  if (statSync(model, { throwIfNoEntry: false })?.isDirectory()) {
    const files = readdirSync(model).map((name) => join(model, name));
    return Promise.all(files.filter((file) => statSync(file).isFile()).map(hashFile));
  }
  if (existsSync(model) || manifest.has(model)) return (await describeSource(model)).sha256;
  return (await identifyModel(model, {})).fingerprint;
}

/** The name of each trial's file, from its settings, data, models and code. */
export async function trialFileNames<Settings>(
  experiment: Experiment<Settings, unknown>,
  plan: readonly Settings[],
): Promise<string[]> {
  const { name, module, models = () => [] } = experiment;
  const fingerprints = new Map<string, unknown>();
  for (const model of new Set(plan.flatMap(models)))
    fingerprints.set(model, await fingerprintOf(model));
  const code = codeVersion(module);
  return (await inputKeys(experiment, plan)).map((inputs, i) => {
    const weights = models(plan[i]).map((model) => fingerprints.get(model));
    return `${name}-${digest([inputs, weights])}-${code}.json`;
  });
}

/** For each trial, a hash of its settings, in which the name of a source stands for its content. */
export async function inputKeys<Settings>(
  experiment: Experiment<Settings, unknown>,
  plan: readonly Settings[],
): Promise<string[]> {
  const hashes = new Map<unknown, string>();
  for (const source of new Set(plan.flatMap(experiment.sources)))
    hashes.set(source, (await describeSource(source)).sha256);
  return plan.map((settings) => {
    const text = JSON.stringify(settings, (_, value: unknown) => hashes.get(value) ?? value);
    const data = experiment.sources(settings).map((source) => hashes.get(source));
    return digest([experiment.name, JSON.parse(text), data]);
  });
}
