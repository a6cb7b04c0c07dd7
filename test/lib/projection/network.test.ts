import assert from "node:assert/strict";
import { test } from "node:test";
import * as tf from "@tensorflow/tfjs";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { Network } from "../../../lib/projection/network.js";
import {
  Random,
  range,
  scoreWordTypes,
  trainPaperNetwork,
  wordTypes,
} from "../../../tools/index.js";
import { close } from "../../support.js";
import { parallelText } from "./texts.js";

test("the sparse network takes the steps of a dense one in tfjs", async () => {
  tf.enableProdMode();
  const random = new Random(1);
  const network = new Network(new Workspace(), [60, 10, 7, 5]);
  network.reset(random);
  const layers = () =>
    network.layers.flatMap(({ values, inputs, units, rows, columns }) => {
      const row = (i: number) => range(units).map((j) => values[i * columns + j]);
      return [range(inputs).map(row), [row(rows - 1)]];
    });
  const dense = layers().map((matrix) => tf.variable(tf.tensor2d(matrix)));
  const squares = dense.map((matrix) => tf.variable(tf.zerosLike(matrix)));
  for (const size of [32, 32, 5, 32, 17, 32]) {
    const batch = range(size).map(() => ({
      entries: random.sample(range(60), 2),
      value: 1 + random.below(5),
      label: random.below(5),
    }));
    const x = tf.tensor2d(
      batch.map(({ entries, value }) => range(60).map((i) => (entries.includes(i) ? value : 0))),
    );
    const layer = (input: tf.Tensor, l: number) =>
      tf.add(tf.matMul(input, dense[2 * l]), dense[2 * l + 1]);
    const labels = tf.oneHot(
      batch.map(({ label }) => label),
      5,
    );
    const { value, grads } = tf.variableGrads(
      () =>
        tf.losses.softmaxCrossEntropy(
          labels,
          layer(tf.sigmoid(layer(tf.sigmoid(layer(x, 0)), 1)), 2),
        ),
      dense,
    );
    close(network.evaluate(batch).loss, await value.array());
    dense.forEach((matrix, i) => {
      const gradient = grads[matrix.name];
      squares[i].assign(squares[i].mul(0.9).add(gradient.square().mul(0.1)));
      matrix.assign(matrix.sub(gradient.mul(1e-3).div(squares[i].sqrt().add(1e-7))));
    });
    network.train(batch);
    close(
      layers().flat(2),
      dense.flatMap((matrix) => [...matrix.dataSync()]),
      2e-5,
    );
  }
});

test("word types drop punctuation, keep case and take their first tag", () => {
  const corpus = [
    { tokens: ["May", ",", "may"], spans: [{ start: 0, end: 1, type: "PER" }] },
    { tokens: ["May", "May"], spans: [] },
  ];
  assert.deepEqual(wordTypes(corpus), [
    { word: "May", count: 3, sentences: [0, 1], type: "PER" },
    { word: "may", count: 1, sentences: [0], type: "O" },
  ]);
});

test("the protocol repeats under a seed, and learns names that always occur together", () => {
  const [source, target] = parallelText(60);
  const run = () => trainPaperNetwork(source, target, { layers: [64, 32], folds: 5, epochs: 60 });
  const folds = run();
  assert.deepEqual(run(), folds);
  assert.ok(scoreWordTypes(target, folds[4].tagged).f1 > 80);
});
