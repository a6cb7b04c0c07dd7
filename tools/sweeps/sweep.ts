import { join } from "node:path";
import { z } from "zod";
import { InputError, quote, requireWhole } from "../../lib/errors.js";
import { optionLimits } from "../../lib/limits.js";
import { cachePath } from "../io/files/paths.js";
import { readStored } from "../io/files/read.js";
import { writeAtomic } from "../io/files/write.js";
import { type Format, storedText } from "../io/formats/json.js";
import { cores } from "../io/threads/cores.js";
import type { Experiment, Trial } from "./experiment.js";
import { codeVersion, trialFileNames } from "./trial-key.js";
import type { Job, Reply } from "./worker.js";

export interface SweepProgress {
  done: number;
  total: number;
  /** Estimated from the trials that this run has finished. */
  secondsLeft?: number;
}

export interface SweepOptions {
  /** The folder of finished trials. Default: `NAMESPHERE_TRIALS`, else `trials` in the cache. */
  store?: string;
  /** `"i/n"`, from 1: run only every n-th trial, starting with the i-th. */
  shard?: string;
  /** Default: `NAMESPHERE_THREADS`, else one for each core. */
  threads?: number;
  onProgress?: (progress: SweepProgress) => void;
}

const schema = z.object({
  experiment: z.string(),
  code: z.string(),
  settings: z.unknown(),
  result: z.looseObject({}),
});
/** @internal */
export const trialFile: Format<z.infer<typeof schema>> = {
  format: "namesphere-trial",
  version: 1,
  what: "a stored trial",
  schema,
};

/** Reads `"i/n"`. */
export function parseShard(text: string): { index: number; of: number } {
  const [index, of] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [0, 0];
  if (index < 1 || index > of)
    throw new InputError(`a shard is written i/n, with i from 1 to n, not ${quote(text)}`);
  return { index, of };
}

/**
 * Runs a trial for each of the settings, on all cores, and returns them in order. Each is stored
 * as it finishes, under a key of its settings, data and code, and is never run twice.
 */
export async function sweep<Settings extends object, Result extends object>(
  experiment: Experiment<Settings, Result>,
  plan: readonly Settings[],
  options: SweepOptions = {},
): Promise<Trial<Settings, Result>[]> {
  const { store = process.env.NAMESPHERE_TRIALS || cachePath("trials"), onProgress } = options;
  const { threads = Number(process.env.NAMESPHERE_THREADS || cores()) } = options;
  requireWhole("the number of threads", threads, 1, optionLimits.threads);
  const { index, of } = parseShard(options.shard ?? "1/1");
  const { name, module } = experiment;
  const mine = plan.filter((_, i) => i % of === index - 1);
  const code = codeVersion(module);
  const paths = (await trialFileNames(experiment, mine)).map((file) => join(store, file));
  const results = new Map<string, unknown>();
  const waiting: { path: string; settings: Settings }[] = [];
  for (const [path, settings] of new Map(paths.map((path, i) => [path, mine[i]]))) {
    // A missing or damaged file only means that its trial is run again.
    const stored = await readStored(path, trialFile).catch(() => undefined);
    if (stored) results.set(path, stored.result);
    else waiting.push({ path, settings });
  }

  const resumed = results.size;
  const total = results.size + waiting.length;
  const started = performance.now();
  onProgress?.({ done: resumed, total });
  const lanes = Math.min(threads, waiting.length);
  const { Piscina } = await import("piscina");
  // Threads keep what they have loaded between trials. With no least number, one that Jupyter's
  // Stop ends is not replaced.
  const pool = new Piscina<Job, Reply>({
    filename: join(__dirname, "worker.js"),
    name: "runTrial",
    minThreads: 0,
    maxThreads: Math.max(1, lanes),
    idleTimeout: 10_000,
    useAtomics: false,
  });
  async function work(): Promise<void> {
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      const { path, settings } = job;
      const reply = await pool.run({ module, name, settings }).catch((cause: unknown) => {
        throw new Error(`a trial of ${name} ended its thread: ${String(cause)}`, { cause });
      });
      if ("error" in reply) throw reply.input ? new InputError(reply.error.message) : reply.error;
      const { result } = reply;
      await writeAtomic(path, storedText(trialFile, { experiment: name, code, settings, result }));
      // Through JSON, so that a fresh result and a resumed one are the same.
      const done = results.set(path, JSON.parse(JSON.stringify(result))).size;
      const seconds = (performance.now() - started) / 1000;
      onProgress?.({ done, total, secondsLeft: (seconds * (total - done)) / (done - resumed) });
    }
  }
  // After a failure the other lanes still finish, and store, the trial that they are on.
  const ends = await Promise.allSettled(
    Array.from({ length: lanes }, () => work().finally(() => (waiting.length = 0))),
  );
  await pool.destroy();
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return mine.map((settings, i) => ({ ...settings, ...(results.get(paths[i]) as Result) }));
}
