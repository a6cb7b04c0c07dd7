// The first half of a tagging trial: drawing its sentences, fitting its spheres, and training.
import { InputError } from "../../lib/errors.js";
import { Random } from "../../lib/numeric/random.js";
import type { SphereMethod } from "../../lib/spheres/fit.js";
import type { SphereSet } from "../../lib/spheres/sphere-set.js";
import type { FeatureName } from "../../lib/tagging/design.js";
import { namesInText } from "../../lib/tagging/distant/text-names.js";
import type { Epoch } from "../../lib/tagging/epochs.js";
import { type NameLists, ordinaryWords, proposedNames } from "../../lib/tagging/new-names.js";
import type { SphereForm } from "../../lib/tagging/sphere-feature.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import { commonType, type Corpus, tokenTypes } from "../../lib/text/corpus.js";
import type { Gazetteer } from "../../lib/text/gazetteer.js";
import { isWord } from "../../lib/text/tokenise.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openNames, openPhrases, openVectors } from "../../tools/io/datasets/open.js";
import { trainFromNames, trainTagger } from "../../tools/models/taggers/train.js";
import { rememberLast } from "../../tools/sweeps/experiment.js";
import {
  openSplits,
  seedNames,
  spheresFor,
  spheresOfSeeds,
  type TaggingTask,
  withShareOfNames,
} from "./tagging-data.js";

export interface TaggingSettings {
  task: TaggingTask;
  /** A label for this way of using the spheres. */
  variant: string;
  /** How the tagger's spheres are fitted, if it gets any. */
  spheres: "none" | SphereMethod;
  /** Without a form they are used in our way: as shells, and for new names. */
  form?: SphereForm;
  /** The control: every word gets another word's place in the spheres. */
  shuffled?: boolean;
  /** A control: names from here are swapped into the sentences, and the spheres are no feature. */
  swap?: NameSource;
  /** A control: the epoch is chosen on the training sentences, so that no others are tagged. */
  withoutDev?: boolean;
  /** What the tagger sees besides the spheres. Default: vectors, characters and shape. */
  features?: FeatureName[];
  /**
   * Trains AutoNER on the untagged sentences: from the task's names, or from those that its spheres
   * find. Two controls have only the target's side of the pairs: `"seeds"` draws a sphere round them,
   * and `"seed names"` takes them as the whole dictionary.
   */
  distant?: "names" | "spheres" | "seeds" | "seed names";
  /** How much is trained on: some sentences, or a share of the distinct entities. Default: all. */
  sentences?: number;
  share?: number;
  epochs: number;
  seed: number;
}

export const openTask = rememberLast(async (task: TaggingTask) => ({
  ...(await openSplits(task)),
  vectors: await openVectors(task.vectors),
  fitted: new Map<string, SphereSet>(),
}));

/** The dictionary for distant supervision. With spheres it is found in all of the task's text. */
async function dictionaryFor(
  { task, distant, spheres: method, seed }: TaggingSettings,
  text: Corpus,
  vectors: WordVectors,
): Promise<{ names: Gazetteer; phrases?: string[]; spheres?: SphereSet }> {
  if (distant === "names") {
    const phrases = task.phrases === undefined ? undefined : await openPhrases(task.phrases);
    return { names: await openNames(task.names), phrases };
  }
  if (distant === "seed names") return { names: await seedNames(task, seed) };
  const sentences = text.map(({ tokens }) => tokens);
  const spheres =
    distant === "seeds"
      ? await spheresOfSeeds(task, vectors, seed)
      : await spheresFor(task, vectors, method === "hybrid" ? method : "metric", seed);
  return { ...namesInText(sentences, vectors, spheres), spheres };
}

interface Trained {
  tagger: SequenceTagger;
  train: Corpus;
  /** What distant supervision learned from. */
  dictionary?: Gazetteer;
}

/** Trials of one seed get the same sentences, in the same order. */
export async function trainForTrial(
  settings: TaggingSettings,
  onEpoch: (epoch: Epoch) => void,
): Promise<Trained> {
  const { task, spheres: method, form, shuffled, swap, features, epochs, seed } = settings;
  const { sentences, share = 1 } = settings;
  const { vectors, fitted, ...all } = await openTask(task);
  const random = new Random(seed);
  const train = sentences
    ? random.sample(all.train, sentences)
    : share < 1
      ? withShareOfNames(all.train, share, random)
      : all.train;
  // Whoever has few tagged sentences has no large dev set either.
  const known = new Set(train.flatMap(({ spans }) => spans.map(({ type }) => type)));
  const moreSentences = random
    .sample(all.dev, Math.max(200, train.length / 4) | 0)
    .map(({ tokens, spans }) => ({ tokens, spans: spans.filter(({ type }) => known.has(type)) }));
  const dev = settings.withoutDev ? train : moreSentences;

  const found = settings.distant && (await dictionaryFor(settings, all.train, vectors));
  const mapped = method === "none" || method === "paper" ? undefined : found?.spheres;
  if (method !== "none" && !mapped && !fitted.has(method))
    fitted.set(method, await spheresFor(task, vectors, method));
  const spheres = mapped ?? fitted.get(method);
  const design = { vectors, spheres: swap ? undefined : spheres, form, shuffled, features };
  const options = { ...design, epochs, seed, threads: 1, onEpoch };
  if (found) {
    const texts = train.map(({ tokens }) => tokens);
    const tagger = await trainFromNames(texts, found.names, { ...options, phrases: found.phrases });
    return { tagger, train, dictionary: found.names };
  }
  const newNames =
    swap && namesToSwap(swap, { train, vectors, spheres, names: await openNames(task.names) });
  return { tagger: await trainTagger(train, dev, { ...options, newNames }), train };
}

/** The words inside the spheres, the dictionary behind them, or the training sentences' own names. */
export type NameSource = "spheres" | "dictionary" | "corpus";

interface SwapInputs {
  train: Corpus;
  vectors: WordVectors;
  names: Gazetteer;
  spheres?: SphereSet;
}

/**
 * Swapping names is a known way to stretch a small corpus, and these controls ask what spheres add
 * to it. All their names are single words with a vector.
 */
export function namesToSwap(
  source: NameSource,
  { train, vectors, names, spheres }: SwapInputs,
): NameLists {
  if (source === "spheres") {
    if (!spheres) throw new InputError('swap: "spheres" needs a method under spheres');
    return proposedNames(train, spheres.spheres, vectors);
  }
  const typed =
    source === "dictionary"
      ? [...names].flatMap(([type, words]) => words.map((word) => ({ word, type })))
      : train.flatMap((sentence) =>
          tokenTypes(sentence).map((type, i) => ({ word: sentence.tokens[i], type })),
        );
  const frequent = vectors.head(50_000);
  const taken = ordinaryWords(train);
  const lists = new Map(typed.map(({ type }) => [commonType(type), [] as string[]]));
  for (const { word, type } of typed) {
    if (!isWord(word) || taken.has(word.toLowerCase()) || frequent.find(word) < 0) continue;
    lists.get(commonType(type))?.push(word);
    taken.add(word.toLowerCase());
  }
  return lists;
}
