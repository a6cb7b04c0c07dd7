import { addTo } from "../../../lib/numeric/groups.js";
import {
  contains,
  overlap,
  phraseFinder,
  spell,
  type Stretch,
} from "../../../lib/tagging/corrections/phrases.js";
import { capitalCounts, capitalRuns } from "../../../lib/text/capitals.js";
import { commonest, type Span, tally } from "../../../lib/text/corpus.js";
import { isWord } from "../../../lib/text/tokenise.js";
import type { ReviewSentence, ScoredSpan } from "./groups.js";

/** A sentence's links from 0 to 1: a row for each source token, a column for each of its own. */
export type Links = (sentence: number) => number[][];

/** A lost source entity is translated somewhere, even if alignment has little idea where. */
const LEAST_LINK = 0.2;

const isUntagged = ({ spans }: ReviewSentence, stretch: Stretch): boolean =>
  !spans.some((span) => overlap(span, stretch));

const textOf = ({ tokens }: ReviewSentence, { start, end }: Stretch): string =>
  spell(tokens.slice(start, end)).text;

/** Untagged phrases that are tagged elsewhere, each as likely as it is often tagged. */
function taggedElsewhere(sentences: readonly ReviewSentence[]): ScoredSpan[][] {
  const typesOf = new Map<string, string[]>();
  for (const sentence of sentences) {
    for (const span of sentence.spans) {
      const text = textOf(sentence, span);
      addTo(typesOf, text, span.type);
    }
  }
  const find = phraseFinder(
    Array.from(typesOf, ([text, types]) => [
      text,
      { type: commonest(types), tagged: types.length },
    ]),
  );
  const untagged = sentences.map((sentence) =>
    find(spell(sentence.tokens)).filter((match) => isUntagged(sentence, match)),
  );
  const untaggedCounts = tally(untagged.flat().map(({ value }) => value));
  return untagged.map((matches) =>
    matches.map(({ start, end, value: name }) => ({
      start,
      end,
      type: name.type,
      confidence: name.tagged / (name.tagged + (untaggedCounts.get(name) ?? 0) + 1),
    })),
  );
}

/**
 * Runs of capitalised words, each as likely as this text's such runs are often tagged, and less so
 * the more often it went untagged: that is the mark of a title, or of a German noun.
 */
function untaggedCapitals(sentences: readonly ReviewSentence[], type: string): ScoredSpan[][] {
  // A capital may follow a prefix, as in Zulu's "eGoli".
  const stems = sentences.map(({ tokens }) =>
    tokens.map((token) => token.replace(/^[\p{Ll}\p{M}]+-?(?=\p{Lu})/u, "")),
  );
  const countsOf = capitalCounts(stems);
  const runs = stems.map(capitalRuns(countsOf)).map((found) => found.filter(({ end }) => end > 1));
  const untagged = runs.map((found, s) => found.filter((run) => isUntagged(sentences[s], run)));
  const taggedShare = 1 - untagged.flat().length / (runs.flat().length + 1);
  const repeats = tally(
    untagged.flatMap((found, s) => found.map((run) => textOf(sentences[s], run))),
  );
  return untagged.map((found, s) =>
    found.map((run) => {
      const [capitalised, small] = countsOf(stems[s][run.end - 1]);
      const chance = (taggedShare * capitalised) / (capitalised + small + 1);
      const times = repeats.get(textOf(sentences[s], run)) ?? 1;
      return { ...run, type, confidence: chance / Math.sqrt(times) };
    }),
  );
}

/** The untagged word best linked to each lost source entity, or the capitalised run that it is in. */
function lostEntities(
  sentence: ReviewSentence,
  linksOf: () => number[][],
  capitals: readonly ScoredSpan[],
): ScoredSpan[] {
  const { tokens, spans, source } = sentence;
  const lost = (source?.spans ?? []).filter((entity) =>
    spans.every((span) => span.source?.start !== entity.start),
  );
  if (lost.length === 0) return [];
  const links = linksOf();
  const words = tokens
    .map((_, start) => ({ start, end: start + 1 }))
    .filter((word) => isWord(tokens[word.start]) && isUntagged(sentence, word));
  return lost.flatMap((entity: Span) => {
    const candidates = words.map((word) => {
      const link = Math.max(...links.slice(entity.start, entity.end).map((row) => row[word.start]));
      const run = capitals.find((stretch) => contains(stretch, word));
      const confidence = 1 - (1 - Math.max(link, LEAST_LINK)) * (1 - (run?.confidence ?? 0));
      return { link, span: { ...(run ?? word), type: entity.type, confidence, source: entity } };
    });
    candidates.sort((a, b) => b.span.confidence - a.span.confidence || b.link - a.link);
    return candidates.at(0)?.span ?? [];
  });
}

/**
 * Gives sentences their `doubtful` spans: capitalised runs, phrases that are tagged elsewhere and,
 * with `links`, the likeliest translations of source entities that were not projected.
 */
export function withLikelyMisses(
  sentences: readonly ReviewSentence[],
  links?: Links,
): ReviewSentence[] {
  const types = sentences.flatMap(({ spans }) => spans.map(({ type }) => type));
  const capitals = untaggedCapitals(sentences, types.length > 0 ? commonest(types) : "PER");
  const repeated = taggedElsewhere(sentences);
  return sentences.map((sentence, s) => {
    const lost = links ? lostEntities(sentence, () => links(s), capitals[s]) : [];
    const doubtful: ScoredSpan[] = [];
    // Where guesses overlap, the one that knows more about the type comes first.
    for (const guesses of [lost, repeated[s], capitals[s]]) {
      for (const guess of guesses.toSorted((a, b) => b.confidence - a.confidence))
        if (!doubtful.some((span) => overlap(span, guess))) doubtful.push(guess);
    }
    return { ...sentence, doubtful: doubtful.sort((a, b) => a.start - b.start) };
  });
}
