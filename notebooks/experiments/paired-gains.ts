import type { Trial } from "../../tools/sweeps/experiment.js";
import type { TaggingSettings } from "./tagging-training.js";
import type { TaggingResult } from "./tagging-trial.js";

type TaggingTrial = Trial<TaggingSettings, TaggingResult>;

/** What each trial of a variant scores above its pair: the same tagger and seed, without spheres. */
export function pairedGains(
  trials: readonly TaggingTrial[],
  variant: string,
  score: (trial: TaggingTrial) => number = ({ f1 }) => f1,
): number[] {
  function keyOf(trial: TaggingTrial): string {
    const { task, features, distant, sentences, share, withoutDev, epochs, seed } = trial;
    return JSON.stringify([task, features, distant, sentences, share, withoutDev, epochs, seed]);
  }
  const controls = trials.filter(({ spheres, swap }) => spheres === "none" && !swap);
  const plain = new Map(controls.map((trial) => [keyOf(trial), trial]));
  return trials.flatMap((trial) => {
    const pair = plain.get(keyOf(trial));
    return pair && trial.variant === variant ? [score(trial) - score(pair)] : [];
  });
}
