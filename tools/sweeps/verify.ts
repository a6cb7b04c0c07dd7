// Reruns a sample of a stored sweep, so that a change of behaviour shows and a refactoring costs nothing.
import { existsSync } from "node:fs";
import { MissingDataError } from "../../lib/errors.js";
import { manifest } from "../io/datasets/manifest.js";
import { describeSource } from "../io/datasets/provenance.js";
import { readStored } from "../io/files/read.js";
import type { Check, Experiment } from "./experiment.js";
import { resultsFile } from "./kept-results.js";
import { canonical } from "./trial-key.js";

/** What became of one trial of the sample. */
export interface Verification {
  /** What sets it apart from the others of the sample. */
  kind: string;
  outcome: "agrees" | "differs" | "skipped";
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
type Outcome = Omit<Verification, "kind">;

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
    const fresh = await (check.rerun ? check.rerun(trial) : experiment.run(trial));
    const found = differences(check, trial, fresh as object);
    return found.length > 0 ? { outcome: "differs", detail: found[0] } : { outcome: "agrees" };
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    return { outcome: "skipped", detail: error.message };
  }
}

/** Verifies a file of sweep results. The paths in its settings are taken from the working folder. */
export async function* verifySweep(
  path: string,
  builtIn: readonly AnyExperiment[],
  seconds: number,
): AsyncGenerator<Verification> {
  const { experiment: name, data, trials } = await readStored(path, resultsFile);
  const experiment = builtIn.find((known) => known.name === name);
  if (!experiment?.check) {
    yield { kind: name, outcome: "skipped", detail: "it is not a built-in experiment" };
    return;
  }
  const hashes = new Set(data.map(({ sha256 }) => sha256));
  for (const [kind, trial] of sampleOf(experiment.check, trials, seconds))
    yield { kind, ...(await verifyTrial(experiment, experiment.check, trial, hashes)) };
}
