import { InputError } from "../../errors.js";
import type { Parameters } from "../../numeric/layers/parameters.js";
import type { Random } from "../../numeric/random.js";
import type { Workspace } from "../../numeric/workspace.js";
import type { Tokens } from "../../text/corpus.js";
import { inRuns } from "../batch.js";

/** A model that predicts a text from the left and from the right. */
export interface LanguageModel {
  readonly space: Workspace;
  readonly parameters: Parameters;
  /** The numbers that `states` gives for a token. */
  readonly size: number;
  /** The sum of −log P over so many predictions. With `random` it learns: it adds the gradient. */
  loss: (sentences: readonly Tokens[], random?: Random) => { loss: number; predictions: number };
  /** A row for each token. */
  states: (sentences: readonly Tokens[]) => Float32Array;
}

/** The two numbers that no character or word has: any other, and a sentence's or word's edge. */
export const OTHER = 0;
export const EDGE = 1;

/** Gives the listed characters or words their numbers, from 2 on. */
export function numbering(items: readonly string[]): (item: string) => number {
  const numbers = new Map(items.map((item, i) => [item, i + 2]));
  return (item) => numbers.get(item) ?? OTHER;
}

/** Fills a model's weights. A file that was edited may hold too few or too many. */
export function setWeights({ weights }: Parameters, values: Float32Array): void {
  if (values.length !== weights.length)
    throw new InputError(
      `the pretrained model is damaged: it has ${values.length} weights, not ${weights.length}`,
    );
  weights.set(values);
}

/** e to the mean loss of a prediction. */
export function perplexityOf(model: LanguageModel, sentences: readonly Tokens[]): number {
  let loss = 0;
  let predictions = 0;
  for (const run of inRuns(sentences, ({ length }) => length, { tokens: 500 })) {
    const ofRun = model.loss(run);
    loss += ofRun.loss;
    predictions += ofRun.predictions;
  }
  return Math.exp(loss / predictions);
}
