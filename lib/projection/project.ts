import weights from "../../data/projection-weights.json";
import { InputError, requireChoice, requireWhole } from "../errors.js";
import { requireSeed } from "../limits.js";
import { type Corpus, type Sentence, type Span, tally, withSpans } from "../text/corpus.js";
import { agreement, alignWords } from "./align.js";
import type { Aligner } from "./aligner.js";
import { FEATURES } from "./candidates.js";
import { rankOptions, settle } from "./choose.js";
import { CorpusStatistics } from "./corpus-statistics.js";
import { gatherEvidence } from "./evidence.js";
import { trainPaperNetwork } from "./paper.js";
import { requireParallel } from "./parallel.js";
import { type ProjectedSpan, spreadNames } from "./spread.js";
import { sideOf } from "./word-pairs.js";
import type { Translation } from "./word-types.js";

export interface ProjectedSentence extends Sentence {
  spans: ProjectedSpan[];
}

export interface ProjectOptions {
  /** By word alignment, the default, or by the Ewondo paper's network. */
  method?: "align" | "paper";
  /** What links the words, for the method `"align"`. Default: `hmmAligner`. */
  aligner?: Aligner;
  /** Only the network draws random numbers. */
  seed?: number;
}

function byAlignment(source: Corpus, target: Translation, aligner?: Aligner): ProjectedSentence[] {
  const table: Record<string, number[]> = weights;
  const [first, second] = [0, 1].map((pass) => FEATURES.map((name) => table[name][pass]));
  const evidence = gatherEvidence(source, target, aligner);
  // The first pass shows how this text writes its names, and the second uses that.
  const guesses = rankOptions(evidence, new CorpusStatistics(evidence), first);
  const statistics = new CorpusStatistics(evidence, guesses);
  const ranked = rankOptions(evidence, statistics, second);
  const projected = evidence.mentions.map((mentions) =>
    [...settle(mentions, ranked)]
      .filter(([, { end }]) => end > 0)
      .map(([{ span }, { start, end, probability }]): ProjectedSpan => ({
        start,
        end,
        type: span.type,
        confidence: probability,
        source: span,
      })),
  );
  spreadNames(evidence.target.sentences, projected);
  for (const spans of projected) spans.sort((a, b) => a.start - b.start);
  return target.map((sentence, s) => withSpans(sentence, projected[s]));
}

/** The last fold's tags. An entity's confidence is the share of the folds that found it. */
function byNetwork(source: Corpus, target: Translation, seed?: number): ProjectedSentence[] {
  const folds = trainPaperNetwork(source, target, { seed });
  return folds[folds.length - 1].tagged.map(({ spans }, s) => {
    const votes = tally(
      folds.flatMap(({ tagged }) => tagged[s].spans.map((span) => JSON.stringify(span))),
    );
    const shareOf = (span: Span): number => (votes.get(JSON.stringify(span)) ?? 0) / folds.length;
    const judged = spans.map((span) => ({ ...span, confidence: shareOf(span) }));
    return withSpans(target[s], judged);
  });
}

/** Carries the entities of a tagged text over to its translation, sentence for sentence. */
export function project(
  source: Corpus,
  target: Translation,
  options: ProjectOptions = {},
): ProjectedSentence[] {
  const { method = "align", aligner, seed } = options;
  requireChoice("method", method, ["align", "paper"]);
  if (aligner && method === "paper") throw new InputError("the paper's network uses no word links");
  requireSeed(seed);
  requireParallel(source, target);
  return method === "paper"
    ? byNetwork(source, target, seed)
    : byAlignment(source, target, aligner);
}

/**
 * Aligns a parallel text. The result gives any sentence's links from 0 to 1, with a row for each
 * source token and a column for each target token.
 */
export function alignSentences(
  source: Corpus,
  target: Translation,
): (sentence: number) => number[][] {
  requireParallel(source, target);
  const [from, to] = [source, target].map((side) => side.map(({ tokens }) => tokens));
  const linksOf = alignWords(sideOf(from), sideOf(to));
  return (s) => {
    requireWhole("the sentence's index", s, 0, source.length - 1);
    const links = linksOf(s);
    return from[s].map((_, i) => to[s].map((_token, j) => agreement(links, i * to[s].length + j)));
  };
}
