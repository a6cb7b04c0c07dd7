import { InputError, quote } from "../../lib/errors.js";
import { textOf } from "../../lib/projection/name-pairs.js";
import { type Baseline, baselineScores } from "../../lib/spheres/baselines.js";
import {
  corpusExamples,
  dictionaryExamples,
  type Examples,
  splitExamples,
} from "../../lib/spheres/examples.js";
import { fitSphere, type SphereMethod } from "../../lib/spheres/fit.js";
import { judge, type Judgement } from "../../lib/spheres/judge.js";
import { sphereScores } from "../../lib/spheres/sphere.js";
import type { Corpus, Sentence } from "../../lib/text/corpus.js";
import { type Gazetteer, gazetteerOf } from "../../lib/text/gazetteer.js";
import { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openCorpus, openNames, openVectors } from "../../tools/io/datasets/open.js";
import { textFiles } from "../../tools/io/datasets/texts.js";
import { type Experiment, rememberLast } from "../../tools/sweeps/experiment.js";

export interface SphereSettings {
  vectors: string;
  /** How many words are read. */
  words: number;
  /** A name list; or, with `tagged`, a corpus whose entities are the list. */
  names: string;
  tagged?: boolean;
  /** The paper's measure: the means of multi-word names count as names to find. */
  means?: boolean;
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

function namesOf(corpus: Corpus): Gazetteer {
  const namesIn = (sentence: Sentence): [string, string][] =>
    sentence.spans.map((span) => [textOf(sentence, span), span.type]);
  return gazetteerOf(corpus.flatMap(namesIn));
}

/** Gives the mean of each multi-word name a row after the vocabulary's, and lists it as a name. */
function withMeansAsWords(examples: Examples): Examples {
  const { vectors, names, phrases } = examples;
  const { words, dimensions } = vectors;
  const matrix = new Float32Array((words.length + phrases.length) * dimensions);
  matrix.set(vectors.matrix);
  phrases.forEach((mean, i) => matrix.set(mean, (words.length + i) * dimensions));
  return {
    ...examples,
    vectors: new WordVectors([...words, ...phrases.map((_, i) => `mean ${i}`)], dimensions, matrix),
    names: Int32Array.from([...names, ...phrases.map((_, i) => words.length + i)]),
    phrases: [],
  };
}

type Data = Pick<SphereSettings, "vectors" | "words" | "names" | "tagged" | "corpora">;

const openExamples = rememberLast(async (data: Data) => {
  const vectors = await openVectors(data.vectors, { limit: data.words });
  const names = data.tagged ? namesOf(await openCorpus(data.names)) : await openNames(data.names);
  const corpus = (await Promise.all(data.corpora.map(openCorpus))).flat();
  return dictionaryExamples(vectors, names).map((listed) => ({
    listed,
    unlisted: corpusExamples(vectors, corpus, listed.type, { without: names }),
  }));
});

/** Fits one type on nine tenths of a dictionary, and judges it both ways. */
export const sphereExperiment: Experiment<SphereSettings, SphereResult> = {
  name: "sphereExperiment",
  module: __filename,
  sources: ({ vectors, names, corpora }) => [vectors, ...textFiles(names), ...corpora],
  async run({ vectors, words, names, tagged, corpora, means, method, type, split, seed, rank }) {
    const tasks = await openExamples({ vectors, words, names, tagged, corpora });
    const task = tasks.find(({ listed }) => listed.type === type);
    if (!task) throw new InputError(`${names} has no names of type ${quote(type)}`);
    const all = means ? withMeansAsWords(task.listed) : task.listed;
    const { train, test } = splitExamples(all, { split, seed });
    const scores =
      method === "logistic" || method === "svm"
        ? baselineScores(train, method, seed + split)
        : sphereScores(fitSphere(train, { method, rank, seed: seed + split }), train.vectors);
    return { dictionary: judge(scores, test), corpus: judge(scores, task.unlisted) };
  },
  check: {
    tolerances: { dictionary: 0.01, corpus: 0.01 },
    kind: ({ method, means, tagged }) =>
      [method, means && "means counted", tagged && "a corpus's names"].filter(Boolean).join(", "),
    cost: ({ words, method, dictionary }) =>
      words / 100_000 + (method === "svm" ? dictionary.gold / 20 : 0),
  },
};
