// A reviewer who never errs: names on the review page are answered from a corpus's true tags.
import type { Correction } from "../../lib/tagging/corrections/format.js";
import { overlap } from "../../lib/tagging/corrections/phrases.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { commonest, type Corpus, type Span } from "../../lib/text/corpus.js";
import type { Mention, NameGroup } from "../../tools/learn/review/groups.js";

/** What the true tags say of one mention, over its own words and those of any name that it touches. */
function answerTo({ sentence, span }: Mention, truth: readonly Span[]): Correction {
  const touched = truth.filter((entity) => overlap(entity, span));
  const start = Math.min(span.start, ...touched.map((entity) => entity.start));
  const end = Math.max(span.end, ...touched.map((entity) => entity.end));
  return {
    tokens: sentence.tokens.slice(start, end),
    spans: touched.map((entity) => ({
      start: entity.start - start,
      end: entity.end - start,
      type: entity.type,
    })),
  };
}

/** One correction for each name, and for all its mentions: the one that most of them call for. */
export function answers(groups: readonly NameGroup[], gold: Corpus): Correction[] {
  const truths = new Map(gold.map(inWords).map(({ tokens, spans }) => [tokens.join(" "), spans]));
  return groups.map(({ mentions }) => {
    const all = mentions.map((mention) =>
      answerTo(mention, truths.get(mention.sentence.tokens.join(" ")) ?? []),
    );
    return JSON.parse(commonest(all.map((answer) => JSON.stringify(answer)))) as Correction;
  });
}
