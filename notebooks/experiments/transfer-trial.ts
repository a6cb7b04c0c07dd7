import { Random } from "../../lib/numeric/random.js";
import { project } from "../../lib/projection/project.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import type { TrainOptions } from "../../lib/tagging/train.js";
import { capitalRule } from "../../lib/text/capitals.js";
import { type Corpus, withOnlyTypes } from "../../lib/text/corpus.js";
import { scoreSpans } from "../../lib/text/score.js";
import { openCorpus, openVectors } from "../../tools/io/datasets/open.js";
import { trainTagger } from "../../tools/models/taggers/train.js";
import { type Experiment, rounded } from "../../tools/sweeps/experiment.js";
import { openSplits, sourcesOf, spheresFor, type TaggingTask } from "./tagging-data.js";

export interface TransferSettings {
  /** What the source language's tagger is trained on: all of it, or some `sentences`. */
  task: TaggingTask;
  sentences?: number;
  epochs: number;
  /** Parallel corpora. Their tags only judge. */
  texts: { name: string; source: string; target: string }[];
  /** Which quarter of each is held out, from 0 to 3. */
  quarter: number;
  targetEpochs: number;
  seed: number;
}

/** For each text, span F1 in percent. */
export interface TransferResult {
  scores: {
    name: string;
    /** On the other three quarters: the source's tagger, and its tags once projected. */
    source: number;
    projected: number;
    /** On the held-out quarter: a tagger trained on those, one trained on true tags, and the rule. */
    tagger: number;
    supervised: number;
    capitals: number;
  }[];
}

/** Tags one side of a parallel text, projects the tags, and trains a tagger for the other side. */
export const transferExperiment: Experiment<TransferSettings, TransferResult> = {
  name: "transferExperiment",
  module: __filename,
  sources: ({ task, texts }) => [
    ...sourcesOf(task),
    ...texts.flatMap(({ source, target }) => [source, target]),
  ],
  async run({ task, sentences, epochs, texts, quarter, targetEpochs, seed }) {
    const splits = await openSplits(task);
    const vectors = await openVectors(task.vectors);
    const spheres = await spheresFor(task, vectors, "metric");
    const train = (corpus: Corpus, dev: Corpus, options: TrainOptions): Promise<SequenceTagger> =>
      trainTagger(corpus, dev, { ...options, seed, threads: 1 });
    const drawn = new Random(seed).sample(splits.train, sentences);
    const first = await train(drawn, splits.dev.slice(0, 500), { vectors, spheres, epochs });
    const f1 = (gold: Corpus, found: Corpus): number => rounded(scoreSpans(gold, found).f1);
    const scores: TransferResult["scores"] = [];
    for (const { name, ...files } of texts) {
      const both = [await openCorpus(files.source), await openCorpus(files.target)];
      const sides = both.map((side) => withOnlyTypes(side, first.types));
      const isHeld = (s: number): boolean => Math.floor((4 * s) / sides[0].length) === quarter;
      const [source, target] = sides.map((side) => side.filter((_, s) => !isHeld(s)));
      const held = sides[1].filter((_, s) => isHeld(s));
      const tagged = await first.tag(source);
      const projected = project(tagged, target);
      const learned = async (corpus: Corpus): Promise<number> => {
        // No tagged sentence is to spare, so the epoch is chosen on some that are trained on.
        const check = new Random(seed).sample(corpus, 100);
        const features = ["characters", "shape"] as const;
        const tagger = await train(corpus, check, { features, epochs: targetEpochs });
        return f1(held, await tagger.tag(held));
      };
      scores.push({
        name,
        source: f1(source, tagged),
        projected: f1(target, projected),
        tagger: await learned(projected),
        supervised: await learned(target),
        capitals: f1(held, capitalRule(held)),
      });
    }
    return { scores };
  },
  check: {
    tolerances: { scores: 3 },
    kind: () => "one quarter",
    cost: ({ sentences = 12_000, epochs }) => (sentences * epochs) / 300,
  },
};
