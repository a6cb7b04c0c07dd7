import { range } from "../../../lib/numeric/arrays.js";
import { addTo } from "../../../lib/numeric/groups.js";
import { alignSentences, type ProjectedSentence } from "../../../lib/projection/project.js";
import { corrector } from "../../../lib/tagging/corrections/apply.js";
import type { Correction } from "../../../lib/tagging/corrections/format.js";
import {
  contains,
  overlap,
  spell,
  type Stretch,
} from "../../../lib/tagging/corrections/phrases.js";
import { capitalCounts, capitalRuns } from "../../../lib/text/capitals.js";
import { commonest, type Corpus, type Span, tally } from "../../../lib/text/corpus.js";
import { isWord } from "../../../lib/text/tokenise.js";
import type { ReviewSentence, ScoredSpan } from "./groups.js";

/** A projection after corrections. A corrected name is certain, and keeps its source entity. */
export function correctProjection(
  projected: ProjectedSentence[],
  corrections: readonly Correction[],
): ReviewSentence[] {
  const correct = corrector(corrections);
  return projected.map((sentence) => {
    const { spans, settled } = correct(sentence);
    const sourceOf = (span: Span): Span | undefined =>
      sentence.spans.find((old) => old.source && overlap(old, span))?.source;
    const scored = spans.map((span) => ({ confidence: 1, source: sourceOf(span), ...span }));
    return { ...sentence, settled, spans: scored };
  });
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

/** A sentence's links from 0 to 1: a row for each source token, a column for each of its own. */
type Links = (sentence: number) => number[][];

/** A lost source entity is translated somewhere, even if alignment has little idea where. */
const LEAST_LINK = 0.2;

const isUntagged = ({ spans }: ReviewSentence, stretch: Stretch): boolean =>
  !spans.some((span) => overlap(span, stretch));

const textOf = ({ tokens }: ReviewSentence, { start, end }: Stretch): string =>
  spell(tokens.slice(start, end)).text;

/** Untagged phrases that are tagged elsewhere, each as likely as it is often tagged. */
function taggedElsewhere(sentences: readonly ReviewSentence[]): ScoredSpan[][] {
  const typesOf = new Map<string, string[]>();
  for (const sentence of sentences)
    for (const span of sentence.spans) addTo(typesOf, textOf(sentence, span), span.type);
  const beginnings = new Set(
    [...typesOf.keys()].flatMap((name) => range(name.length).map((i) => name.slice(0, i + 1))),
  );
  const untagged = sentences.map((sentence) => {
    const { text, offsets } = spell(sentence.tokens);
    const found: (Stretch & { types: string[] })[] = [];
    for (let start = 0; start < offsets.length; start++) {
      for (let end = start + 1; end < offsets.length; end++) {
        const phrase = text.slice(offsets[start], offsets[end]);
        if (!beginnings.has(phrase) || !isUntagged(sentence, { start, end })) break;
        const types = typesOf.get(phrase);
        if (types && offsets[end - 1] < offsets[end]) found.push({ start, end, types });
      }
    }
    return found;
  });
  const misses = tally(untagged.flat().map(({ types }) => types));
  return untagged.map((found) =>
    found.map(({ start, end, types }) => {
      const confidence = types.length / (types.length + (misses.get(types) ?? 0) + 1);
      return { start, end, type: commonest(types), confidence };
    }),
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
      const probability = (taggedShare * capitalised) / (capitalised + small + 1);
      const times = repeats.get(textOf(sentences[s], run)) ?? 1;
      return { ...run, type, confidence: probability / Math.sqrt(times) };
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
