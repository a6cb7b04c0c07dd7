import assert from "node:assert/strict";
import { before, test } from "node:test";
import * as tf from "@tensorflow/tfjs";
import { Optimiser } from "../../../lib/numeric/layers/optimiser.js";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { batchOf } from "../../../lib/tagging/batch.js";
import { decode, spansOfTags, stateCount, tagsOf } from "../../../lib/tagging/crf.js";
import { newTagger } from "../../../lib/tagging/design.js";
import { type FeatureName, Random, range } from "../../../tools/index.js";
import "../../../tools/io/host.js";
import { crfOp, lstmOp, startTfjs } from "../../../lib/tagging/tfjs/operations.js";
import { scoresOf, tensorsOf } from "../../../lib/tagging/tfjs/tagger-model.js";
import { resources } from "../../../tools/models/taggers/train.js";
import { close, forSeeds, normals } from "../../support.js";
import { pathScores, plainLstm, validPaths } from "./plain.js";
import { toyCorpus, vectors } from "./toy.js";

before(startTfjs);
const matrix = (random: Random, rows: number, columns: number) =>
  tf.tensor2d(normals(random, rows * columns), [rows, columns]);

/** Asserts that two functions have the same value and gradients. */
function agree(inputs: tf.Tensor2D[], ...both: ((...given: tf.Tensor2D[]) => tf.Tensor)[]) {
  const [ours, plain] = both.map((own) =>
    tf.valueAndGrads((...given) => own(...(given as tf.Tensor2D[])))(inputs),
  );
  close(ours.value.dataSync(), plain.value.dataSync(), 1e-3);
  ours.grads.forEach((gradient, i) => close(gradient.dataSync(), plain.grads[i].dataSync(), 1e-3));
}

test("the fused LSTM has the plain one's values and gradients", () =>
  forSeeds(8, (random) => {
    const lengths = range(1 + random.below(6)).map(() => 1 + random.below(5));
    const size = lengths.reduce((a, b) => a + b);
    const depth = 4 + 4 * random.below(3);
    const units = 4 + 4 * random.below(3);
    const reverse = random.below(2) > 0;
    const weights = matrix(random, size, units);
    agree(
      [
        matrix(random, size, depth),
        matrix(random, depth + 1, 4 * units),
        matrix(random, units, 4 * units),
      ],
      ...[lstmOp, plainLstm].map(
        (lstm) =>
          (...inputs: tf.Tensor2D[]) =>
            tf.mul(lstm(inputs, lengths, reverse), weights),
      ),
    );
  }));

test("the CRF's loss, gradients and best path are those of enumeration", () =>
  forSeeds(12, (random) => {
    const length = 1 + random.below(4);
    const types = 1 + random.below(2);
    const k = stateCount(types);
    const paths = validPaths(length, types);
    const inputs = [matrix(random, length, k), matrix(random, k, k)];
    const gold = random.below(paths.length);
    agree(
      inputs,
      (scores, moves) => crfOp(scores, moves, [length], paths[gold], types),
      (scores, moves) => {
        const all = pathScores(scores, moves, paths, types);
        return tf.sub(tf.log(tf.sum(tf.exp(all))), tf.sum(tf.slice(all, gold, 1)));
      },
    );
    const [values, moves] = inputs.map((own) => own.dataSync<"float32">());
    const best = tf.argMax(pathScores(inputs[0], inputs[1], paths, types)).dataSync()[0];
    assert.deepEqual(decode({ values, columns: k }, moves, [length], types), [paths[best]]);
    const spans = spansOfTags(paths[gold], ["A", "B"]);
    assert.deepEqual(tagsOf({ tokens: paths[gold].map(String), spans }, ["A", "B"]), paths[gold]);
  }));

test("the optimiser takes Adam's steps, on a gradient clipped to length 5", () => {
  const space = new Workspace();
  const random = new Random(1);
  const own = { weights: space.floats(normals(random, 16)), gradient: space.floats(16) };
  const ours = new Optimiser(space, own);
  const adam = tf.train.adam(0.01, 0.9, 0.999, 1e-8);
  const variable = tf.variable(tf.tensor1d(own.weights.slice()));
  for (const scale of [0.1, 10, 1, 3, 0.5]) {
    own.gradient.set(normals(random, 16));
    const factor = Math.min(scale, 5 / Math.hypot(...own.gradient));
    const tensor = tf.tensor1d(own.gradient.map((value) => value * factor));
    adam.applyGradients([{ name: variable.name, tensor }]);
    ours.step(0.01, scale, 10);
    close(own.weights, variable.dataSync(), 1e-5);
  }
});

const corpus = toyCorpus(6, 1);
async function untrained(features?: FeatureName[]) {
  const tagger = await newTagger(corpus, ["LOC", "PER"], {
    vectors,
    features,
    units: 8,
    resources,
  });
  tagger.network.parameters.randomise(new Random(1));
  return tagger;
}

test("the whole network, with dropout and ELMo's mix, has the plain tfjs model's gradients", async () => {
  const tagger = await untrained(["vectors", "characters", "shape", "elmo"]);
  tagger.network.parameters.named.mix.values.set([0.3, -0.2, 0.1, -0.4]);
  const { network } = tagger;
  const batch = batchOf(await tagger.encode(corpus), range(3), 7);
  const names = Object.keys(network.parameters.named);
  const { value, grads } = tf.valueAndGrads((...tensors) => {
    const weights = Object.fromEntries(names.map((name, i) => [name, tensors[i] as tf.Tensor2D]));
    return crfOp(
      scoresOf(weights, network.architecture, batch, plainLstm),
      weights.transitions,
      batch.lengths,
      batch.tags,
      2,
    );
  })(Object.values(tensorsOf(network)));
  close(network.learn(batch), value.dataSync(), 1e-3);
  names.forEach((name, i) =>
    close(network.parameters.named[name].gradient, grads[i].dataSync(), 1e-3),
  );
});

test("a sentence's loss and tags do not depend on what it is batched with", async () => {
  const tagger = await untrained();
  const text = await tagger.encode(corpus);
  const alone = range(6).map((s) => tagger.network.learn(batchOf(text, [s], 3)));
  close(
    tagger.network.learn(batchOf(text, range(6), 3)),
    alone.reduce((a, b) => a + b),
  );
  assert.deepEqual(
    await tagger.tag(corpus),
    (await Promise.all(corpus.map((sentence) => tagger.tag([sentence])))).flat(),
  );
});

test("a sentence at the limit gives no NaN, even with large weights", async () => {
  const tagger = await untrained();
  const { weights, gradient } = tagger.network.parameters;
  weights.set(weights.map((value) => 30 * value));
  const long = {
    tokens: range(10_000).map((i) => vectors.words[i % 1000]),
    spans: corpus[0].spans,
  };
  assert.ok(Number.isFinite(tagger.network.learn(batchOf(await tagger.encode([long]), [0], 1))));
  assert.ok(gradient.every(Number.isFinite));
  await assert.rejects(tagger.tag([{ tokens: [...long.tokens, "x"] }]), /limit of 10,000 tokens/);
});
