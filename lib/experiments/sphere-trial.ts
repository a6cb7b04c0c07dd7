import { openCorpus, openNames, openVectors } from "../datasets/open.js";
import { InputError, quote } from "../io/errors.js";
import { type Baseline, baselineScores } from "../spheres/baselines.js";
import { corpusExamples, dictionaryExamples, splitExamples } from "../spheres/examples.js";
import { fitSphere, type SphereMethod } from "../spheres/fit.js";
import { judge, type Judgement } from "../spheres/judge.js";
import { sphereScores } from "../spheres/sphere.js";
import { type Experiment, rememberLast } from "./experiment.js";

export interface SphereSettings {
  vectors: string;
  /** How many words are read. */
  words: number;
  names: string;
  corpora: readonly string[];
  method: SphereMethod | Baseline;
  type: string;
  split: number;
  seed: number;
  rank?: number;
}

export interface SphereResult {
  /** On the held-out tenth of the dictionary's names and of the other words. */
  dictionary: Judgement;
  /** On the corpora's words that the dictionary lacks. */
  corpus: Judgement;
}

const prepare = rememberLast(
  async (source: string, limit: number, list: string, corpora: readonly string[]) => {
    const [vectors, names] = [await openVectors(source, { limit }), await openNames(list)];
    const corpus = (await Promise.all(corpora.map(openCorpus))).flat();
    return dictionaryExamples(vectors, names).map((listed) => ({
      listed,
      unlisted: corpusExamples(vectors, corpus, listed.type, { without: names }),
    }));
  },
);

/** Fits one type on nine tenths of a dictionary, and judges it both ways. */
export const sphereExperiment: Experiment<SphereSettings, SphereResult> = {
  name: "sphereExperiment",
  module: __filename,
  sources: ({ vectors, names, corpora }) => [vectors, names, ...corpora],
  async run({ vectors, words, names, corpora, method, type, split, seed, rank }) {
    const task = (await prepare(vectors, words, names, corpora)).find(
      ({ listed }) => listed.type === type,
    );
    if (!task) throw new InputError(`${names} has no names of type ${quote(type)}`);
    const { train, test } = splitExamples(task.listed, { split, seed });
    const scores =
      method === "logistic" || method === "svm"
        ? baselineScores(train, { method, seed: seed + split })
        : sphereScores(fitSphere(train, { method, rank, seed: seed + split }), train.vectors);
    return { dictionary: judge(scores, test), corpus: judge(scores, task.unlisted) };
  },
};
