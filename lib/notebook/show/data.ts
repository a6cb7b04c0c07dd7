import { MissingDataError } from "../../datasets/locate.js";
import { pathOf } from "../../datasets/open.js";
import { packagePath } from "../../io/paths.js";
import { count } from "../../io/errors.js";
import { startBackend } from "../../numeric/backend.js";
import { full, session } from "./session.js";
import { banner, say } from "./text.js";

/** Records the notebook's seed, starts tfjs, and says which size and back end run. */
export async function begin(settings: { seed: number }): Promise<void> {
  session.seed = settings.seed;
  say`A **${full ? "full" : "quick"}** run with seed ${count(settings.seed)}, on ${await startBackend()}.`;
}

/**
 * The data sets themselves if all can be had. Otherwise the paths of the named files of
 * `data/samples`, under a banner. A file of the reader's own is never replaced.
 */
export async function orSample(
  sources: readonly string[],
  samples: readonly string[],
): Promise<string[]> {
  try {
    for (const source of sources) await pathOf(source);
    return [...sources];
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    session.missing.push(...sources);
    banner(
      "Sample data: not a reproduction.",
      `${error.message}. A small, model-labelled sample stands in, so figures that depend on it only show that the code runs.`,
    );
    return samples.map((name) => packagePath("data", "samples", name));
  }
}
