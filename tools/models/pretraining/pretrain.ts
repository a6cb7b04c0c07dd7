import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { count, InputError, quote, requireFinite, requireWhole } from "../../../lib/errors.js";
import { optionLimits, requireSeed } from "../../../lib/limits.js";
import { Optimiser } from "../../../lib/numeric/layers/optimiser.js";
import { padded } from "../../../lib/numeric/layers/parameters.js";
import { Random } from "../../../lib/numeric/random.js";
import { batchesByLength } from "../../../lib/tagging/batch.js";
import { languageModelOf } from "../../../lib/tagging/pretrained/features.js";
import { Flair } from "../../../lib/tagging/pretrained/flair.js";
import { perplexityOf } from "../../../lib/tagging/pretrained/language-model.js";
import {
  type Milestone,
  type Model,
  type ModelKind,
  type ModelShape,
  modelShapes,
} from "../../../lib/tagging/pretrained/model-shapes.js";
import { tally, type Tokens } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { openSentences, textFiles } from "../../io/datasets/texts.js";
import { wordNetClasses } from "../../io/datasets/wordnet.js";
import { withoutOutput } from "../../io/files/paths.js";
import { openCheckpoint } from "../taggers/checkpoint.js";
import { trainTypeVectors } from "./type-vectors.js";

export interface PretrainOptions {
  /** The size of each LSTM. Default: 196 for Flair, and 132 for ELMo. */
  units?: number;
  /** Default: 1. */
  epochs?: number;
  /** Read only about this many tokens. Default: 20 million. */
  tokens?: number;
  /** For LS: names with fine-grained types. Default: WordNet's, under 120 classes. */
  names?: Gazetteer;
  /** Each line is a sentence, and only spaces part its tokens. */
  tokenised?: boolean;
  seed?: number;
  /** A file for the state after each twentieth of the batches. The same call goes on from it; delete it when done. */
  checkpoint?: string;
  onProgress?: (text: string) => void;
}

type Shape = ModelShape<"flair" | "elmo">;

/** How often the perplexity is measured, and the state saved. */
const MILESTONES = 20;
const VOCABULARY = 8000;
const RATE = { flair: 0.005, elmo: 0.004 };

function shapeFor(kind: Shape["kind"], counts: Map<string, number>, units?: number): Shape {
  const ranked = (tallied: Map<string, number>, most: number, least: number): string[] =>
    [...tallied]
      .filter(([, times]) => times >= least)
      .sort((a, b) => b[1] - a[1])
      .slice(0, most)
      .map(([item]) => item);
  const letters = new Map([[" ", Infinity]]);
  let total = 0;
  for (const [word, times] of counts) {
    total += times * word.length;
    for (const letter of word.normalize()) letters.set(letter, (letters.get(letter) ?? 0) + times);
  }
  const alphabet = ranked(letters, 3000, Math.max(2, total / 100_000));
  // With a power of two, the rows of a matrix would compete for the same lines of the cache.
  return kind === "flair"
    ? { kind, alphabet, units: padded(units ?? 196) }
    : { kind, alphabet, words: ranked(counts, VOCABULARY - 2, 2), units: padded(units ?? 132) };
}

function digestOf(sentences: readonly Tokens[]): string {
  const hash = createHash("sha256");
  for (const tokens of sentences) hash.update(JSON.stringify(tokens));
  return hash.digest("hex");
}

/** Trains a language model on all but the last sentences, and records its perplexity on those. */
export async function trainLanguageModel(
  kind: Shape["kind"],
  sentences: readonly Tokens[],
  options: PretrainOptions = {},
): Promise<Model<Shape["kind"]>> {
  const { units, epochs = 1, seed = 1, onProgress } = options;
  if (sentences.length < 20)
    throw new InputError(
      `too little text to train on: ${sentences.length} sentences, of 20 needed`,
    );
  if (epochs * sentences.length > optionLimits.sentencePasses)
    throw new InputError(
      `${count(epochs)} epochs of ${count(sentences.length)} sentences are past the limit of ${count(optionLimits.sentencePasses)} sentences in all`,
    );
  const cut = sentences.length - Math.min(300, Math.ceil(sentences.length / 10));
  const train = sentences.slice(0, cut);
  const held = sentences.slice(cut);
  const shape = shapeFor(kind, tally(train.flat()), units);
  const model = languageModelOf(shape);
  const random = new Random(seed);
  const { weights } = model.parameters;
  model.parameters.randomise(random);
  if (model instanceof Flair) model.startFrom(random.sample(train, 2000));
  const limits = { tokens: kind === "flair" ? 400 : 700, noise: 0.3 };
  const batches = Array.from({ length: epochs }, () =>
    batchesByLength(train, ({ length }) => length, limits, random),
  ).flat();
  const optimiser = new Optimiser(model.space, model.parameters);
  const { history, steps, save } = await openCheckpoint<Milestone>(
    options.checkpoint,
    [shape, digestOf(sentences), epochs, seed],
    [weights, optimiser.state],
  );
  optimiser.steps = steps;
  if (steps === 0) history.push({ tokens: 0, perplexity: perplexityOf(model, held) });
  let { tokens } = history[history.length - 1];
  while (optimiser.steps < batches.length) {
    const step = optimiser.steps;
    const { predictions } = model.loss(batches[step], new Random(seed + 2 ** 20 * (step + 1)));
    const warm = Math.min(1, (step + 1) / 10);
    optimiser.step(RATE[kind] * warm * (1 - (0.98 * step) / batches.length), 1 / predictions, 1);
    tokens += batches[step].reduce((sum, { length }) => sum + length, 0);
    if ((batches.length - optimiser.steps) % Math.ceil(batches.length / MILESTONES) === 0) {
      requireFinite("training has failed: the weights", weights);
      history.push({ tokens, perplexity: perplexityOf(model, held) });
      await save(optimiser.steps);
    }
    const last = history[history.length - 1].perplexity.toFixed(2);
    onProgress?.(`batch ${count(step + 1)} of ${count(batches.length)}; perplexity ${last}`);
    await setImmediate();
  }
  return { shape, weights: weights.slice(), history };
}

/** Trains what the feature `kind` needs, on raw text. */
export async function pretrain(
  kind: ModelKind,
  texts: readonly string[],
  options: PretrainOptions = {},
): Promise<Model> {
  const { tokens = 20_000_000, tokenised } = options;
  if (!Object.hasOwn(modelShapes, kind))
    throw new InputError(`there is no model ${quote(kind)}; choose flair, elmo or ls`);
  requireWhole("the number of tokens", tokens);
  requireWhole("units", options.units ?? 1, 1, optionLimits.units);
  requireWhole("epochs", options.epochs ?? 1, 1, optionLimits.epochs);
  requireSeed(options.seed);
  const files = withoutOutput(texts.flatMap(textFiles), options.checkpoint);
  if (files.length === 0) throw new InputError(`${texts.join(", ")}: there is no text in this`);
  const sentences = await openSentences(files, { tokens, tokenised });
  return kind === "ls"
    ? trainTypeVectors(sentences, options.names ?? (await wordNetClasses(120)), options)
    : trainLanguageModel(kind, sentences, options);
}
