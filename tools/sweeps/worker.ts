// What a sweep's worker threads run.
import { createRequire } from "node:module";
import { InputError } from "../../lib/errors.js";
import "../io/host.js";
import type { Experiment } from "./experiment.js";

type Result = Record<string, unknown>;

export interface Job {
  /** The file that exports the experiment, and under which name. */
  module: string;
  name: string;
  settings: unknown;
}

/** An error loses its class between threads, so `input` says whether it was the user's. */
export type Reply = { result: Result } | { error: Error; input: boolean };

export async function runTrial({ module: file, name, settings }: Job): Promise<Reply> {
  try {
    const exported = createRequire(file)(file) as Record<string, Experiment<unknown, Result>>;
    return { result: await exported[name].run(settings) };
  } catch (error) {
    return { error: error as Error, input: error instanceof InputError };
  }
}
