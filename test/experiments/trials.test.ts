// Each experiment, on made-up data whose right answer is known.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bioText } from "../../lib/text/tags.js";
import {
  alignmentExperiment,
  ambiguityExperiment,
  candidateExperiment,
  type Corpus,
  dimensionExperiment,
  ganExperiment,
  ganSearchExperiment,
  mappingExperiment,
  networkExperiment,
  pairedGains,
  Random,
  range,
  rotatedCopy,
  sphereExperiment,
  taggingExperiment,
  type TaggingResult,
  type TaggingSettings,
  transferExperiment,
  type Trial,
  WordVectors,
} from "../../tools/index.js";
import { names, toyCorpus, vectors } from "../lib/tagging/toy.js";
import { file, namesText, vectorsText } from "../support.js";

const corpusFile = (name: string, corpus: Corpus) => file(name, corpus.map(bioText).join(""));
const source = {
  vectors: file("toy.vec", vectorsText(vectors)),
  names: file("toy.tsv", namesText(names)),
};
const task = {
  name: "toy",
  train: corpusFile("train.conll", toyCorpus(300, 1)),
  dev: corpusFile("dev.conll", toyCorpus(40, 2)),
  test: corpusFile("test.conll", toyCorpus(150, 3)),
  ...source,
};
const translate = (word: string) => `${word}x`;
const turned = new WordVectors(vectors.words.map(translate), 12, rotatedCopy(vectors, 0.02).matrix);
const turnedFile = file("turned.vec", vectorsText(turned));
const translated = corpusFile(
  "translated.conll",
  toyCorpus(300, 1).map(({ tokens, spans }) => ({ tokens: tokens.map(translate), spans })),
);

test("a sphere trial holds out a tenth of the list, and finds the names that it lacks", async () => {
  const settings = {
    ...source,
    words: 1000,
    corpora: [task.train],
    type: "PER",
    split: 0,
    seed: 1,
  };
  const { dictionary, corpus } = await sphereExperiment.run({ ...settings, method: "unit" });
  assert.equal(dictionary.gold, 6);
  assert.equal(corpus.gold, 20);
  assert.ok(corpus.rPrecision >= 0.9);

  const longer = file(
    "longer.tsv",
    namesText(names) +
      range(40)
        .map((i) => `person${i} person${i + 1}\tPER\n`)
        .join(""),
  );
  const counted = await sphereExperiment.run({
    ...settings,
    names: longer,
    method: "paper",
    means: true,
  });
  assert.equal(counted.dictionary.gold, 10);

  const tagged = await sphereExperiment.run({
    ...settings,
    names: task.train,
    tagged: true,
    type: "LOC",
    method: "unit",
  });
  assert.ok(tagged.dictionary.f1 > 0.9);
  assert.equal(tagged.corpus.gold, 0);
});

test("a mapping trial carries spheres to a turned copy, and not by wrong pairs", async () => {
  const pairsTo = (name: string, shift: number) =>
    file(
      name,
      range(160)
        .filter((row) => row % 80 < 20)
        .map(
          (row) =>
            `${vectors.words[row]}\t${turned.words[row + shift]}\t${row < 80 ? "PER" : "LOC"}\n`,
        )
        // Without a plain word, "person0" and the like would be a column of ids.
        .concat("and\tund\n")
        .join(""),
    );
  const target = { vectors: turnedFile, corpora: [translated] };
  const settings = {
    source,
    target,
    spheres: "paper",
    method: "paper",
    size: 20,
    seed: 1,
  } as const;
  const right = await mappingExperiment.run({ ...settings, pairs: pairsTo("right.tsv", 0) });
  const wrong = await mappingExperiment.run({ ...settings, pairs: pairsTo("wrong.tsv", 400) });
  assert.ok(Math.min(right.f1.PER, right.f1.LOC) > 0.7, JSON.stringify(right));
  assert.ok(Math.max(wrong.f1.PER, wrong.f1.LOC) < 0.3, JSON.stringify(wrong));
  assert.ok((right.volume?.PER ?? 0) > (wrong.volume?.PER ?? 1));
});

test("a candidate trial counts the right words among the hundred nearest, without the seeds", async () => {
  const pairs = range(24).map((row) => `${vectors.words[row]}\t${turned.words[row]}\tPER\n`);
  const { precision } = await candidateExperiment.run({
    source,
    target: { vectors: turnedFile, corpora: [translated] },
    pairs: file("people-pairs.tsv", `${pairs.join("")}and\tund\n`),
    types: ["PER"],
    spheres: "paper",
    method: "paper",
    seed: 1,
  });
  // There are 80 people, and 24 of them are seeds.
  assert.deepEqual(precision, { PER: 0.56 });
});

test("an ambiguity trial ranks a place that is also listed as a person below all people", async () => {
  const both = file("both.tsv", `${namesText(names)}place80\tPER\n`);
  const { standings } = await ambiguityExperiment.run({ ...source, names: both, type: "PER" });
  assert.deepEqual(standings, [0.01]);
});

test("an alignment trial scores translations against the known ones", async () => {
  const target = { words: 500, dimensions: 16, noise: 0 };
  const run = (start: "axes" | "random", steps: number) =>
    alignmentExperiment.run({
      source: "english",
      target,
      method: "sinkhorn",
      start,
      steps,
      seed: 1,
    });
  assert.ok((await run("axes", 10)).accuracy > 0.98);
  assert.ok((await run("random", 1)).accuracy < 0.1);
});

function ganSettings() {
  const side = (name: string, path: string, words: readonly string[]) => ({
    vectors: path,
    frequencies: file(name, words.map((word) => `${word} 1\n`).join("")),
  });
  return {
    source: side("source.freq", source.vectors, vectors.words),
    target: side("target.freq", turnedFile, turned.words),
    lexicon: file(
      "lexicon.tsv",
      vectors.words
        .slice(200, 400)
        .map((word) => `${translate(word)}\t${word}\n`)
        .join(""),
    ),
    steps: 12,
    seed: 1,
  };
}

test("a GAN search owes nothing to the lexicon, which only judges it", async () => {
  const settings = ganSettings();
  const lexicon = file("wrong.tsv", `${turned.words[0]}\t${vectors.words[1]}\n`);
  const judged = await ganSearchExperiment.run(settings);
  const misjudged = await ganSearchExperiment.run({ ...settings, lexicon });
  assert.deepEqual(judged.judgedAt, [10, 12]);
  assert.ok(judged.distance > 0);
  assert.deepEqual([misjudged.estimate, misjudged.distance], [judged.estimate, judged.distance]);
});

test("a GAN trial is right from the lexicon's rotation, and lost from a random one", async () => {
  const settings = ganSettings();
  const guided = await ganExperiment.run({ ...settings, start: "lexicon" });
  const lost = await ganExperiment.run({ ...settings, start: "random" });
  assert.deepEqual(guided.judgedAt, [0, 10, 12]);
  assert.equal(guided.accuracy[0], 1);
  assert.ok(lost.accuracy[0] < 0.05 && lost.estimate[2] > guided.estimate[2]);
  await assert.rejects(
    async () =>
      ganExperiment.run({
        ...settings,
        start: "random",
        source: { ...settings.source, frequencies: source.names },
      }),
    /toy.tsv:1: a line needs a word and then its frequency/,
  );
});

test("a dimension trial finds names that only their contexts set apart", async () => {
  const random = new Random(1);
  const word = (stem: string, among: number) =>
    `${stem}${String.fromCharCode(97 + random.below(among), 97 + random.below(5))}`;
  const lines = range(6000).map((i) =>
    i % 2
      ? `${word("mr", 1)} ${word("person", 6)} ${word("said", 1)}`
      : range(3)
          .map(() => word("thing", 20))
          .join(" "),
  );
  const listed = new Set(lines.flatMap((line) => line.match(/person\w+/g) ?? []));
  const { paper, metric, coverage } = await dimensionExperiment.run({
    text: file("text.txt", lines.join("\n")),
    names: file(
      "people.tsv",
      namesText(new Map([["PER", [...listed, ...range(10).map((i) => `absent${"x".repeat(i)}`)]]])),
    ),
    dimensions: 8,
    epochs: 30,
    splits: 3,
    seed: 1,
  });
  assert.equal(paper.PER.length, 3);
  assert.deepEqual(coverage, { PER: 30 / 40 });
  assert.ok(Math.min(...paper.PER, ...metric.PER) > 0.7, JSON.stringify([paper, metric]));
});

test("a network trial scores against the target's own tags", async () => {
  const settings = {
    source: task.train,
    layers: [60, 40] as [number, number],
    folds: 3,
    epochs: 15,
    reset: false,
    scale: 30,
    seed: 1,
  };
  const same = await networkExperiment.run({ ...settings, target: translated });
  const other = await networkExperiment.run({
    ...settings,
    target: corpusFile("other.conll", toyCorpus(300, 9)),
  });
  assert.equal(same.byFold.length, 3);
  assert.ok(same.byWord.f1 > other.byWord.f1 + 20, JSON.stringify([same, other]));
});

test("a tagging trial gains from true spheres, and from no control that lacks them", async () => {
  const base = { task, features: ["shape" as const], sentences: 80, epochs: 12, seed: 1 };
  const plan: TaggingSettings[] = [
    { ...base, variant: "none", spheres: "none" },
    { ...base, variant: "feature", spheres: "unit", form: "z" },
    { ...base, variant: "shuffled", spheres: "unit", form: "z", shuffled: true },
    { ...base, variant: "swaps", spheres: "unit", swap: "spheres" },
  ];
  const trials: Trial<TaggingSettings, TaggingResult>[] = [];
  for (const settings of plan)
    trials.push({ ...settings, ...(await taggingExperiment.run(settings)) });
  const [feature, shuffled, swaps] = plan
    .slice(1)
    .flatMap(({ variant }) => pairedGains(trials, variant));
  assert.equal(feature, trials[1].f1 - trials[0].f1);
  assert.deepEqual(pairedGains([trials[0], { ...trials[1], seed: 2 }], "feature"), []);
  assert.ok(feature > 40 && Math.max(shuffled, swaps) < 20, String([feature, shuffled, swaps]));
  assert.deepEqual(
    [trials[0].trained, trials[0].losses?.length, trials[0].curve?.length],
    [80, 12, 12],
  );
});

test("a transfer trial passes tags from a tagger to a translation, and on to a new tagger", async () => {
  const texts = [{ name: "toy", source: task.train, target: translated }];
  const { scores } = await transferExperiment.run({
    task,
    texts,
    epochs: 4,
    targetEpochs: 4,
    quarter: 3,
    seed: 1,
  });
  const [{ source: first, projected, tagger, supervised, capitals }] = scores;
  assert.ok(Math.min(first, projected, tagger, supervised) > 75, JSON.stringify(scores));
  assert.equal(capitals, 0);
});
