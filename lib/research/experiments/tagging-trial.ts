import { addTo } from "../../core/numeric/groups.js";
import { asBiLstm } from "../../core/tagging/bilstm-tagger.js";
import { featureChoices } from "../../core/tagging/design.js";
import type { Epoch } from "../../core/tagging/epochs.js";
import type { Corpus } from "../../core/text/corpus.js";
import { matchNames } from "../../core/text/match.js";
import { scoreSpans } from "../../core/text/score.js";
import { DEFAULT_BERT } from "../../node/pretraining/specs.js";
import { cachedRows } from "../../node/tagging/feature-cache.js";
import { type Experiment, rounded } from "./experiment.js";
import { nameOf, sourcesOf } from "./tagging-data.js";
import { openTask, type TaggingSettings, trainForTrial } from "./tagging-training.js";

/** Span F1 on the test split, in percent. */
export interface TaggingResult {
  f1: number;
  types: Record<string, number>;
  /** On names that training had, that it lacked, and that the whole corpus gives several types. */
  seen: number;
  unseen: number;
  polysemous: number;
  trained: number;
  /** After each epoch: the mean training loss, and F1 on the dev sentences if there are any. */
  losses?: number[];
  curve?: number[];
  /** For distant supervision: the F1 of matching the same dictionary. */
  matched?: number;
  /** For ELMo: the share that the tagger gave each layer. */
  layers?: number[];
}

/** The types that each name has somewhere in a corpus. */
function typesOfNames(corpus: Corpus): Map<string, string[]> {
  const types = new Map<string, string[]>();
  for (const sentence of corpus)
    for (const span of sentence.spans) addTo(types, nameOf(sentence, span), span.type);
  return types;
}

/** The files or names of the pretrained models of some kinds. */
function modelsOf({ features = [] }: TaggingSettings, kinds: readonly string[]): string[] {
  return features
    .flatMap((feature) => [...featureChoices([feature])])
    .filter(([kind]) => kinds.includes(kind))
    .map(([kind, source]) => source ?? (kind === "bert" ? DEFAULT_BERT : kind));
}

/** Trains one tagger and scores it. */
export const taggingExperiment: Experiment<TaggingSettings, TaggingResult> = {
  name: "taggingExperiment",
  module: __filename,
  sources: (settings) => [
    ...sourcesOf(settings.task),
    ...modelsOf(settings, ["flair", "elmo", "ls"]),
  ],
  models: (settings) => modelsOf(settings, ["bert"]),
  async run(settings) {
    const { test, ...all } = await openTask(settings.task);
    const history: Epoch[] = [];
    const onEpoch = (epoch: Epoch): void => void history.push(epoch);
    const { train, dictionary, ...trained } = await trainForTrial(settings, onEpoch);
    const tagger = asBiLstm(trained.tagger);
    const layers = tagger.layerShares().map(rounded);
    const tagged = tagger
      .spansOf(await tagger.encode(test, { cachedRows }))
      .map((spans, s) => ({ tokens: test[s].tokens, spans }));

    const seen = typesOfNames(train);
    const meanings = typesOfNames([...all.train, ...all.dev, ...test]);
    const among = (keep: (name: string) => boolean): number => {
      const [gold, found] = [test, tagged].map((side) =>
        side.map((sentence) => ({
          spans: sentence.spans.filter((span) => keep(nameOf(sentence, span))),
        })),
      );
      return rounded(scoreSpans(gold, found).f1);
    };
    return {
      f1: among(() => true),
      types: Object.fromEntries(
        Object.entries(scoreSpans(test, tagged).types).map(([type, { f1 }]) => [type, rounded(f1)]),
      ),
      seen: among((name) => seen.has(name)),
      unseen: among((name) => !seen.has(name)),
      polysemous: among((name) => new Set(meanings.get(name)).size > 1),
      trained: train.length,
      ...(dictionary
        ? { matched: rounded(scoreSpans(test, matchNames(test, dictionary)).f1) }
        : { curve: history.map((epoch) => rounded(epoch.dev)) }),
      losses: history.map(({ loss }) => Number(loss.toPrecision(5))),
      ...(layers.length > 0 && { layers }),
    };
  },
};
