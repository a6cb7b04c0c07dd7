import { existsSync } from "node:fs";
import { z } from "zod";
import { describeSource } from "../io/datasets/provenance.js";
import { readStored } from "../io/files/read.js";
import { writeAtomic } from "../io/files/write.js";
import { type Format, storedText } from "../io/formats/json.js";
import type { Experiment, Trial } from "./experiment.js";
import { codeVersion, digest, inputKeys } from "./trial-key.js";
import { describeSample, keptSample } from "./verified.js";

/** The results of a whole sweep in one file, with what they came from. */
const schema = z.object({
  experiment: z.string(),
  code: z.string(),
  /** A hash of every trial's settings and data, in order. */
  inputs: z.string(),
  data: z.array(z.object({ name: z.string(), sha256: z.string(), credit: z.string().optional() })),
  trials: z.array<z.ZodType<object>>(z.looseObject({})),
});

/** @internal */
export const resultsFile: Format<z.infer<typeof schema>> = {
  format: "namesphere-results",
  version: 1,
  what: "a file of sweep results",
  schema,
};

/** Writes a finished sweep to one file. */
export async function keepResults<Settings, Result>(
  path: string,
  experiment: Experiment<Settings, Result>,
  plan: readonly Settings[],
  trials: object[],
): Promise<void> {
  const results = {
    experiment: experiment.name,
    code: codeVersion(experiment.module),
    inputs: digest(await inputKeys(experiment, plan)),
    data: await Promise.all([...new Set(plan.flatMap(experiment.sources))].map(describeSource)),
    trials,
  };
  await writeAtomic(path, storedText(resultsFile, results));
}

/** The results kept at `path`, if they are of just these settings and data, and a sentence on their code. */
export async function findKept<Settings, Result>(
  path: string,
  experiment: Experiment<Settings, Result>,
  plan: readonly Settings[],
): Promise<{ trials: Trial<Settings, Result>[]; origin: string } | undefined> {
  if (!existsSync(path)) return undefined;
  const { inputs, code, trials } = await readStored(path, resultsFile);
  if (inputs !== digest(await inputKeys(experiment, plan))) return undefined;
  const present = codeVersion(experiment.module);
  const origin =
    code === present
      ? "This version of the code computed them all."
      : describeSample(await keptSample(path, present));
  return { trials: trials as Trial<Settings, Result>[], origin };
}
