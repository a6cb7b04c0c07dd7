import { addTo } from "../../lib/numeric/groups.js";
import { asBiLstm } from "../../lib/tagging/bilstm-tagger.js";
import { featureChoices } from "../../lib/tagging/design.js";
import type { Epoch } from "../../lib/tagging/epochs.js";
import type { Corpus } from "../../lib/text/corpus.js";
import { matchNames } from "../../lib/text/match.js";
import { scoreSpans } from "../../lib/text/score.js";
import { DEFAULT_BERT } from "../../tools/models/pretraining/open.js";
import { cachedRows } from "../../tools/models/taggers/feature-cache.js";
import { type Experiment, rounded } from "../../tools/sweeps/experiment.js";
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

const storedLoss = (loss: number): number => Number(loss.toPrecision(5));

/** Training is stopped, and not shortened, since its rate depends on the number of epochs. */
async function firstLoss(settings: TaggingSettings): Promise<{ losses: number[] }> {
  const losses: number[] = [];
  await trainForTrial(settings, ({ loss }) => {
    losses.push(storedLoss(loss));
    throw new Error("one epoch is enough");
  }).catch((error: unknown) => {
    if (losses.length === 0) throw error;
  });
  return { losses };
}

/** A tagger of no more sentences than this is trained and scored again whole. */
const FEW_SENTENCES = 50;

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
      losses: history.map(({ loss }) => storedLoss(loss)),
      ...(layers.length > 0 && { layers }),
    };
  },
  check: {
    tolerances: { f1: 2, losses: 0.01 },
    kind: ({ variant, features, distant }) =>
      [features?.at(-1), distant && "AutoNER", variant].filter(Boolean).join(", "),
    cost: ({ trained, epochs, losses }) =>
      (trained / 1500) * (losses && trained > FEW_SENTENCES ? 1 : epochs),
    rerun: async (trial) =>
      trial.losses && trial.trained > FEW_SENTENCES
        ? firstLoss(trial)
        : taggingExperiment.run(trial),
  },
};
