// Reruns a sample of a stored sweep, so that a change of behaviour shows and a refactoring costs nothing.
import { existsSync } from "node:fs";
import { MissingDataError } from "../../lib/errors.js";
import { manifest } from "../io/datasets/manifest.js";
import { describeSource } from "../io/datasets/provenance.js";
import { readStored } from "../io/files/read.js";
import type { Check, Experiment } from "./experiment.js";
import { resultsFile } from "./kept-results.js";
import { canonical, codeVersion } from "./trial-key.js";
import { keepSample, keptSample, type Sample } from "./verified.js";

/** What became of one trial of the sample. */
export interface Verification {
  /** What sets it apart from the others of the sample. */
  kind: string;
  /** A sweep is `current` if this version of the code made it, or has a record of verifying it. */
  outcome: "agrees" | "differs" | "skipped" | "current";
  /** How it differs, or why it was skipped. */
  detail?: string;
}

/** Counts follow from the scores beside them, and are on another scale. */
const COUNTS = ["correct", "found"];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

function gaps(path: string, stored: unknown, fresh: unknown, tolerance: number): string[] {
  if (isObject(fresh) && isObject(stored)) {
    const keys = Object.keys(fresh).filter((key) => !COUNTS.includes(key));
    return keys.flatMap((key) => gaps(`${path}.${key}`, stored[key], fresh[key], tolerance));
  }
  const areNumbers = typeof fresh === "number" && typeof stored === "number";
  if (areNumbers ? Math.abs(fresh - stored) <= tolerance : fresh === stored) return [];
  const [before, now] = [stored, fresh].map((value) => JSON.stringify(value));
  return [`${path}: stored ${before}, now ${now} (tolerance ${tolerance})`];
}

/** Where a result is beyond its tolerance. Keys that only one side has are not compared. */
function differences(
  { tolerances }: { tolerances: object },
  stored: object,
  fresh: object,
): string[] {
  return Object.entries(tolerances as Record<string, number>).flatMap(([key, tolerance]) =>
    key in stored && key in fresh
      ? gaps(key, Reflect.get(stored, key), Reflect.get(fresh, key), tolerance)
      : [],
  );
}

/** How the trials of a quick plan differ from the stored trials of the same settings. */
export function disagreements<Settings, Result>(
  { check }: Experiment<Settings, Result>,
  plans: { quick: readonly object[]; full: readonly object[] },
  stored: readonly object[],
  fresh: readonly object[],
): string[] {
  const twins = new Map(plans.full.map((settings, i) => [canonical(settings), stored[i]]));
  return plans.quick.flatMap((settings, i) => {
    const twin = twins.get(canonical(settings));
    return check && twin ? differences(check, twin, fresh[i]) : [];
  });
}

/** The cheapest trial of each kind, if it takes no more than `seconds`; and always the cheapest of all. */
function sampleOf(check: Check, trials: readonly object[], seconds: number): Map<string, object> {
  const sample = new Map<string, object>();
  for (const trial of trials.toSorted((a, b) => check.cost(a) - check.cost(b)))
    if (!sample.has(check.kind(trial)) && (sample.size === 0 || check.cost(trial) <= seconds))
      sample.set(check.kind(trial), trial);
  return sample;
}

export type AnyExperiment = Experiment<unknown, unknown>;
type Outcome = Omit<Verification, "kind"> & { agreement?: Omit<Sample[number], "kind"> };

/** Whether a rerun gave every stored score, and whether those that it gave are the very same. */
function agreementOf(check: Check, stored: object, fresh: object): Outcome["agreement"] {
  const keys = Object.keys(check.tolerances).filter((key) => key in stored);
  const within = (tolerance: number): { tolerances: object } => ({
    tolerances: Object.fromEntries(keys.map((key) => [key, tolerance])),
  });
  return {
    whole:
      keys.every((key) => key in fresh) &&
      differences(within(Infinity), fresh, stored).length === 0,
    exact: differences(within(0), stored, fresh).length === 0,
  };
}

async function verifyTrial(
  experiment: AnyExperiment,
  check: Check,
  trial: object,
  hashes: Set<string>,
): Promise<Outcome> {
  try {
    for (const source of experiment.sources(trial)) {
      if (!manifest.has(source) && !existsSync(source))
        return { outcome: "skipped", detail: `${source} is not here` };
      if (!hashes.has((await describeSource(source)).sha256))
        return { outcome: "differs", detail: `${source} is not the file that it was run on` };
    }
    const fresh = (await (check.rerun ? check.rerun(trial) : experiment.run(trial))) as object;
    const [detail] = differences(check, trial, fresh);
    if (detail) return { outcome: "differs", detail };
    return { outcome: "agrees", agreement: agreementOf(check, trial, fresh) };
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    return { outcome: "skipped", detail: error.message };
  }
}

/**
 * Verifies a file of sweep results. The paths in its settings are taken from the working folder.
 * With `store`, a current sweep is passed over, and any other gets a record unless a trial differs.
 */
export async function* verifySweep(
  path: string,
  builtIn: readonly AnyExperiment[],
  { seconds, store }: { seconds: number; store?: boolean },
): AsyncGenerator<Verification> {
  const { experiment: name, code: madeBy, data, trials } = await readStored(path, resultsFile);
  const experiment = builtIn.find((known) => known.name === name);
  if (!experiment?.check) {
    yield { kind: name, outcome: "skipped", detail: "it is not a built-in experiment" };
    return;
  }
  const code = codeVersion(experiment.module);
  if (store && (madeBy === code || (await keptSample(path, code)).length > 0)) {
    yield { kind: "all", outcome: "current" };
    return;
  }
  const hashes = new Set(data.map(({ sha256 }) => sha256));
  const sample: Sample = [];
  let isStale = false;
  for (const [kind, trial] of sampleOf(experiment.check, trials, seconds)) {
    const { agreement, ...found } = await verifyTrial(experiment, experiment.check, trial, hashes);
    if (agreement) sample.push({ kind, ...agreement });
    isStale ||= found.outcome === "differs";
    yield { kind, ...found };
  }
  if (store) await keepSample(path, code, isStale ? [] : sample);
}
