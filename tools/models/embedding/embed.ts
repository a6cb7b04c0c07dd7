import { count, InputError, requireWhole } from "../../../lib/errors.js";
import { limits, optionLimits, requireSeed } from "../../../lib/limits.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { isChinese } from "../../../lib/text/tokenise.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { openText } from "../../io/datasets/texts.js";
import { cores } from "../../io/threads/cores.js";
import { IdFile } from "./id-file.js";
import { Lexicon } from "./lexicon.js";
import { trainSkipGram } from "./train.js";
import { frequentPairs, joinPhrases, namePhrases, vocabularyOf } from "./vocabulary.js";

export interface EmbedOptions {
  /** Default: 100. */
  dimensions?: number;
  /** Default: 5, or up to 20 for a text of less than four million words. */
  epochs?: number;
  /** How many words to each side are a word's context, at most. Default: 3. */
  window?: number;
  /** Rarer words get no vector. Default: 5. */
  minCount?: number;
  /** Whether frequent pairs of words are joined with `_`. Default: true. */
  phrases?: boolean;
  /** Names to join, whatever their length. */
  names?: Gazetteer;
  /** Whether vectors are built from character n-grams too. Default: only for Chinese. */
  subwords?: boolean;
  /** Writes words in lower case, not as they are usually written. */
  lowerCase?: boolean;
  /** The text is cut into tokens already: only spaces divide it, and Chinese is not simplified. */
  tokenised?: boolean;
  /** Default: one for each core. With one, the same seed gives the same vectors. */
  threads?: number;
  seed?: number;
  onProgress?: (text: string) => void;
}

export const FEWEST_TOKENS = 1000;
const FEWEST_WORDS = 10;

/** Trains word vectors by skip-gram. Each text is a file, a folder, or a data set such as "text-en". */
export async function embed(
  texts: readonly string[],
  options: EmbedOptions = {},
): Promise<WordVectors> {
  if (texts.length === 0) throw new InputError("no text was given to train on");
  return embedLines(openText(texts), texts.slice(0, 3).join(", "), options);
}

/** The same for batches of lines. `name` is what messages call them. */
export async function embedLines(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  name: string,
  options: EmbedOptions,
): Promise<WordVectors> {
  const { dimensions = 100, window = 3, minCount = 5, threads = cores(), seed = 1 } = options;
  const { lowerCase = false, tokenised = false, onProgress } = options;
  requireWhole("dimensions", dimensions, 1, limits.dimensions);
  requireWhole("window", window, 1, optionLimits.window);
  requireWhole("minCount", minCount);
  requireWhole("threads", threads, 1, optionLimits.threads);
  requireWhole("epochs", options.epochs ?? 1, 1, optionLimits.epochs);
  requireSeed(seed);
  const lexicon = new Lexicon(tokenised);
  const plain = new IdFile();
  const joined = new IdFile();
  try {
    for await (const lines of batches) {
      for (const line of lines) lexicon.read(line, plain);
      onProgress?.(`reading: ${count(lexicon.tokens)} words`);
    }
    const { counts, tokens } = lexicon;
    const frequent = counts.filter((times) => times >= minCount).length;
    if (tokens < FEWEST_TOKENS || frequent < FEWEST_WORDS) {
      throw new InputError(
        `${name}: too little text to train on: ${count(tokens)} words, and ${count(frequent)} distinct ones that occur ${minCount} times or more. The least is ${count(FEWEST_TOKENS)} and ${FEWEST_WORDS}; good vectors take a million words`,
      );
    }
    const named = namePhrases(lexicon, [...(options.names?.values() ?? [])].flat());
    const least = Math.max(40, tokens / 100_000);
    const phrases = named.concat(
      options.phrases === false ? [] : frequentPairs(plain, counts, tokens, least),
    );
    plain.flush();
    if (phrases.length > 0) joinPhrases(plain, joined, phrases, counts.length);
    const vocabulary = vocabularyOf(lexicon, phrases, { minCount, lowerCase });
    const commonest = vocabulary.words.slice(0, 100);
    const subwords = options.subwords ?? commonest.filter(isChinese).length > commonest.length / 2;
    const epochs = options.epochs ?? Math.max(5, Math.min(20, Math.round(20e6 / tokens)));
    const started = performance.now();
    const matrix = await trainSkipGram(phrases.length > 0 ? joined : plain, vocabulary, phrases, {
      dimensions,
      epochs,
      window,
      subwords,
      seed,
      threads: Math.min(threads, Math.ceil(tokens / 10_000)),
      onProgress(done) {
        const speed = Math.round((done * epochs * tokens) / (performance.now() - started)) * 1000;
        onProgress?.(
          `training: ${Math.floor(100 * done)}% of ${epochs} epochs, ${count(speed)} words/s`,
        );
      },
    });
    return new WordVectors(vocabulary.words, dimensions, matrix);
  } finally {
    plain.close();
    joined.close();
  }
}
