import { InputError, quote } from "../../lib/errors.js";
import { mapSpheres } from "../../lib/mapping/map.js";
import { drawPairs } from "../../lib/mapping/seeds.js";
import { enclosing } from "../../lib/mapping/share.js";
import { addTo } from "../../lib/numeric/groups.js";
import type { Random } from "../../lib/numeric/random.js";
import { textOf } from "../../lib/projection/name-pairs.js";
import { fitSpheres, type SphereMethod } from "../../lib/spheres/fit.js";
import type { SphereSet } from "../../lib/spheres/sphere-set.js";
import {
  type Corpus,
  lastTenth,
  type Sentence,
  type Span,
  withOnlyTypes,
} from "../../lib/text/corpus.js";
import type { Gazetteer } from "../../lib/text/gazetteer.js";
import { simplified } from "../../lib/text/tokenise.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openCorpus, openNames, openPairs, openVectors } from "../../tools/io/datasets/open.js";
import { openSentences, textFiles } from "../../tools/io/datasets/texts.js";

/** About what our mapped spheres hold, on average over the types. */
const SEED_SHARE = 0.05;

/** A tagged corpus, with the vectors and the dictionary for its language. */
export interface TaggingTask {
  name: string;
  /** Each split is a file, or a folder of files. Without `dev`, it is the last tenth of `train`. */
  train: string;
  dev?: string;
  test: string;
  /** If given, entities of other types are dropped. */
  types?: readonly string[];
  /** Whether traditional Chinese is simplified, by OpenCC. */
  simplify?: boolean;
  vectors: string;
  names: string;
  /** If the names are in another language: its vectors, and pairs to map the spheres with. */
  mapped?: { vectors: string; pairs: string };
  /** Whether `train` is raw text, which only distant supervision can use. It has no `dev`. */
  raw?: boolean;
  /** For distant supervision: a file of terms that may be names. */
  phrases?: string;
}

/** A folder of OntoNotes holds other files beside the tagged ones. */
function filesOf(split: string): string[] {
  const files = textFiles(split);
  return files.some((file) => file.endsWith("gold_conll"))
    ? files.filter((file) => file.endsWith("gold_conll") && !/[\\/]pt[\\/]nt[\\/]/.test(file))
    : files;
}

export function sourcesOf(task: TaggingTask): string[] {
  const { train, dev = [], test, vectors, names, mapped, phrases } = task;
  const lists = [vectors, names, phrases, mapped?.vectors, mapped?.pairs];
  return [
    ...[train, dev, test].flat().flatMap(filesOf),
    ...lists.filter((list) => list !== undefined),
  ];
}

export async function openSplits(
  task: TaggingTask,
): Promise<Record<"train" | "dev" | "test", Corpus>> {
  const { train, dev, test, types, simplify, raw } = task;
  async function open(split: string): Promise<Corpus> {
    const corpus: Corpus[] = [];
    for (const file of filesOf(split)) corpus.push(await openCorpus(file));
    const all = corpus
      .flat()
      .map(({ tokens, spans }) => ({ tokens: simplify ? tokens.map(simplified) : tokens, spans }));
    return types ? withOnlyTypes(all, types) : all;
  }
  if (raw) {
    const untagged = (await openSentences([train])).map((tokens) => ({ tokens, spans: [] }));
    return { train: untagged, dev: [], test: await open(test) };
  }
  const [learned, held] =
    dev === undefined ? lastTenth(await open(train)) : [await open(train), await open(dev)];
  return { train: learned, dev: held, test: await open(test) };
}

/** A task's spheres. They see only the dictionary, or the pairs that `seed` draws. */
export async function spheresFor(
  { names, mapped }: TaggingTask,
  vectors: WordVectors,
  method: SphereMethod,
  seed = 1,
): Promise<SphereSet> {
  if (!mapped) return fitSpheres(vectors, await openNames(names), { method });
  const source = await openVectors(mapped.vectors);
  const pairs = drawPairs(await openPairs(mapped.pairs), 24, seed);
  return mapSpheres(fitSpheres(source, await openNames(names), { method }), source, vectors, {
    pairs,
    method: method === "paper" ? "ratios" : "grow",
  });
}

/** The target's side of the pairs that `seed` draws. */
export async function seedNames({ name, mapped }: TaggingTask, seed: number): Promise<Gazetteer> {
  if (!mapped) throw new InputError(`the task ${quote(name)} has no pairs to take names from`);
  const names = new Map<string, string[]>();
  for (const { target, type } of drawPairs(await openPairs(mapped.pairs), 24, seed))
    if (type) addTo(names, type, target);
  return names;
}

/**
 * A control that knows nothing of English: a unit sphere round the mean of each type's seed names,
 * which holds a fixed share of the words.
 */
export async function spheresOfSeeds(
  task: TaggingTask,
  vectors: WordVectors,
  seed: number,
): Promise<SphereSet> {
  const set = fitSpheres(vectors, await seedNames(task, seed), { method: "unit" });
  return { ...set, spheres: set.spheres.map((sphere) => enclosing(sphere, vectors, SEED_SHARE)) };
}

export const nameOf = (sentence: Sentence, span: Span): string =>
  textOf(sentence, span).toLowerCase();

/** Random sentences, until they hold this share of the corpus's distinct entities. */
export function withShareOfNames(corpus: Corpus, share: number, random: Random): Corpus {
  const namesIn = (sentence: Sentence): string[] =>
    sentence.spans.map((span) => nameOf(sentence, span));
  const wanted = share * new Set(corpus.flatMap(namesIn)).size;
  const seen = new Set<string>();
  return random.sample(corpus).filter((sentence) => {
    if (seen.size >= wanted) return false;
    for (const name of namesIn(sentence)) seen.add(name);
    return true;
  });
}
