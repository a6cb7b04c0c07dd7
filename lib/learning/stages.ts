// The quick part of `learn`: labels are made and mended, and the student is trained on them, first
// without its own labels of the raw text and then with them.
import { corrector } from "../review/apply.js";
import type { Correction } from "../review/format.js";
import { inWords } from "../tagging/linear/linear-tagger.js";
import { TUNE } from "../tagging/linear/train.js";
import type { Sentence } from "../text/corpus.js";
import { matcher } from "../text/match.js";
import { type Boundaries, boundariesFrom, titlesIn, withBoundaries } from "./boundaries.js";
import { certainLabel, overruled, type PartialLabel } from "./labels.js";
import { sphereBonus, type SphereFinds, sphereFinds } from "./name-spheres.js";
import type { Prepared } from "./prepare.js";
import { carefulLabels, directLabels, plainLabels } from "./projected-labels.js";
import type { LabelSet } from "./student.js";
import { NAME_TYPES } from "./teacher.js";
import { openLabel, selfLabel, withMatches } from "./text-labels.js";

export const OPTIONAL_STAGES = [
  "open-labels",
  "titles",
  "english-sentences",
  "spheres",
  "self-training",
] as const;

/** A stage of `learn` that can be left out, to see what it adds. */
export type LearnStage = (typeof OPTIONAL_STAGES)[number];

export interface StageOptions {
  seed: number;
  without: readonly LearnStage[];
  onProgress?: (text: string) => void;
}

/** What the stages made. */
export interface Lessons {
  boundaries: Boundaries;
  /** Of the translations. */
  projected: PartialLabel[];
  /** Of the raw text, before any training: from the list, the corrections or the teacher. */
  first: PartialLabel[];
  finds: SphereFinds;
  /** Of the raw text, by the first student. */
  own: PartialLabel[];
}

/** How many times a sentence with true tags is shown, for each time that a guessed one is. */
const GOLD_REPEATS = 3;

/** Brings a label into line with the name list, the titles and head words, and the corrections. */
function mender(
  { material }: Prepared,
  boundaries: Boundaries,
  corrections: readonly Correction[],
): (label: PartialLabel) => PartialLabel {
  const findListed = matcher(material.names);
  const correct = corrector(corrections);
  return (label) => {
    const bounded = withBoundaries(withMatches(label, findListed(label.tokens)), boundaries);
    const { spans, settled } = correct(bounded);
    return overruled(bounded, settled, spans);
  };
}

const hasName = ({ spans }: Sentence): boolean => spans.length > 0;

/** Trains the student that `prepared` holds. */
export async function runStages(
  prepared: Prepared,
  corrections: readonly Correction[],
  { seed, without, onProgress }: StageOptions,
): Promise<Lessons> {
  const { material, english, text, direct, englishGold, student } = prepared;
  const { usage, types } = student;
  const uses = (stage: LearnStage): boolean => !without.includes(stage);
  const train = (name: string, sets: LabelSet[]): Promise<void> =>
    student.train(sets, seed, (share) => onProgress?.(`${name}: ${Math.floor(100 * share)}%`));

  const sentences = [...material.translated, ...material.text];
  const titles = uses("titles") ? titlesIn(sentences, usage) : new Set<string>();
  const known = [...material.train, ...corrections.map(inWords)];
  const boundaries = boundariesFrom(known, titles, usage);
  const mended = mender(prepared, boundaries, corrections);
  const projected = (
    uses("open-labels")
      ? carefulLabels(english, prepared.projected, usage)
      : plainLabels(prepared.projected)
  ).map(mended);
  const first = (
    direct.length > 0 ? directLabels(direct, usage) : text.map((tokens) => openLabel(tokens, usage))
  )
    .map(mended)
    .filter(hasName);
  const gold = material.train.map(certainLabel);
  // Sentences that the encoder has not read teach little, and those without a name least.
  const taught = projected.filter((label, s) =>
    TUNE.only
      ? student.hasStates(label.tokens)
      : student.hasStates(label.tokens) || hasName(label) || s % 3 === 0,
  );
  const sets: LabelSet[] = [
    { labels: taught, types: NAME_TYPES },
    { labels: uses("english-sentences") ? englishGold.map(certainLabel) : [], types: NAME_TYPES },
    { labels: gold, repeats: GOLD_REPEATS },
  ];
  await train("training the first tagger", [...sets, { labels: first }]);
  if (!uses("self-training") || text.length === 0)
    return { boundaries, projected, first, finds: new Map(), own: [] };

  onProgress?.("fitting spheres to the names");
  const finds: SphereFinds = uses("spheres")
    ? await sphereFinds(
        student,
        [...text, ...projected.map(({ tokens }) => tokens)],
        [...projected, ...first, ...gold],
        seed,
      )
    : new Map();
  let own: PartialLabel[] = [];
  for (let round = 0; round < (TUNE.rounds ?? 1); round++) {
    own = text.map((tokens) => {
      const marginals = student.marginals(tokens, sphereBonus(tokens, finds, student));
      return mended(selfLabel(tokens, marginals, types, usage));
    });
    await train("training the second tagger", [
      ...sets,
      { labels: own, repeats: TUNE.rawrep ?? 1 },
    ]);
  }
  return { boundaries, projected, first, finds, own };
}
