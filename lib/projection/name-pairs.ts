import { count, InputError } from "../errors.js";
import type { Corpus, Sentence, Span } from "../text/corpus.js";
import type { ProjectedSentence } from "./project.js";

/** A name, its translation, how often the two were paired, and how surely on average. */
export interface ProjectedName {
  source: string;
  target: string;
  type: string;
  count: number;
  confidence: number;
}

export function textOf({ tokens }: Pick<Sentence, "tokens">, { start, end }: Span): string {
  return tokens.slice(start, end).join(" ");
}

/** The bilingual name list of a projection, the best attested first. */
export function projectedNames(
  corpus: Corpus,
  projected: readonly ProjectedSentence[],
): ProjectedName[] {
  if (corpus.length !== projected.length)
    throw new InputError(
      `the source has ${count(corpus.length)} sentences, but the projection has ${count(projected.length)}`,
    );
  const names = new Map<string, ProjectedName>();
  projected.forEach((sentence, s) => {
    for (const span of sentence.spans) {
      if (!span.source) continue;
      const pair = {
        source: textOf(corpus[s], span.source),
        target: textOf(sentence, span),
        type: span.type,
      };
      const name = names.get(JSON.stringify(pair)) ?? { ...pair, count: 0, confidence: 0 };
      name.confidence += (span.confidence - name.confidence) / ++name.count;
      names.set(JSON.stringify(pair), name);
    }
  });
  return [...names.values()].sort((a, b) => b.count * b.confidence - a.count * a.confidence);
}
