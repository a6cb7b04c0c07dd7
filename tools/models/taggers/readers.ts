// The readers of mentions that the package ships, for English and for any language.
import { z } from "zod";
import { encoderSchema } from "../../../lib/tagging/linear/encoder.js";
import { MentionReader } from "../../../lib/tagging/open/mention-reader.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import { packagePath } from "../../io/files/paths.js";
import { readText } from "../../io/files/read.js";
import { type Format, parseStored } from "../../io/formats/json.js";
import { MEASURED, type StateOptions, WordStates } from "./word-states.js";

export const READER_ENCODERS = {
  english: { model: "FacebookAI/roberta-base", layers: 10 },
  multilingual: { model: "FacebookAI/xlm-roberta-base", layers: 8 },
};
export type ReaderName = keyof typeof READER_ENCODERS;

/** Fewer do not show where a language's states lie. */
const FEWEST_WORDS = 1000;

/** Weights are stored in whole thousandths. */
export const STEP = 0.001;
const weightsSchema = z.array(z.int());
const readerSchema = z.object({
  encoder: encoderSchema,
  finder: weightsSchema,
  space: weightsSchema,
  /** The centres of the types that it learned from. They have no names. */
  rivals: z.array(weightsSchema),
});
export const readerFile: Format<z.infer<typeof readerSchema>> = {
  format: "namesphere-mention-reader",
  version: 1,
  what: "a reader of mentions",
  schema: readerSchema,
};

export interface OpenedReader {
  reader: MentionReader;
  rivals: Float32Array[];
}

/** Each language's states lie in a place of their own, so the multilingual reader measures the `text`. */
export async function openReader(
  name: ReaderName,
  text: readonly Tokens[],
  options: StateOptions = {},
): Promise<OpenedReader> {
  const path = packagePath("data", "models", `mentions-${name}.json.gz`);
  const { encoder, finder, space, rivals } = parseStored(path, await readText(path), readerFile);
  const reader = new MentionReader(
    name === "english" || text.slice(0, MEASURED).flat().length < FEWEST_WORDS
      ? new WordStates(encoder, options)
      : await WordStates.fit(encoder.model, text, {
          ...options,
          layers: encoder.layers,
          pooling: encoder.pooling,
        }),
  );
  const floats = (steps: number[]): Float32Array => Float32Array.from(steps, (n) => n * STEP);
  reader.finder.weights.set(floats(finder));
  reader.space.weights.set(floats(space));
  return { reader, rivals: rivals.map(floats) };
}
