import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as tf from "@tensorflow/tfjs";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import {
  type Epoch,
  fitSpheres,
  margin,
  openTagger,
  saveTagger,
  scoreSpans,
  type TrainOptions,
  trainTagger,
} from "../../../tools/index.js";
import { taggerModel } from "../../../tools/tfjs.js";
import { close, folder } from "../../support.js";
import { names, toyCorpus, vectors } from "./toy.js";

const train = toyCorpus(200, 1);
const dev = toyCorpus(40, 2);
const held = toyCorpus(60, 3);
async function run(options: Partial<TrainOptions> = {}) {
  const history: Epoch[] = [];
  const tagger = await trainTagger(train, dev, {
    vectors,
    units: 16,
    epochs: 3,
    threads: 1,
    onEpoch: (epoch) => history.push(epoch),
    ...options,
  });
  return { tagger, history, losses: history.map(({ loss }) => loss) };
}

test("it learns, keeps its best epoch, and is the same once saved", async () => {
  const { tagger, history } = await run({ epochs: 12, spheres: fitSpheres(vectors, names) });
  assert.ok(scoreSpans(held, await tagger.tag(held)).f1 > 95);
  assert.equal(
    scoreSpans(dev, await tagger.tag(dev)).f1,
    Math.max(...history.map((epoch) => epoch.dev)),
  );
  await saveTagger(join(folder, "saved"), tagger);
  assert.deepEqual(
    await (await openTagger(join(folder, "saved"))).tag(held),
    await tagger.tag(held),
  );
});

test("threads and tfjs take the steps that one thread takes, and no tensor leaks", async () => {
  const { losses, tagger } = await run();
  close((await run({ threads: 2 })).losses, losses, 0.01);
  const { variables, batch } = await taggerModel(tagger);
  const { loss } = await batch(dev.slice(0, 4));
  const before = tf.memory().numTensors;
  close((await run({ engine: "tfjs" })).losses, losses, 0.01);
  const optimiser = tf.train.sgd(0.01);
  const costs = [1, 2].map(() =>
    tf.tidy(() => optimiser.minimize(loss, true)?.dataSync()[0] ?? NaN),
  );
  assert.ok(costs[1] < costs[0]);
  optimiser.dispose();
  assert.equal(tf.memory().numTensors, before);
  tf.dispose(variables);
});

test("a run that was stopped goes on to the same weights", async () => {
  const checkpoint = join(folder, "checkpoint");
  const stop = ({ epoch }: Epoch) => assert.notEqual(epoch, 2);
  await assert.rejects(run({ checkpoint, onEpoch: stop }));
  const resumed = await run({ checkpoint });
  const whole = await run();
  assert.deepEqual(resumed.losses, whole.losses.slice(2));
  assert.deepEqual(
    asBiLstm(resumed.tagger).network.parameters.weights,
    asBiLstm(whole.tagger).network.parameters.weights,
  );
});

test("the interval is Student's", () => {
  close(margin([1, 2, 3, 4, 5]), 2.7764 * Math.sqrt(0.5), 1e-3);
  close(margin([0, 2]), 12.706, 1e-3);
});
