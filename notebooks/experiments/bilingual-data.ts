import { addTo } from "../../lib/numeric/groups.js";
import { withFourTypes } from "../../lib/text/corpus.js";
import { simplified } from "../../lib/text/tokenise.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openCorpus, openPairs, openVectors } from "../../tools/io/datasets/open.js";
import { rememberLast } from "../../tools/sweeps/experiment.js";

/** The two sides of a parallel text, with CoNLL's types. */
export const openSides = rememberLast((...sides: string[]) =>
  Promise.all(sides.map(async (side) => withFourTypes(await openCorpus(side)))),
);

/** Two spaces, and the right target rows for some source rows. */
export interface LexiconTask {
  source: WordVectors;
  target: WordVectors;
  right: Map<number, number[]>;
}

export const openLexiconTask = rememberLast(
  async (from: string, to: string, lexicon: string): Promise<LexiconTask> => {
    const source = await openVectors(from, { limit: 50_000 });
    const target = await openVectors(to, { limit: 50_000 });
    const right = new Map<number, number[]>();
    for (const pair of await openPairs(lexicon)) {
      const row = target.find(pair.source);
      const sourceRow = source.find(simplified(pair.target));
      if (row >= 0 && sourceRow >= 0) addTo(right, sourceRow, row);
    }
    return { source, target, right };
  },
);
