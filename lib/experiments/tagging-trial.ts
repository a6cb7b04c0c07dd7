import { openVectors } from "../datasets/open.js";
import { Random } from "../numeric/random.js";
import type { SphereSet } from "../spheres/sphere-set.js";
import type { SphereForm } from "../tagging/sphere-feature.js";
import { trainTagger } from "../tagging/train.js";
import type { Corpus } from "../text/corpus.js";
import { scoreSpans } from "../text/score.js";
import { type Experiment, rememberLast, type Trial } from "./experiment.js";
import {
  nameOf,
  openParts,
  sourcesOf,
  spheresFor,
  type TaggingTask,
  withShareOfNames,
} from "./tagging-data.js";

export interface TaggingSettings {
  task: TaggingTask;
  /** A label for this way of using the spheres. */
  variant: string;
  /** Which spheres the tagger gets: none, the paper's, or ours. */
  spheres: "none" | "paper" | "metric";
  /** Without a form they are used in our way: as shells, and for new names. */
  form?: SphereForm;
  /** The control: every word gets another word's place in the spheres. */
  shuffled?: boolean;
  /** How much is trained on: some sentences, or a share of the distinct entities. Default: all. */
  sentences?: number;
  share?: number;
  epochs: number;
  seed: number;
}

/** Span F1 on the test part, in percent. */
export interface TaggingResult {
  f1: number;
  types: Record<string, number>;
  /** On names that training had, that it lacked, and that the whole corpus gives several types. */
  seen: number;
  unseen: number;
  polysemous: number;
  trained: number;
}

const prepare = rememberLast(async (task: TaggingTask) => ({
  ...(await openParts(task)),
  vectors: await openVectors(task.vectors),
  fitted: new Map<string, SphereSet>(),
}));

/** The types that each name has somewhere in a corpus. */
function typesOfNames(corpus: Corpus): Map<string, Set<string>> {
  const types = new Map<string, Set<string>>();
  for (const sentence of corpus) {
    for (const span of sentence.spans)
      types.set(
        nameOf(sentence, span),
        (types.get(nameOf(sentence, span)) ?? new Set<string>()).add(span.type),
      );
  }
  return types;
}

const rounded = (value: number): number => Number(value.toFixed(2));

/** Trains one tagger and scores it. Trials of one seed get the same sentences, in the same order. */
export const taggingExperiment: Experiment<TaggingSettings, TaggingResult> = {
  name: "taggingExperiment",
  module: __filename,
  sources: ({ task }) => sourcesOf(task),
  async run({ task, spheres: method, form, shuffled, sentences, share = 1, epochs, seed }) {
    const { vectors, fitted, test, ...all } = await prepare(task);
    const random = new Random(seed);
    const train = sentences
      ? random.sample(all.train, sentences)
      : share < 1
        ? withShareOfNames(all.train, share, random)
        : all.train;
    // Whoever has few tagged sentences has no large dev set either.
    const known = new Set(train.flatMap(({ spans }) => spans.map(({ type }) => type)));
    const dev = random
      .sample(all.dev, Math.max(200, train.length / 4) | 0)
      .map(({ tokens, spans }) => ({ tokens, spans: spans.filter(({ type }) => known.has(type)) }));
    if (method !== "none" && !fitted.has(method))
      fitted.set(method, await spheresFor(task, vectors, method));
    const tagged = (
      await trainTagger(train, dev, {
        vectors,
        spheres: fitted.get(method),
        form,
        shuffled,
        epochs,
        seed,
        threads: 1,
      })
    ).tag(test);

    const [seen, meanings] = [
      typesOfNames(train),
      typesOfNames([...all.train, ...all.dev, ...test]),
    ];
    const among = (keep: (name: string) => boolean): number => {
      const [gold, found] = [test, tagged].map((side) =>
        side.map((sentence) => ({
          spans: sentence.spans.filter((span) => keep(nameOf(sentence, span))),
        })),
      );
      return rounded(scoreSpans(gold, found).f1);
    };
    return {
      f1: among(() => true),
      types: Object.fromEntries(
        Object.entries(scoreSpans(test, tagged).types).map(([type, { f1 }]) => [type, rounded(f1)]),
      ),
      seen: among((name) => seen.has(name)),
      unseen: among((name) => !seen.has(name)),
      polysemous: among((name) => (meanings.get(name)?.size ?? 0) > 1),
      trained: train.length,
    };
  },
};

type TaggingTrial = Trial<TaggingSettings, TaggingResult>;

/** What each trial of a variant scores above its pair: the same sentences and seed, without spheres. */
export function pairedGains(
  trials: readonly TaggingTrial[],
  variant: string,
  score: (trial: TaggingTrial) => number = ({ f1 }) => f1,
): number[] {
  const keyOf = ({ task, sentences, share, epochs, seed }: TaggingTrial): string =>
    JSON.stringify([task, sentences, share, epochs, seed]);
  const plain = new Map(
    trials.filter(({ spheres }) => spheres === "none").map((trial) => [keyOf(trial), trial]),
  );
  return trials.flatMap((trial) => {
    const pair = plain.get(keyOf(trial));
    return pair && trial.variant === variant ? [score(trial) - score(pair)] : [];
  });
}
