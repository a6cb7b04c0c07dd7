import { InputError, requireWhole } from "../errors.js";
import { optionLimits, requireSeed } from "../limits.js";
import { Random } from "../numeric/random.js";
import { sum } from "../numeric/statistics.js";
import { scratch } from "../numeric/workspace.js";
import type { Corpus } from "../text/corpus.js";
import { Network, type SparseExample } from "./network.js";
import { requireParallel } from "./parallel.js";
import { tagByWord, type Translation, type WordType, wordTypes } from "./word-types.js";

/** The defaults are row 1 of the paper's Table 1. */
export interface NetworkOptions {
  layers?: readonly [number, number];
  epochs?: number;
  folds?: number;
  /** Start each fold from fresh weights. The paper does not. */
  reset?: boolean;
  /** The value of a word's entries: all tokens over the word's count, or else this number. */
  scale?: number | "inverse frequency";
  seed?: number;
}

export interface Fold {
  /** The loss on the held-out source words after each epoch. */
  losses: number[];
  /** The target, tagged by the epoch with the least loss. */
  tagged: Corpus;
}

/** Trains the paper's network on k folds of the source's words, and tags the target in each. */
export function trainPaperNetwork(
  source: Corpus,
  target: Translation,
  options: NetworkOptions = {},
): Fold[] {
  const { layers = [640, 160], epochs = 10, folds = 10, seed = 1 } = options;
  const { reset = false, scale = "inverse frequency" } = options;
  for (const size of layers) requireWhole("a layer's size", size);
  requireWhole("the number of epochs", epochs, 1, optionLimits.epochs);
  requireWhole("the number of folds", folds, 2);
  requireSeed(seed);
  if (scale !== "inverse frequency" && !(Number.isFinite(scale) && scale > 0))
    throw new InputError(`the scale must be above 0, or "inverse frequency", not ${scale}`);
  requireParallel(source, target);
  const sides = [source, target.map(({ tokens }) => ({ tokens, spans: [] }))].map(wordTypes);
  if (sides[0].length < folds)
    throw new InputError(
      `${folds} folds need as many distinct source words, but there are ${sides[0].length}`,
    );
  const tokens = sum(sides.flat().map(({ count }) => count));
  const types = [...new Set(["O", ...sides[0].map(({ type }) => type)])];
  const exampleOf = ({ sentences, count, type }: WordType): SparseExample => ({
    entries: sentences,
    value: typeof scale === "number" ? scale : tokens / count,
    label: types.indexOf(type),
  });
  const random = new Random(seed);
  const known = random.sample(sides[0].map(exampleOf));
  const unknown = sides[1].map(exampleOf);

  return scratch((space) => {
    const network = new Network(space, [source.length, ...layers, types.length]);
    const [best, last] = [0, 1].map(() => new Float32Array(network.weights.length));
    return Array.from({ length: folds }, (_, fold) => {
      if (fold === 0 || reset) network.reset(random);
      const train = known.filter((_, i) => i % folds !== fold);
      const held = known.filter((_, i) => i % folds === fold);
      const losses: number[] = [];
      while (losses.length < epochs) {
        network.train(random.sample(train));
        const { loss } = network.evaluate(held);
        if (loss < Math.min(...losses)) best.set(network.weights);
        losses.push(loss);
      }
      // The best epoch is scored, but the next fold goes on from the last.
      last.set(network.weights);
      network.weights.set(best);
      const { labels } = network.evaluate(unknown);
      network.weights.set(last);
      const typeOfWord = new Map(sides[1].map(({ word }, i) => [word, types[labels[i]]]));
      return { losses, tagged: tagByWord(target, typeOfWord) };
    });
  });
}
