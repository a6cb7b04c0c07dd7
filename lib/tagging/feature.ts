import { InputError, quote } from "../errors.js";
import type { Vector } from "../numeric/arrays.js";
import type { Tokens } from "../text/corpus.js";

/** Your own knowledge of each token, for a tagger to learn from. Numbers near 1 in size work best. */
export interface Feature {
  /** A saved tagger asks for the feature again by this name. */
  name: string;
  /** How many numbers each token gets. */
  size: number;
  /** A row for each token of a sentence. */
  of: (tokens: readonly string[]) => readonly Vector[] | Promise<readonly Vector[]>;
}

/** A feature as a tagger holds it: some columns of its input. A tagger stacks any number. */
export interface FeatureColumns {
  size: number;
  /** If the numbers are several layers side by side, the tagger learns a mix of those. */
  layers?: number;
  /** Whether a word's numbers depend on its neighbours. */
  contextual?: boolean;
  /** For a slow feature: a name that holds its settings, and the weights or the model that it runs. */
  cacheKey?: { name: string; weights?: Float32Array; transformer?: string };
  /** What a tagger does to each row: (value − mean) · scale. */
  standardisation?: { means: number[]; scales: number[] };
  /** For each sentence, a row for each token. */
  of: (sentences: readonly Tokens[]) => Promise<Float32Array[]>;
}

/** A slow feature's rows for each sentence, from a cache if there is one. */
export type CachedRows = (
  feature: FeatureColumns,
  sentences: readonly Tokens[],
) => Promise<Float32Array[]>;

/** A feature of single words. An empty row is all zeros. */
export function byWord(size: number, rowOf: (word: string) => Vector): FeatureColumns {
  return {
    size,
    of: (sentences) =>
      Promise.resolve(
        sentences.map((tokens) => {
          const rows = new Float32Array(tokens.length * size);
          tokens.forEach((token, i) => rows.set(rowOf(token), i * size));
          return rows;
        }),
      ),
  };
}

/** A user's feature, with a check on what it gives. */
export function columnsOf(feature: Feature): FeatureColumns {
  const { name, size } = feature;
  async function rowsOf(tokens: Tokens): Promise<Float32Array> {
    const rows = await feature.of(tokens);
    const values = Float32Array.from(rows.flatMap((row) => Array.from(row)));
    const fits = rows.length === tokens.length && rows.every(({ length }) => length === size);
    if (fits && values.every(Number.isFinite)) return values;
    throw new InputError(
      `the feature ${quote(name)} must give ${size} finite number(s) for each of the ${tokens.length} tokens of ${quote(tokens.join(" "))}`,
    );
  }
  return {
    size,
    contextual: true,
    async of(sentences) {
      const all: Float32Array[] = [];
      for (const tokens of sentences) all.push(await rowsOf(tokens));
      return all;
    },
  };
}
