import { Random } from "../../core/numeric/random.js";
import { project } from "../../core/projection/project.js";
import { trainTagger } from "../../node/tagging/train.js";
import { capitalRule } from "../../core/text/capitals.js";
import { type Corpus, withOnlyTypes } from "../../core/text/corpus.js";
import { scoreSpans } from "../../core/text/score.js";
import { openCorpus, openVectors } from "../../node/datasets/open.js";
import type { Experiment } from "./experiment.js";
import { openParts, sourcesOf, spheresFor, type TaggingTask } from "./tagging-data.js";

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
    const { train, dev } = await openParts(task);
    const vectors = await openVectors(task.vectors);
    const spheres = await spheresFor(task, vectors, "metric");
    const first = await trainTagger(new Random(seed).sample(train, sentences), dev.slice(0, 500), {
      vectors,
      spheres,
      epochs,
      seed,
      threads: 1,
    });
    const f1 = (gold: Corpus, found: Corpus): number =>
      Number(scoreSpans(gold, found).f1.toFixed(2));
    const scores: TransferResult["scores"] = [];
    for (const { name, ...files } of texts) {
      const sides = [await openCorpus(files.source), await openCorpus(files.target)].map((side) =>
        withOnlyTypes(side, first.types),
      );
      const isHeld = (s: number): boolean => Math.floor((4 * s) / sides[0].length) === quarter;
      const [source, target] = sides.map((side) => side.filter((_, s) => !isHeld(s)));
      const held = sides[1].filter((_, s) => isHeld(s));
      const tagged = await first.tag(source);
      const projected = project(tagged, target);
      const learned = async (corpus: Corpus): Promise<number> => {
        // No tagged sentence is to spare, so the epoch is chosen on some that are trained on.
        const check = new Random(seed).sample(corpus, 100);
        const tagger = await trainTagger(corpus, check, {
          features: ["characters", "shape"],
          epochs: targetEpochs,
          seed,
          threads: 1,
        });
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
};
