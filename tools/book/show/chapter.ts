// What a chapter needs of Node: its start, its data, and its sweeps.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { count, InputError, MissingDataError, quote } from "../../../lib/errors.js";
import { manifest } from "../../io/datasets/manifest.js";
import { pathOf } from "../../io/datasets/open.js";
import { textFiles } from "../../io/datasets/texts.js";
import { packagePath } from "../../io/files/paths.js";
import { readStored } from "../../io/files/read.js";
import { startBackend } from "../../io/tfjs-backend.js";
import type { Experiment, Trial } from "../../sweeps/experiment.js";
import { findKept, keepResults, resultsFile } from "../../sweeps/kept-results.js";
import { sweep, type SweepProgress } from "../../sweeps/sweep.js";
import { disagreements } from "../../sweeps/verify.js";
import { resultPaths } from "../files/results.js";
import { display, full, session } from "./session.js";
import { say, showBanner } from "./text.js";

/** Records the notebook's seed, starts tfjs, and says which size and back end run. */
export async function begin(settings: { seed: number }): Promise<void> {
  session.seed = settings.seed;
  // tfjs starts only once, so Stop must wait for it.
  const release = session.shield?.();
  session.backend = await startBackend().finally(release);
  say`A **${full ? "full" : "quick"}** run with seed ${String(settings.seed)}, on ${session.backend}.`;
}

/**
 * The data sets themselves if all can be had. Otherwise the stand-ins, under a banner: built-in
 * data, or files of `data/samples`. A file of the reader's own is never replaced.
 */
export async function orSample(
  sources: readonly string[],
  samples: readonly string[],
): Promise<string[]> {
  try {
    for (const source of sources.flatMap(textFiles)) await pathOf(source);
    return [...sources];
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    session.missing.push(...sources);
    showBanner(
      "Sample data: not a reproduction.",
      `${error.message}. ${samples.every((name) => manifest.has(name)) ? "Other, built-in data" : "A small, model-labelled sample"} stands in, so figures that depend on it only show that the code runs.`,
    );
    return samples.map((name) =>
      manifest.has(name) ? name : packagePath("data", "samples", name),
    );
  }
}

/** A sweep at two sizes. */
export interface Plans<Settings> {
  /** The stored results' name, which is their file's in `results/`. */
  name: string;
  quick: readonly Settings[];
  full: readonly Settings[];
}

/** The trials of one size, with the words that say where they came from. */
export interface Results<Row> {
  trials: Row[];
  size: string;
}

export interface Outcome<Row> {
  /** What this run computed. */
  live: Results<Row>;
  /** The stored full run, if this is a quick run and that one had the same settings and data. */
  stored?: Results<Row>;
  /** The stored run if there is one, else the live one. */
  largest: Results<Row>;
}

function progressLine(name: string): (progress: SweepProgress) => void {
  const id = randomUUID();
  let update = false;
  return ({ done, total, secondsLeft }) => {
    if (total === 0) return;
    const left =
      secondsLeft === undefined || done === total
        ? ""
        : secondsLeft < 120
          ? `, ${Math.ceil(secondsLeft)} s left`
          : `, ${Math.round(secondsLeft / 60)} min left`;
    const text = `${name}: ${count(done)} of ${count(total)} trials${left}`;
    if (session.report) session.report(text);
    else display({ "text/plain": text }, { id, update });
    update = true;
  };
}

/** Runs the quick plan, or with `--full` the full one, as a sweep that shows its progress. */
export async function runTrials<Settings extends object, Result extends object>(
  experiment: Experiment<Settings, Result>,
  plans: Plans<Settings>,
): Promise<Outcome<Trial<Settings, Result>>> {
  const shard = process.env.NAMESPHERE_SHARD || undefined;
  const trials = await sweep(experiment, full ? plans.full : plans.quick, {
    shard,
    onProgress: progressLine(plans.name),
  });
  const live = { trials, size: full ? "full run" : "quick run" };
  const paths = resultPaths(plans.name);
  if (full && !shard && session.missing.length === 0 && process.env.NAMESPHERE_STORE === "1") {
    await keepResults(paths[0], experiment, plans.full, trials);
  }
  let earlier: Awaited<ReturnType<typeof findKept<Settings, Result>>>;
  if (!full && session.missing.length === 0)
    for (const path of paths) earlier ??= await findKept(path, experiment, plans.full);
  if (!earlier) return { live, largest: live };
  say`Results marked *stored full run* are ${earlier.trials.length} trials that were kept from a long run. ${earlier.origin} This run computed ${trials.length || "none"}. To check a sample yourself: <code>npx namesphere verify ${plans.name}</code>. To compute them all again, run this notebook with <code>--full</code>.`;
  const changes = shard ? [] : disagreements(experiment, plans, earlier.trials, trials);
  if (changes.length > 0)
    showBanner(
      "The stored results are stale.",
      `A trial that was run just now differs from the stored one in ${changes[0]}. Run this notebook with --full --store.`,
    );
  const stored = { trials: earlier.trials, size: "stored full run" };
  return { live, stored, largest: stored };
}

/** The stored full run of this name, if any. For readers who lack its data, so nothing is compared. */
export async function storedTrials<Settings, Result>(
  experiment: Experiment<Settings, Result>,
  name: string,
): Promise<Results<Trial<Settings, Result>> | undefined> {
  const path = resultPaths(name).find(existsSync);
  if (!path) return undefined;
  const results = await readStored(path, resultsFile);
  if (results.experiment !== experiment.name) return undefined;
  session.quoted.push(...results.data.map((file) => file.name));
  return { trials: results.trials as Trial<Settings, Result>[], size: "stored full run" };
}

/** For a sweep that needs a large model: a full run computes its plan, and a quick run takes what is stored. */
export async function fullTrials<Settings extends object, Result extends object>(
  experiment: Experiment<Settings, Result>,
  name: string,
  plan: readonly Settings[],
): Promise<Results<Trial<Settings, Result>>> {
  if (full) return (await runTrials(experiment, { name, quick: [], full: plan })).live;
  const stored = await storedTrials(experiment, name);
  if (stored) return stored;
  throw new InputError(
    `no sweep named ${quote(name)} is stored; run this notebook with --full --store`,
  );
}
