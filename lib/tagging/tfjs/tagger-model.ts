import type * as tfjs from "@tensorflow/tfjs";
import { InputError } from "../../errors.js";
import { range } from "../../numeric/arrays.js";
import { block } from "../../numeric/layers/parameters.js";
import { scratch } from "../../numeric/workspace.js";
import type { Corpus } from "../../text/corpus.js";
import { type Batch, batchOf } from "../batch.js";
import { asBiLstm } from "../bilstm-tagger.js";
import type { Encoded } from "../encode.js";
import type { Mix } from "../mix.js";
import { type Architecture, drop, type Network } from "../network.js";
import type { Learner } from "../resources.js";
import type { SequenceTagger } from "../tagger.js";
import { crfOp, lstmOp, rowsOp, startedTfjs, startTfjs } from "./operations.js";

type Matrix = tfjs.Tensor2D;
type Weights = Record<string, Matrix>;

/** Replaces the layers in the first columns by their learned mix. */
function mixedOp(x: Matrix, weights: Matrix, { layers, size }: Mix): Matrix {
  const tf = startedTfjs();
  const w = tf.slice(weights, 0, [1, layers]);
  const gamma = tf.slice(weights, [0, layers], [1, 1]);
  const shares = tf.split(tf.mul(tf.softmax(w), tf.exp(gamma)), layers, 1);
  const parts = shares.map((share, l) => tf.mul(share, tf.slice(x, [0, l * size], [-1, size])));
  return tf.concat([tf.addN(parts) as Matrix, tf.slice(x, [0, layers * size])], 1);
}

function requireCrf({ architecture }: Network): void {
  if (architecture.ties) throw new InputError("AutoNER runs only on our own kernels, not in tfjs");
}

/** The whole BiLSTM-CRF in tfjs: each token's score for each tag. */
export function scoresOf(
  weights: Weights,
  architecture: Architecture,
  batch: Batch,
  lstm = lstmOp,
): Matrix {
  const tf = startedTfjs();
  const { seeds, spellings, rows } = batch;
  const both = (name: string, x: Matrix, lengths: number[]): Matrix[] =>
    ["forward", "backward"].map((way, i) =>
      lstm([x, weights[`${name}.${way}.input`], weights[`${name}.${way}.state`]], lengths, i > 0),
    );
  const dropped = (x: Matrix, layer: number): Matrix =>
    scratch((space) => {
      if (!seeds) return x;
      const mask = block(space, ...x.shape);
      mask.values.fill(1);
      drop(space, mask, seeds, layer);
      return tf.mul(x, tf.tensor2d(mask.values.slice(), x.shape));
    });
  const fixed = new Float32Array(batch.features.length * architecture.features);
  batch.features.forEach((row, i) => fixed.set(row, i * architecture.features));
  let x = tf.tensor2d(fixed, [batch.features.length, architecture.features]);
  if (architecture.mix) x = mixedOp(x, weights.mix, architecture.mix);
  if (architecture.characters > 0) {
    const letters = spellings.rows.map((row) => batch.letters[row]);
    const [forward, backward] = both(
      "spelling",
      rowsOp(weights.characters, letters),
      spellings.lengths,
    );
    let end = 0;
    const firsts = spellings.lengths.map((length) => (end += length) - length);
    const starts = batch.words.map((word) => firsts[word]);
    const ends = batch.words.map((word) => firsts[word] + spellings.lengths[word] - 1);
    x = tf.concat([rowsOp(forward, ends), rowsOp(backward, starts), x], 1);
  }
  const context = dropped(
    tf.concat(both("context", rows ? rowsOp(x, rows) : dropped(x, 1), batch.lengths), 1),
    2,
  );
  return tf.add(
    tf.matMul(context, tf.slice(weights.scores, 0, context.shape[1])),
    tf.slice(weights.scores, context.shape[1]),
  );
}

function lossOf(weights: Weights, architecture: Architecture, batch: Batch): tfjs.Scalar {
  const scores = scoresOf(weights, architecture, batch);
  return crfOp(scores, weights.transitions, batch.lengths, batch.tags, architecture.types);
}

export function tensorsOf({ parameters }: Network): Weights {
  return Object.fromEntries(
    Object.entries(parameters.named).map(([name, { values, rows, columns }]) => [
      name,
      startedTfjs().tensor2d(values.slice(), [rows, columns]),
    ]),
  );
}

/** Takes a network's gradients through tfjs. */
export async function tfjsLearner(network: Network, text: Encoded): Promise<Learner> {
  requireCrf(network);
  const tf = await startTfjs();
  const names = Object.keys(network.parameters.named);
  return {
    learn: (sentences, seed) =>
      tf.tidy(() => {
        const loss = (...tensors: tfjs.Tensor[]): tfjs.Scalar =>
          lossOf(
            Object.fromEntries(names.map((name, i) => [name, tensors[i] as Matrix])),
            network.architecture,
            batchOf(text, sentences, seed),
          );
        const { value, grads } = tf.valueAndGrads(loss)(Object.values(tensorsOf(network)));
        names.forEach((name, i) =>
          network.parameters.named[name].gradient.set(grads[i].dataSync()),
        );
        return value.dataSync()[0];
      }),
  };
}

/** A tagger as an ordinary tfjs model, which tfjs's optimisers can train. */
export interface TaggerModel {
  /** Copies of the tagger's weights. Dispose of them when done. */
  variables: Record<string, tfjs.Variable>;
  /** The tags, in the order of the scores' first columns and of the transitions. */
  tags: string[];
  /** Finds the features of some sentences, once. */
  batch: (sentences: Corpus) => Promise<{
    /** A row for each token. */
    scores: () => tfjs.Tensor2D;
    /** −log P of the sentences' own tags. */
    loss: () => tfjs.Scalar;
  }>;
}

export async function taggerModel(tagger: SequenceTagger): Promise<TaggerModel> {
  const biLstm = asBiLstm(tagger);
  const { network, types } = biLstm;
  requireCrf(network);
  const tf = await startTfjs();
  const variables = tf.tidy(() =>
    Object.fromEntries(
      Object.entries(tensorsOf(network)).map(([name, tensor]) => [name, tf.variable(tensor)]),
    ),
  );
  return {
    variables,
    tags: ["O", ...types.flatMap((type) => ["B", "I", "E", "S"].map((role) => `${role}-${type}`))],
    async batch(sentences) {
      const batch = batchOf(await biLstm.encode(sentences), range(sentences.length));
      return {
        scores: () => tf.tidy(() => scoresOf(variables, network.architecture, batch)),
        loss: () => tf.tidy(() => lossOf(variables, network.architecture, batch)),
      };
    },
  };
}
