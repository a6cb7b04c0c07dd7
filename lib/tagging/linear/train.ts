// Training on partial labels, after Tsuboi et al.: the likelihood sums over all the tags that a
// label allows, so a word in doubt teaches nothing false.
import { pause } from "../../host.js";
import { Random } from "../../numeric/random.js";
import { LinearCrf, type LinearShape, type Observation } from "./model.js";
import type { SparseRows } from "./templates.js";

export interface Example extends Observation {
  /** A row for each word, with 1 for each tag that it may have. */
  allowed: Uint8Array;
  /** How often it is shown in an epoch. */
  repeats: number;
}

const EPOCHS = 3;
/** Few sentences get more epochs, up to this many steps in all and at most this many epochs. */
const FEWEST_STEPS = 6000;
const MOST_EPOCHS = 20;
/** The binary features learn more slowly beside an encoder, or they would leave it nothing to learn. */
const RATES = { alone: 0.3, besideStates: 0.1, states: 0.4 };
/** The probabilities that all of a word's lexical features are hidden, and else that each is. */
const WORD_DROPOUT = 0.4;
const FEATURE_DROPOUT = 0.3;
const IMPOSSIBLE = -1e4;
/** A word whose gradient has a smaller squared length moves no feature. */
const NEGLIGIBLE = 1e-5;

/** The gradients of the log-likelihood of a partial label, in the model's workspace. */
export function gradientOf(
  model: LinearCrf,
  scores: Float32Array,
  allowed: Uint8Array,
): { logLikelihood: number; ofScores: Float32Array; ofTransitions: Float32Array } {
  const { space, moves } = model;
  const ofScores = space.floats(scores);
  for (let at = 0; at < allowed.length; at++) if (!allowed[at]) ofScores[at] = IMPOSSIBLE;
  const ofTransitions = space.floats(moves.length);
  const pairs = space.floats(moves.length);
  const logLikelihood =
    model.forwardBackward(ofScores, ofTransitions) - model.forwardBackward(scores, pairs);
  space.axpy(ofScores, scores, -1);
  for (let at = 0; at < moves.length; at++)
    ofTransitions[at] = moves[at] > 0 ? (ofTransitions[at] - pairs[at]) * moves[at] : 0;
  return { logLikelihood, ofScores, ofTransitions };
}

/** Hides which name a word is, wholly or in part, so that shape and context must do. */
function withDropout({ ids, starts }: SparseRows, lexical: Uint8Array, random: Random): SparseRows {
  const shown = { ids: new Int32Array(ids.length), starts: new Int32Array(starts.length) };
  let size = 0;
  for (let i = 0; i + 1 < starts.length; i++) {
    const hidden = random.uniform() < WORD_DROPOUT;
    for (let at = starts[i]; at < starts[i + 1]; at++)
      if (!lexical[ids[at]] || (!hidden && random.uniform() >= FEATURE_DROPOUT))
        shown.ids[size++] = ids[at];
    shown.starts[i + 1] = size;
  }
  return { ids: shown.ids.subarray(0, size), starts: shown.starts };
}

export interface LinearTrainOptions {
  /** By feature: 1 if it tells which name a word is. */
  lexical: Uint8Array;
  seed: number;
  onProgress?: (share: number) => void;
}

/** AdaGrad for the binary features and the transitions, and plain SGD for the states. */
export async function trainLinearCrf(
  shape: LinearShape,
  examples: readonly Example[],
  { lexical, seed, onProgress }: LinearTrainOptions,
): Promise<LinearCrf> {
  const model = new LinearCrf(shape);
  const { space, columns: k, ofFeatures, transitions } = model;
  const random = new Random(seed);
  const featureSquares = new Float32Array(shape.features).fill(1);
  const transitionSquares = new Float32Array(transitions.length).fill(1);
  const rate = shape.stateSize > 0 ? RATES.besideStates : RATES.alone;

  function learn(example: Example, pace: number): void {
    const rows = withDropout(example, lexical, random);
    const inputs = example.states && model.inputsOf(example.states);
    const { ofScores, ofTransitions } = gradientOf(
      model,
      model.scoresOf(rows, inputs),
      example.allowed,
    );
    const words = ofScores.length / k;
    for (let i = 0; i < words; i++) {
      const gradient = ofScores.byteOffset + 4 * k * i;
      const square = space.kernels.dot(gradient, gradient, k);
      if (square < NEGLIGIBLE) continue;
      for (let at = rows.starts[i]; at < rows.starts[i + 1]; at++) {
        const id = rows.ids[at];
        const step = (pace * rate) / Math.sqrt((featureSquares[id] += square));
        space.kernels.axpy(ofFeatures.byteOffset + 4 * k * id, gradient, step, k);
      }
    }
    if (inputs) {
      space.kernels.scale(ofScores.byteOffset, pace * RATES.states, ofScores.length);
      space.addTransposedProduct(model.ofStates, inputs, ofScores, shape.stateSize, k, words);
    }
    for (let at = 0; at < transitions.length; at++) {
      const slope = ofTransitions[at];
      transitions[at] += (pace * rate * slope) / Math.sqrt((transitionSquares[at] += slope ** 2));
    }
    model.updateMoves();
  }

  const epoch = examples.flatMap((example) => new Array<Example>(example.repeats).fill(example));
  const epochs = Math.max(EPOCHS, Math.min(MOST_EPOCHS, Math.ceil(FEWEST_STEPS / epoch.length)));
  const total = epochs * epoch.length;
  for (let step = 0; step < total;) {
    for (const example of random.sample(epoch)) {
      space.scope(() => learn(example, 1 - step / total));
      if (step++ % 2000 > 0) continue;
      onProgress?.(step / total);
      await pause();
    }
  }
  return model;
}
