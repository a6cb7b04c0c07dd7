import { InputError } from "../../errors.js";
import { commonType, type Corpus, requireSoundSpans, type Tokens } from "../../text/corpus.js";
import type { Gazetteer } from "../../text/gazetteer.js";
import { newTagger } from "../design.js";
import { runEpochs } from "../epochs.js";
import type { SequenceTagger } from "../tagger.js";
import { requireTrainOptions, type TrainOptions } from "../train.js";
import { distantLabels, tieTags } from "./labels.js";
import { MOST_TYPES } from "./ties.js";

export interface DistantOptions extends TrainOptions {
  /** Terms that may be entities, of no known type. Default: runs of capitalised words. */
  phrases?: readonly string[];
  /** Tagged sentences that choose the best epoch, by the listed types. Without them the last is kept. */
  dev?: Corpus;
}

/** Trains AutoNER on sentences that nobody has tagged, from a dictionary of names. */
export async function trainFromNames(
  sentences: readonly Tokens[],
  names: Gazetteer,
  options: DistantOptions,
): Promise<SequenceTagger> {
  const { epochs = 6, phrases, dev = [] } = options;
  requireTrainOptions(options);
  requireSoundSpans(dev, "the dev corpus");
  const labels = distantLabels(sentences, names, phrases);
  const types = new Set(labels.flat().flatMap((label) => label.types));
  if (types.size === 0) throw new InputError("none of the listed names occurs in the text");
  if (types.size > MOST_TYPES)
    throw new InputError(`the names have ${types.size} types, past the limit of ${MOST_TYPES}`);
  const corpus = sentences.map((tokens) => ({ tokens: [...tokens], spans: [] }));
  const tagger = await newTagger(corpus, types, { ...options, ties: true });
  const tags = sentences.flatMap(({ length }, s) => tieTags(length, labels[s], tagger.types));
  const spelled = new Map(tagger.types.map((type) => [commonType(type), type]));
  const held = dev.map(({ tokens, spans }) => ({
    tokens,
    spans: spans.flatMap((span) => {
      const type = spelled.get(commonType(span.type));
      return type === undefined ? [] : { ...span, type };
    }),
  }));
  if (dev.length > 0 && held.every(({ spans }) => spans.length === 0))
    throw new InputError(`the dev corpus has no entities of the types ${tagger.types.join(", ")}`);
  await runEpochs(tagger, { corpus, tags }, held, { ...options, epochs });
  return tagger;
}
