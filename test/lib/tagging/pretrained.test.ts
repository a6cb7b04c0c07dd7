import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { deviation, mean } from "../../../lib/numeric/statistics.js";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import { languageModelOf } from "../../../lib/tagging/pretrained/features.js";
import { perplexityOf } from "../../../lib/tagging/pretrained/language-model.js";
import { openPretrained, Random, range } from "../../../tools/index.js";
import { openCorpus } from "../../../tools/io/datasets/open.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { openModel, saveModel } from "../../../tools/models/pretraining/model-file.js";
import { trainLanguageModel } from "../../../tools/models/pretraining/pretrain.js";
import { trainTypeVectors } from "../../../tools/models/pretraining/type-vectors.js";
import { openTagger } from "../../../tools/models/taggers/open.js";
import { saveTagger } from "../../../tools/models/taggers/store.js";
import { trainTagger } from "../../../tools/models/taggers/train.js";
import { close, folder } from "../../support.js";

const sentences = [
  ["the", "cat", "sat"],
  ["a", "ß"],
];

function untrained(kind: "flair" | "elmo") {
  const alphabet = Array.from("acehst ");
  const model = languageModelOf({ kind, alphabet, words: ["the", "a"], units: 8 });
  model.parameters.randomise(new Random(1));
  return model;
}

for (const kind of ["flair", "elmo"] as const) {
  test(`${kind}'s gradients are those of finite differences`, () => {
    const model = untrained(kind);
    model.loss(sentences, new Random(1));
    for (const { values, gradient } of Object.values(model.parameters.named)) {
      const at = gradient.map(Math.abs).indexOf(Math.max(...gradient.map(Math.abs)));
      const middle = values[at];
      const [above, below] = [0.003, -0.003, 0].map((step) => {
        values[at] = middle + step;
        return model.loss(sentences).loss;
      });
      assert.notEqual(gradient[at], 0);
      close(gradient[at], (above - below) / 0.006, 0.01);
    }
  });

  test(`${kind}'s forward half sees only the left, and no sentence sees another`, () => {
    const model = untrained(kind);
    const [own, other] = ["sat", "hat"].map((last) => model.states([["the", "cat", last]]));
    const [forward, backward] = [16, 8].map((back) =>
      [own, other].map((rows) => rows.slice(2 * model.size - back, 2 * model.size - back + 8)),
    );
    assert.deepEqual(forward[0], forward[1]);
    assert.notDeepEqual(backward[0], backward[1]);
    close(model.states(sentences).subarray(0, own.length), own, 1e-6);
  });

  test(`${kind} learns a text of known entropy, and resumes to the same weights`, async () => {
    const random = new Random(1);
    const text = range(6000).map(() =>
      range(6).map((i) => "abcdefghijkl"[2 * i + random.below(2)]),
    );
    const { history } = await trainLanguageModel(kind, text, { units: 16, epochs: 10 });
    // A sentence is six fair choices, spread over 7 predictions of words or 14 of characters.
    const least = 2 ** (6 / (kind === "elmo" ? 7 : 14));
    const reached = history.at(-1)?.perplexity ?? 0;
    assert.ok(reached > 0.99 * least && reached < 1.1 * least, `${reached} against ${least}`);
    const short = text.slice(0, 1500);
    const { weights } = await trainLanguageModel(kind, short, { units: 4 });
    const options = { units: 4, checkpoint: join(folder, kind) };
    const stop = (progress: string) => assert.doesNotMatch(progress, /batch 6 /);
    await assert.rejects(trainLanguageModel(kind, short, { ...options, onProgress: stop }));
    assert.deepEqual((await trainLanguageModel(kind, short, options)).weights, weights);
  });

  test(`the shipped ${kind} prefers English to the same words shuffled`, async () => {
    const { shape, weights } = await openModel(kind);
    const model = languageModelOf(shape);
    model.parameters.weights.set(weights);
    const tokens = "The city is one of the largest in the country .".split(" ");
    const [plain, shuffled] = [tokens, new Random(1).sample(tokens)].map((own) =>
      perplexityOf(model, [own]),
    );
    assert.ok(1.5 * plain < shuffled, `${plain} against ${shuffled}`);
  });
}

test("LS puts an unlisted name near the type whose contexts it shares", async () => {
  const random = new Random(1);
  const frames = [
    "boats sail down the X to sea",
    "choirs sing what X wrote once",
    "we X a lot here",
  ];
  const text = range(6000).map((i) =>
    frames[i % 3]
      .replace("X", `${["River", "Composer", "verb"][i % 3]}${random.below(20)}`)
      .split(" "),
  );
  const names = new Map(
    ["River", "Composer"].map((type) => [type, range(10).map((i) => `${type}${i}`)]),
  );
  await saveModel(join(folder, "ls.gz"), await trainTypeVectors(text, names));
  const ls = await openPretrained(`ls=${join(folder, "ls.gz")}`);
  const [river, composer] = await ls.of(["River15", "Composer15"]);
  assert.ok(river[0] > river[1] && composer[1] > composer[0]);
  await assert.rejects(openPretrained(`elmo=${join(folder, "ls.gz")}`), /for ls, not for elmo/);
});

test("a tagger gets Flair's states centred and small, and keeps that when it is saved", async () => {
  const corpus = await openCorpus(packagePath("data", "samples", "english.conll"));
  const trained = await trainTagger(corpus, corpus, { features: ["flair"], epochs: 1 });
  await saveTagger(join(folder, "standardised"), trained);
  const { features, width } = await asBiLstm(await openTagger(join(folder, "standardised"))).encode(
    corpus,
  );
  const columns = range(width).map((column) =>
    Array.from(features.filter((_, at) => at % width === column)),
  );
  close(columns.map(mean), range(width).fill(0));
  close(mean(columns.map(deviation)), 0.14, 0.02);
});
