// The functions of `namesphere/notebook` that a page answers from what Node recorded.
import { count } from "../../../../lib/errors.js";
import type { Outcome, Plans, Results } from "../../show/chapter.js";
import { display, session } from "../../show/session.js";
import { say, showBanner } from "../../show/text.js";
import { fileName, keyOf, type Replay, sharedJson, trialsKey } from "../calls.js";
import { unpack } from "../packs.js";
import { drops } from "./drops.js";
import { loadChunk, packOf, recordingOf, recordingsOf, unavailable } from "./page.js";

export function begin(settings: { seed: number }): Promise<void> {
  session.seed = settings.seed;
  say`A **quick** run with seed ${String(settings.seed)}, in this page.`;
  return Promise.resolve();
}

async function replay(call: string, key = keyOf()): Promise<unknown> {
  const { value, shown } = unpack(await packOf(call, key)).header as Replay;
  for (const data of shown) display(data);
  return value;
}

export const contents = (): Promise<unknown> => replay("contents");
export const collectClaims = (): Promise<unknown> => replay("collectClaims");

/** The samples stand in where they did in Node. */
export async function orSample(
  sources: readonly string[],
  samples: readonly string[],
): Promise<string[]> {
  const key = keyOf(sources, samples);
  const isDropped = sources.every((source) => drops.has(fileName(source)));
  if (isDropped || !recordingOf("orSample", key)) return [...sources];
  const chosen = (await replay("orSample", key)) as string[];
  if (sharedJson(chosen) === sharedJson(sources)) return [...sources];
  session.missing.push(...sources);
  return chosen;
}

type Sweep = Omit<Outcome<object>, "largest"> & { plans: string };

export async function runTrials(
  experiment: { name: string },
  plans: Plans<object>,
): Promise<Outcome<object>> {
  const key = trialsKey(experiment, plans.name);
  const parts = recordingsOf("runTrials").flatMap((call) => (call.key === key ? call.parts : []));
  const sweeps = (await Promise.all(parts.map(loadChunk))).map(
    (bytes) => unpack(bytes).header as Sweep,
  );
  const matching = sweeps.find((sweep) => sweep.plans === sharedJson(plans));
  const sweep = matching ?? sweeps.at(0);
  const cause =
    recordingOf("runTrials", key)?.withheld ?? `This page has no trials of ${plans.name}`;
  if (!sweep) throw unavailable(cause, "A sweep needs Node.");
  const { live, stored } = sweep;
  const sizes = [live, stored].flatMap((results) =>
    results?.trials.length ? `${count(results.trials.length)} of the ${results.size}` : [],
  );
  say`A page runs no sweep, so these are stored trials: ${sizes}.`;
  if (!matching)
    showBanner(
      "These trials are not of your settings.",
      "They were computed with the notebook's own. To run the sweep with yours, download the notebook and run it with namesphere.",
    );
  return { live, ...(stored && { stored }), largest: stored ?? live };
}

export async function storedTrials(
  experiment: { name: string },
  name: string,
): Promise<Results<object> | undefined> {
  const { header } = unpack(await packOf("storedTrials", trialsKey(experiment, name)));
  return (header as { results?: Results<object> }).results;
}
