import type { Corpus, Sentence, Span, Tokens } from "./corpus.js";

const capitalised = (token: string): boolean => /^\p{Lu}/u.test(token);

/** How often a word has a capital, and how often not, where it does not open a sentence. */
export type CapitalCounts = (word: string) => [number, number];

export function capitalCounts(sentences: readonly Tokens[]): CapitalCounts {
  const counts = new Map<string, [number, number]>();
  for (const tokens of sentences) {
    tokens.forEach((token, i) => {
      if (opens(tokens, i)) return;
      const ofWord = counts.get(token.toLowerCase()) ?? [0, 0];
      ofWord[Number(!capitalised(token))]++;
      counts.set(token.toLowerCase(), ofWord);
    });
  }
  return (word) => counts.get(word.toLowerCase()) ?? [0, 0];
}

const opens = (tokens: Tokens, i: number): boolean => i === 0 || /^["“:]$/.test(tokens[i - 1]);

/**
 * Finds runs of capitalised words. A word that opens a sentence counts only if the text does
 * not mostly write it small.
 */
export function capitalRuns(countsOf: CapitalCounts): (tokens: Tokens) => Omit<Span, "type">[] {
  return (tokens) => {
    const runs: Omit<Span, "type">[] = [];
    tokens.forEach((token, i) => {
      if (!capitalised(token)) return;
      const [big, small] = countsOf(token);
      const last = runs.at(-1);
      if (last?.end === i) last.end++;
      else if (!(opens(tokens, i) && small > big)) runs.push({ start: i, end: i + 1 });
    });
    return runs;
  };
}

/** The baseline that needs nothing: each run of capitalised words is a person. */
export function capitalRule(sentences: readonly Pick<Sentence, "tokens">[]): Corpus {
  const runsOf = capitalRuns(capitalCounts(sentences.map(({ tokens }) => tokens)));
  return sentences.map(({ tokens }) => ({
    tokens,
    // The rule is for the middle of a sentence, so a word alone at its start is left out.
    spans: runsOf(tokens).flatMap((run) => (run.end > 1 ? { ...run, type: "PER" } : [])),
  }));
}
