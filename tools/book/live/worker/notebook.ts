// The functions of `namesphere/notebook` that a page answers from what Node recorded.
import { count } from "../../../../lib/errors.js";
import type { Outcome, Plans } from "../../show/chapter.js";
import { session } from "../../show/session.js";
import { say } from "../../show/text.js";
import { fileName, keyOf, sharedJson, trialsKey } from "../calls.js";
import { drops } from "./drops.js";
import { partsOf, recordingOf, recordingsOf, replay, unavailable } from "./page.js";

export function begin(settings: { seed: number }): Promise<void> {
  Object.assign(session, { seed: settings.seed, missing: [] });
  say`A **quick** run with seed ${String(settings.seed)}, in this page.`;
  return Promise.resolve();
}

const replayed = async (call: string, key = keyOf()): Promise<unknown> =>
  replay(partsOf(call, key)[0]);

export const contents = (): Promise<unknown> => replayed("contents");
export const collectClaims = (): Promise<unknown> => replayed("collectClaims");
export const storedTrials = (experiment: { name: string }, name: string): Promise<unknown> =>
  replayed("storedTrials", trialsKey(experiment, name));
export const fullTrials = (experiment: { name: string }, name: string): Promise<unknown> =>
  replayed("fullTrials", trialsKey(experiment, name));

/** The samples stand in where they did in Node. */
export async function orSample(sources: string[], samples: string[]): Promise<string[]> {
  const key = keyOf(sources, samples);
  const isDropped = sources.every((source) => drops.has(fileName(source)));
  if (isDropped || !recordingOf("orSample", key)) return [...sources];
  const chosen = (await replayed("orSample", key)) as string[];
  if (sharedJson(chosen) === sharedJson(sources)) return [...sources];
  session.missing.push(...sources);
  return chosen;
}

type Sweep = Omit<Outcome<object>, "largest"> & { plans: string };

export async function runTrials(
  experiment: { name: string },
  plans: Plans<object>,
): Promise<object> {
  const key = trialsKey(experiment, plans.name);
  const parts = recordingsOf("runTrials").flatMap((call) => (call.key === key ? call.parts : []));
  const sweeps = (await Promise.all(parts.map(replay))) as Sweep[];
  const sweep = sweeps.find((stored) => stored.plans === sharedJson(plans));
  const cause =
    recordingOf("runTrials", key)?.withheld ?? "This page has no stored trials for these settings";
  if (!sweep) throw unavailable(cause, "A sweep needs Node.");
  const { live, stored } = sweep;
  const sizes = [live, stored].flatMap((results) =>
    results?.trials.length ? `${count(results.trials.length)} of the ${results.size}` : [],
  );
  say`A page runs no sweep, so these are stored trials: ${sizes}.`;
  return { live, ...(stored && { stored }), largest: stored ?? live };
}
