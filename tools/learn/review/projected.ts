import { alignSentences, type ProjectedSentence } from "../../../lib/projection/project.js";
import type { Correction } from "../../../lib/tagging/corrections/format.js";
import { overlap } from "../../../lib/tagging/corrections/phrases.js";
import type { Corpus } from "../../../lib/text/corpus.js";
import { applyCorrections } from "./apply.js";
import type { ReviewSentence } from "./groups.js";
import { withLikelyMisses } from "./misses.js";

/** A projection after corrections. A corrected name is certain, and keeps its source entity. */
export function correctProjection(
  projected: ProjectedSentence[],
  corrections: readonly Correction[],
): ReviewSentence[] {
  const { corpus, settled } = applyCorrections(projected, corrections);
  return projected.map((sentence, s) => ({
    ...sentence,
    settled: settled[s],
    spans: corpus[s].spans.map((span) => ({
      confidence: 1,
      source: sentence.spans.find((old) => old.source && overlap(old, span))?.source,
      ...span,
    })),
  }));
}

/** A projection's sentences beside their sources, with its likely misses. */
export function projectionForReview(
  source: Corpus,
  projected: readonly ReviewSentence[],
): ReviewSentence[] {
  // The paper's network pairs no entities, so it cannot be said to have lost one.
  const paired = projected.some(({ spans }) => spans.some((span) => span.source));
  return withLikelyMisses(
    projected.map((sentence, s) => ({ ...sentence, source: source[s] })),
    paired ? alignSentences(source, projected) : undefined,
  );
}
