// After Devlin et al., BERT: the frozen state of each word's first sub-token.
import type { Tokens } from "../../../lib/text/corpus.js";
import { hashFile } from "../../io/files/read.js";
import { openModelFiles } from "../hub/hub.js";
import { readConfig } from "./config.js";
import { Encoder, type EncoderOptions } from "./encoder.js";

export interface Bert {
  /** The folder's absolute path, or `owner/name@commit`. */
  name: string;
  size: number;
  /** Of the file of weights. */
  sha256: string;
  /** For each sentence, a row for each token. */
  states: (sentences: readonly Tokens[]) => Promise<Float32Array[]>;
  /** Frees its memory and threads. */
  close: () => Promise<void>;
}

/** By default a state is the mean of all the layers' outputs, in float32. */
export type BertOptions = Omit<EncoderOptions, "titleCase">;

/** Opens a BERT, DistilBERT, RoBERTa or XLM-R: a folder, or a model of Hugging Face by its name. */
export async function openBert(source: string, options: BertOptions = {}): Promise<Bert> {
  const files = await openModelFiles(source, options);
  const config = await readConfig(await files.get("config.json"));
  const encoder = await Encoder.open(files, config, { ...options, titleCase: true });
  return {
    name: files.name,
    size: config.width,
    sha256: await hashFile(encoder.weights.path),
    states: (sentences) => encoder.encode(sentences),
    close: () => encoder.close(),
  };
}
