import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sharesSpace } from "../../../lib/spheres/sphere-set.js";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import {
  alignSpaces,
  embed,
  fitSpheres,
  mapSpheres,
  namesInText,
  openSentences,
  range,
  rotatedCopy,
  saveTagger,
  saveVectors,
  trainFromNames,
  type TrainOptions,
  trainTagger,
  WordVectors,
} from "../../../tools/index.js";
import { withFolderLock } from "../../../tools/io/files/lock.js";
import { saveModel } from "../../../tools/models/pretraining/model-file.js";
import { pretrain, trainLanguageModel } from "../../../tools/models/pretraining/pretrain.js";
import { openCheckpoint } from "../../../tools/models/taggers/checkpoint.js";
import { names, toyCorpus, vectors } from "../../lib/tagging/toy.js";
import { file, folder, forSeeds, refuses } from "../../support.js";

const corpus = toyCorpus(40, 1);
const sentences = toyCorpus(400, 2).map(({ tokens }) => tokens);
const prose = sentences.map((tokens) => `${tokens.join(" ")}\n`).join("");
const warnings: string[] = [];
process.removeAllListeners("warning").on("warning", ({ message }) => warnings.push(message));

function flipBit(path: string, choose: (bits: number) => number): void {
  const bytes = readFileSync(path);
  const bit = choose(8 * bytes.length);
  bytes[bit >> 3] ^= 1 << (bit % 8);
  writeFileSync(path, bytes);
}

test("a checkpoint with any one bit flipped is passed over, with a warning", async () => {
  const path = join(folder, "flipped");
  await (await openCheckpoint(path, "inputs", [Float32Array.of(1, 2, 3)])).save(7);
  const sound = readFileSync(path);
  assert.equal((await openCheckpoint(path, "inputs", [new Float32Array(3)])).steps, 7);
  await forSeeds(40, async (random) => {
    writeFileSync(path, sound);
    flipBit(path, (bits) => random.below(bits));
    const weights = new Float32Array(3);
    assert.equal((await openCheckpoint(path, "inputs", [weights])).steps, 0);
    assert.deepEqual(weights, new Float32Array(3));
  });
  assert.match(warnings[0], /flipped is damaged/);
});

test("weights that turn to NaN stop the training, and NaN is never written", async () => {
  const checkpoint = join(folder, "diverged");
  const spheres = fitSpheres(vectors, names, { method: "paper" });
  spheres.spheres[0].centre.fill(1e39);
  await assert.rejects(
    trainTagger(corpus, corpus, { vectors, spheres, form: "raw", epochs: 1, checkpoint }),
    /training has failed.*NaN/,
  );
  const weights = Float32Array.of(1, NaN);
  const shape = { kind: "ls" as const, types: ["a"], words: ["b"], dimensions: 1 };
  await assert.rejects(saveModel(checkpoint, { shape, weights, history: [] }), /NaN/);
  await assert.rejects(saveVectors(checkpoint, new WordVectors(["a"], 2, weights)), /NaN/);
  assert.ok(!existsSync(checkpoint));
});

const stop = (progress: string) => assert.doesNotMatch(progress, /batch 4 /);

test("pretraining starts afresh on a text in which two words changed places", async () => {
  const options = { units: 4, checkpoint: join(folder, "changed") };
  await assert.rejects(trainLanguageModel("flair", sentences, { ...options, onProgress: stop }));
  const changed = sentences.with(5, sentences[5].toReversed());
  assert.deepEqual(
    await trainLanguageModel("flair", changed, options),
    await trainLanguageModel("flair", changed, { units: 4 }),
  );
});

test("pretraining resumes from a checkpoint in the folder of its texts", async () => {
  const texts = join(folder, "texts");
  mkdirSync(texts);
  file("texts/a.txt", prose);
  const whole = await pretrain("flair", [texts], { units: 4 });
  const options = { units: 4, checkpoint: join(texts, "model.checkpoint") };
  await assert.rejects(pretrain("flair", [texts], { ...options, onProgress: stop }));
  const onProgress = (progress: string) => assert.doesNotMatch(progress, /batch 1 /);
  assert.deepEqual(await pretrain("flair", [texts], { ...options, onProgress }), whole);
});

test("spheres are refused with vectors that lack their anchor word", async () => {
  const spheres = fitSpheres(vectors, names, { method: "paper" });
  const words = vectors.words.map((word) => `${word}x`);
  const foreign = new WordVectors(words, vectors.dimensions, vectors.matrix.toReversed());
  assert.ok(sharesSpace(spheres, vectors.head(10)));
  await assert.rejects(trainTagger(corpus, corpus, { vectors: foreign, spheres }), /other vectors/);
  assert.throws(() => namesInText(sentences, foreign, spheres), /other vectors/);
});

test("the library refuses what the commands refuse, and values past the limits", async () => {
  const refusal = (message: RegExp) => ({ name: "InputError", message });
  const bad: [object, RegExp][] = [
    [{ engine: "gpu" }, /no engine "gpu"/],
    [{ form: "cube" }, /no form "cube"/],
    [{ threads: 1.5 }, /threads must be a whole number/],
    [{ threads: 1e6 }, /threads is 1000000, past the limit of 1,024/],
    [{ units: 4097 }, /past the limit of 4,096/],
    [{ epochs: 1e30 }, /past the limit/],
    [{ epochs: NaN }, /whole number/],
    [{ seed: -1 }, /seed must be/],
  ];
  for (const [more, message] of bad) {
    const options: TrainOptions = { vectors, ...more };
    await assert.rejects(trainTagger(corpus, corpus, options), refusal(message));
    await assert.rejects(trainFromNames(sentences, names, options), refusal(message));
  }
  const outside = [{ tokens: ["a"], spans: [{ start: 0, end: 2, type: "PER" }] }];
  await assert.rejects(trainTagger(outside, corpus, { vectors }), refusal(/sentence 1: the span/));
  await assert.rejects(embed([], {}), refusal(/no text/));
  await assert.rejects(embed(["absent"], { seed: 0.5 }), refusal(/seed/));
  await assert.rejects(alignSpaces(vectors, vectors, { batch: 0 }), refusal(/batch/));
  assert.throws(() => fitSpheres(vectors, names, { method: "paper", seed: -1 }), refusal(/seed/));
  await assert.rejects(alignSpaces(vectors, vectors, { batch: 1e12 }), refusal(/batch.*limit/));
  await assert.rejects(alignSpaces(vectors, vectors, { hidden: [1e12] }), refusal(/limit/));
  await assert.rejects(openSentences([]), refusal(/no text was given/));
  assert.throws(() => fitSpheres(vectors, names, { seed: 2 ** 53 - 1 }), refusal(/seed.*limit/));
  assert.throws(() => rotatedCopy(vectors, NaN), refusal(/noise/));
  assert.throws(() => vectors.head(-1), refusal(/number of words/));
  const spheres = fitSpheres(vectors, names, { method: "paper" });
  await assert.rejects(mapSpheres(spheres, vectors, vectors, { seed: NaN }), refusal(/seed/));
});

test("huge values of options get a message", () => {
  const text = file("text.txt", prose);
  for (const digits of range(2).map((i) => "9".repeat(10 + 390 * i))) {
    refuses(["pretrain", "flair", text, "--out", "m", "--epochs", digits], /limit|at most/);
    refuses(["embed", text, "--out", "v", "--window", digits], /limit|at most/);
  }
  refuses(
    ["fit", "--vectors", "v", "--names", "n", "--out", "s", "--splits", "9999999999"],
    /at most/,
  );
});

test("a tagger is saved neither with NaN, nor into the folder of another run", async () => {
  const place = join(folder, "tagger");
  const tagger = await trainTagger(corpus, corpus, { vectors, units: 4, epochs: 1, threads: 1 });
  asBiLstm(tagger).network.parameters.weights[3] = NaN;
  await assert.rejects(saveTagger(place, tagger), /not saved.*NaN/);
  assert.ok(!existsSync(place));
  await withFolderLock(place, () =>
    refuses(["train", "--train", "absent", "--out", place], /another run is writing/),
  );
});
