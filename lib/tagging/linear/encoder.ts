// What a linear tagger needs of a multilingual encoder.
import { z } from "zod";
import type { Tokens } from "../../text/corpus.js";

export const encoderSchema = z.object({
  model: z.string(),
  fingerprint: z.string(),
  layers: z.int().positive(),
  /** Whether a word's state is its first sub-token's, as by default, or the mean of them all. */
  pooling: z.enum(["first", "mean"]).optional(),
  /** Of each column of the states, in the text that was learned from. */
  means: z.array(z.number()).min(1),
  deviations: z.array(z.number().positive()),
});
export type EncoderSpec = z.infer<typeof encoderSchema>;

/** A state's bytes count in these parts of a standard deviation. */
export const STEPS_PER_DEVIATION = 32;

export interface Encoder {
  readonly spec: EncoderSpec;
  /** For each sentence, a row for each word. With `cached`, the user's cache keeps them. */
  of: (sentences: readonly Tokens[], cached: boolean) => Promise<Int8Array[]>;
  /** If the leader runs the same model, this one uses its copy, and the states that it has just computed. */
  follow?: (leader?: Encoder) => void;
  /** Frees the model. It is loaded again if it is needed. */
  close: () => Promise<void>;
}
