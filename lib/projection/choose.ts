import { dot } from "../numeric/arrays.js";
import { eachCandidate } from "./candidates.js";
import type { CorpusStatistics, Option } from "./corpus-statistics.js";
import type { Evidence, Mention } from "./evidence.js";

const likeliestFirst = (a: Option, b: Option): number => b.probability - a.probability;

/** Each mention's likely translations, best first, by a softmax over the candidates' features. */
export function rankOptions(
  evidence: Evidence,
  statistics: CorpusStatistics,
  weights: readonly number[],
): Map<Mention, Option[]> {
  const ranked = new Map<Mention, Option[]>();
  const typed = Float64Array.from(weights);
  for (const mention of evidence.mentions.flat()) {
    const options: Option[] = [];
    let total = 0;
    eachCandidate(evidence, statistics, mention, (start, end, features) => {
      const odds = Math.exp(Math.min(700, dot(typed, features)));
      total += odds;
      if (odds >= total / 1000) options.push({ start, end, probability: odds });
    });
    for (const option of options) option.probability /= total;
    const likely = options.filter(({ probability }) => probability > 0.001);
    ranked.set(mention, likely.sort(likeliestFirst));
  }
  return ranked;
}

/** F1 gains from a guess that is right a third of the time, so "nothing" must win clearly. */
const worth = ({ end, probability }: Option): number => (end > 0 ? probability : 0.4 * probability);

/** One translation for each of a sentence's mentions, the surest first, so that none overlap. */
export function settle(
  mentions: readonly Mention[],
  ranked: ReadonlyMap<Mention, Option[]>,
): Map<Mention, Option> {
  const all = mentions.flatMap((mention) =>
    (ranked.get(mention) ?? []).map((option) => ({ mention, option })),
  );
  const chosen = new Map<Mention, Option>();
  const taken = new Uint8Array(mentions.at(0)?.forward.length ?? 0);
  for (const { mention, option } of all.sort((a, b) => worth(b.option) - worth(a.option))) {
    if (chosen.has(mention) || taken.subarray(option.start, option.end).includes(1)) continue;
    chosen.set(mention, option);
    taken.fill(1, option.start, option.end);
  }
  return chosen;
}
