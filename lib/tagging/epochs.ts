import { count, requireFinite } from "../errors.js";
import { pause } from "../host.js";
import { range } from "../numeric/arrays.js";
import { Optimiser } from "../numeric/layers/optimiser.js";
import { Random } from "../numeric/random.js";
import type { Corpus } from "../text/corpus.js";
import { scoreSpans } from "../text/score.js";
import { BATCH_TOKENS, batchesByLength, batchOf, sentenceLength } from "./batch.js";
import type { BiLstmTagger } from "./bilstm-tagger.js";
import type { EncodeOptions } from "./encode.js";
import { type Learner, noResources, type TaggerResources } from "./resources.js";
import { tfjsLearner } from "./tfjs/tagger-model.js";

/** Adam's first rate of learning. It falls to a tenth by the last batch. */
const RATE = 0.005;
const DIVERGED = "training has failed, as it does on features with huge values: the weights";

/** What one pass over the training sentences gave. */
export interface Epoch {
  epoch: number;
  /** The mean of −log P(tags) over the sentences. */
  loss: number;
  /** Span F1 on the dev sentences; 0 if there are none. */
  dev: number;
  tokensPerSecond: number;
}

export interface EpochOptions {
  /** Default: 30, or from a dictionary 6. */
  epochs?: number;
  /** Default: one for each core, up to four. A page has one. */
  threads?: number;
  /** Our kernels, the default, or the same model in tfjs, on tfjs-node if that loads. */
  engine?: "simd" | "tfjs";
  /** A file for the state after each epoch. The same call goes on from it; delete it when done. */
  checkpoint?: string;
  seed?: number;
  onEpoch?: (epoch: Epoch) => void;
  onProgress?: (text: string) => void;
  /** @internal */
  resources?: TaggerResources;
}

/** What is trained on. Its last `made` sentences are made up, and an epoch takes `perEpoch` of them. */
interface TrainingExamples extends Pick<EncodeOptions, "tags"> {
  corpus: Corpus;
  made?: number;
  perEpoch?: number;
}

/** Leaves a tagger as it was after the epoch with the best F1 on `dev`, the last of equals. */
export async function runEpochs(
  tagger: BiLstmTagger,
  { corpus, tags, made = 0, perEpoch = 0 }: TrainingExamples,
  dev: Corpus,
  options: EpochOptions & { epochs: number },
): Promise<void> {
  const { epochs, engine = "simd", seed = 1, threads, onEpoch, onProgress } = options;
  const { network } = tagger;
  const { cachedRows, openCheckpoint, startWorkers } = options.resources ?? noResources;
  const text = await tagger.encode(corpus, { tags, cachedRows, onProgress });
  const real = corpus.length - made;
  const { weights } = network.parameters;
  network.parameters.randomise(new Random(seed));
  const held = await tagger.encode(dev, { cachedRows, onProgress });
  const size = Math.max(8, Math.min(32, Math.round(real / 100)));
  const optimiser = new Optimiser(network.space, network.parameters);
  const best = new Float32Array(weights.length);
  const inputs = [tagger.design, text, held, epochs, seed];
  const checkpoint =
    options.checkpoint === undefined
      ? undefined
      : await openCheckpoint<Epoch>(options.checkpoint, inputs, [weights, optimiser.state, best]);
  const { history = [], steps = 0 } = checkpoint ?? {};
  optimiser.steps = steps;
  if (history.length > 0) onProgress?.(`resuming after epoch ${history.length}`);

  const elsewhere = await (engine === "tfjs"
    ? tfjsLearner(network, text)
    : startWorkers(network, text, { threads, batchSize: size }));
  const learner: Learner = elsewhere ?? {
    learn: (sentences, dropoutSeed) => network.learn(batchOf(text, sentences, dropoutSeed)),
  };
  try {
    for (let epoch = history.length; epoch < epochs; epoch++) {
      const random = new Random(seed + 2 ** 20 * (epoch + 1));
      const sentences = [
        ...range(real),
        ...range(made > 0 ? perEpoch : 0).map((i) => real + ((epoch * perEpoch + i) % made)),
      ];
      const limits = { tokens: BATCH_TOKENS, sentences: size, noise: 0.6 };
      const batches = batchesByLength(sentences, (s) => sentenceLength(text, s), limits, random);
      const started = performance.now();
      let loss = 0;
      for (const [b, batch] of batches.entries()) {
        loss += learner.learn(batch, random.below(2 ** 31));
        const rate = RATE * (1 - (0.9 * (epoch + b / batches.length)) / epochs);
        optimiser.step(rate, 1 / size, 2 * batches.length);
        if (b % 20 > 0) continue;
        requireFinite(DIVERGED, weights);
        onProgress?.(
          `epoch ${epoch + 1} of ${epochs}: ${count(b)} of ${count(batches.length)} batches`,
        );
        await pause();
      }
      const tokens = sentences.reduce((sum, s) => sum + sentenceLength(text, s), 0);
      const tokensPerSecond = Math.round((1000 * tokens) / (performance.now() - started));
      // The running mean of the weights is what is judged and kept: it beats any one step's.
      requireFinite(DIVERGED, optimiser.average);
      const live = weights.slice();
      weights.set(optimiser.average);
      const found = tagger.spansOf(held).map((spans) => ({ spans }));
      const { f1 } = scoreSpans(dev, found);
      if (history.every((earlier) => f1 >= earlier.dev)) best.set(weights);
      weights.set(live);
      history.push({ epoch: epoch + 1, loss: loss / sentences.length, dev: f1, tokensPerSecond });
      await checkpoint?.save(optimiser.steps);
      onEpoch?.(history[epoch]);
    }
  } finally {
    await learner.close?.();
  }
  weights.set(best);
}
