// The learned-from text as the tagger now tags it, with its doubts, for the report and the workbench.
import { corrector } from "../review/apply.js";
import type { Correction } from "../review/format.js";
import type { ReviewSentence } from "../review/groups.js";
import { overlap } from "../review/phrases.js";
import { candidatesOf } from "../tagging/linear/spans.js";
import type { Prepared } from "./prepare.js";

/** The raw text, which is most like what will be tagged; or, if there is none, the translations. */
export function forReview(
  { text, english, projected, student }: Prepared,
  corrections: readonly Correction[],
): ReviewSentence[] {
  const correct = corrector(corrections);
  const sentences: Pick<ReviewSentence, "tokens" | "source">[] =
    text.length > 0
      ? text.map((tokens) => ({ tokens }))
      : projected.map(({ tokens }, s) => ({ tokens, source: english[s] }));
  return sentences
    .filter(({ tokens }) => !student.encoder || student.hasStates(tokens))
    .map(({ tokens, source }) => {
      const candidates = candidatesOf(tokens, student.marginals(tokens), student.types);
      const found = candidates.filter(({ confidence }) => confidence >= student.threshold);
      const { spans, settled } = correct({ tokens, spans: found });
      const doubtful = candidates.filter((guess) => !spans.some((span) => overlap(span, guess)));
      const scored = spans.map((span) => ({ confidence: 1, ...span }));
      return { tokens, source, spans: scored, doubtful, settled };
    });
}
