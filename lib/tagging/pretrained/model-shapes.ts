import { z } from "zod";

const units = z.int().positive().max(4096).multipleOf(4);
const strings = z.array(z.string());

/** What a pretrained model is besides its weights. */
export const modelShapes = {
  flair: z.object({ kind: z.literal("flair"), alphabet: strings, units }),
  elmo: z.object({ kind: z.literal("elmo"), alphabet: strings, words: strings, units }),
  /** The weights are a vector for each type, and then one for each word. */
  ls: z.object({
    kind: z.literal("ls"),
    types: strings,
    words: strings,
    dimensions: z.int().positive(),
  }),
};
export type ModelKind = keyof typeof modelShapes;
export type ModelShape<Kind extends ModelKind = ModelKind> = z.infer<(typeof modelShapes)[Kind]>;

/** The perplexity on held-out text, after training on so many tokens. */
export interface Milestone {
  tokens: number;
  perplexity: number;
}

export interface Model<Kind extends ModelKind = ModelKind> {
  shape: ModelShape<Kind>;
  weights: Float32Array;
  history: Milestone[];
}
