import { requireWhole } from "./errors.js";

/** The largest inputs that the readers accept. They are stated in docs/formats.md. */
export const limits = {
  lineBytes: 16 * 2 ** 20,
  /** Blank lines in a row, which gzip packs a thousandfold. */
  blankBytes: 2 ** 20,
  dimensions: 10_000,
  words: 16_000_000,
  /** Words × dimensions: the longest Float32Array that Node 20 can make. */
  values: 2 ** 32 - 1,
  sentenceTokens: 10_000,
  /** Tokens × features in a corpus that is trained on, at four bytes each. */
  featureValues: 2 ** 31 - 1,
  /** Alignment compares every token with every token of its translation. */
  alignedTokens: 1_000,
  /** Those comparisons over a whole text, at five bytes each: about twenty Bibles. */
  alignedPairs: 500_000_000,
  /** For name lists and JSON files, which are parsed whole. */
  textBytes: 256 * 2 ** 20,
} as const;

/** The largest values of options. They are stated in docs/formats.md. */
export const optionLimits = {
  epochs: 100_000,
  threads: 1_024,
  /** A saved tagger or model may have no more. */
  units: 4_096,
  window: 10_000,
  splits: 10_000,
  /** Of aligning two spaces. */
  steps: 1_000_000,
  batch: 16_384,
  /** Leaves room for the seeds that are derived from it by addition. */
  seed: 2 ** 52,
  /** A language model's sentences times its epochs: all batches are drawn at the start. */
  sentencePasses: 200_000_000,
} as const;

export function requireSeed(seed = 1): void {
  requireWhole("the seed", seed, 0, optionLimits.seed);
}
