// What a tagger is handed from outside the library, since it lies in files or runs on threads.
import { needsNode } from "../errors.js";
import type { Encoded } from "./encode.js";
import type { CachedRows } from "./feature.js";
import type { Encoder, EncoderSpec } from "./linear/encoder.js";
import type { Network } from "./network.js";
import type { BertStates, PretrainedKind, PretrainedSpec } from "./pretrained/features.js";

/** Adds a batch's gradient to a network's, and returns the loss. */
export interface Learner {
  learn: (sentences: readonly number[], seed: number) => number;
  close?: () => Promise<unknown>;
}

/** The saved state of a long run. */
export interface Checkpoint<Entry> {
  history: Entry[];
  steps: number;
  save: (steps: number) => Promise<void>;
}

export interface TaggerResources {
  openPretrained: (
    kind: PretrainedKind,
    source: string | undefined,
    options: { onProgress?: (text: string) => void },
  ) => Promise<PretrainedSpec>;
  bertStates: BertStates;
  openEncoder: (spec: EncoderSpec) => Promise<Encoder>;
  cachedRows: CachedRows;
  /** If `path` holds the state of a run with the same `inputs`, `arrays` are filled from it. */
  openCheckpoint: <Entry>(
    path: string,
    inputs: unknown,
    arrays: Float32Array[],
  ) => Promise<Checkpoint<Entry>>;
  /** Threads that share each batch. Undefined leaves all of it to this thread. */
  startWorkers: (
    network: Network,
    text: Encoded,
    options: { threads?: number; batchSize: number },
  ) => Promise<Learner | undefined>;
}

/** What a page has: no files, and one thread. */
export const noResources: TaggerResources = {
  openPretrained: needsNode("opening the model of a pretrained feature"),
  bertStates: needsNode("a tagger with BERT"),
  openEncoder: needsNode("a tagger with an encoder"),
  cachedRows: (feature, sentences) => feature.of(sentences),
  openCheckpoint: needsNode("a checkpoint"),
  startWorkers: () => Promise.resolve(undefined),
};
