import { range } from "../../lib/numeric/arrays.js";
import type { Accuracy } from "../../lib/numeric/statistics.js";
import { requireParallel } from "../../lib/projection/parallel.js";
import { alignSentences, project } from "../../lib/projection/project.js";
import { scoreWordTypes } from "../../lib/projection/word-types.js";
import type { Corpus } from "../../lib/text/corpus.js";
import { scoreSpans } from "../../lib/text/score.js";
import { averaged, type Experiment, rounded } from "../../tools/sweeps/experiment.js";
import { openSides } from "./bilingual-data.js";
import {
  enciphered,
  followLinks,
  lowerCased,
  model1Links,
  shuffled,
} from "./projection-controls.js";

export interface ProjectionSettings {
  /** What the pair of texts is called. */
  text: string;
  source: string;
  /** The translation, with the tags that the projection is scored against. */
  target: string;
  /** `project`, the baseline, or `project` without one of its steps or one kind of evidence. */
  method:
    | "ours"
    | "Model 1"
    | "no choice of span"
    | "no spreading"
    | "no spelling"
    | "no word order"
    | "no capitals";
}

/** Scores are in percent. */
export interface ProjectionResult {
  pairs: number;
  byWord: Accuracy;
  bySpan: Accuracy;
  /** F1 by span in each tenth of the text. */
  byTenth: number[];
  /** The share of the wrong spans that is among the least certain 0, 5, … 100 percent of all spans. */
  caught: number[];
}

/** Where no span is chosen, a token follows only a link of at least this weight. */
const FIRM = 0.5;

const METHODS: Record<ProjectionSettings["method"], (source: Corpus, target: Corpus) => Corpus> = {
  ours: project,
  "Model 1": (source, target) => followLinks(source, target, model1Links(source, target)),
  "no choice of span": (source, target) => {
    const linksOf = alignSentences(source, target);
    const links = target.map(({ tokens }, s) => {
      const bySource = linksOf(s);
      return tokens.map((_, j) => bySource.map((row) => row[j]));
    });
    return followLinks(source, target, links, FIRM);
  },
  "no spreading": (source, target) =>
    project(source, target).map(({ tokens, spans }) => ({
      tokens,
      spans: spans.filter((span) => span.source),
    })),
  "no spelling": (source, target) => project(enciphered(source), target),
  "no word order": (source, target) => project(shuffled(source), target),
  "no capitals": (source, target) =>
    project(source, lowerCased(target)).map(({ spans }, s) => ({ ...target[s], spans })),
};

function caughtByReview(gold: Corpus, tagged: Corpus): number[] {
  const isWrong = tagged
    .flatMap(({ spans }, s) =>
      spans.map((span) => ({
        confidence: span.confidence ?? 1,
        right: scoreSpans([gold[s]], [{ spans: [span] }]).correct > 0,
      })),
    )
    .sort((a, b) => a.confidence - b.confidence)
    .map(({ right }) => !right);
  const wrongIn = (percent: number): number =>
    isWrong.slice(0, (isWrong.length * percent) / 100).filter(Boolean).length;
  return range(21).map((step) => rounded((100 * wrongIn(5 * step)) / (wrongIn(100) || 1)));
}

/** Projects a text that is tagged on both sides by one method. A trial always gives the same result. */
export const projectionExperiment: Experiment<ProjectionSettings, ProjectionResult> = {
  name: "projectionExperiment",
  module: __filename,
  sources: ({ source, target }) => [source, target],
  async run(settings) {
    const [source, gold] = await openSides(settings.source, settings.target);
    requireParallel(source, gold, [settings.source, settings.target]);
    const tagged = METHODS[settings.method](source, gold);
    const tenthOf = (side: Corpus, tenth: number): Corpus =>
      side.filter((_, s) => Math.floor((10 * s) / side.length) === tenth);
    return {
      pairs: gold.length,
      byWord: averaged(scoreWordTypes(gold, tagged)),
      bySpan: averaged(scoreSpans(gold, tagged)),
      byTenth: range(10).map((i) => rounded(scoreSpans(tenthOf(gold, i), tenthOf(tagged, i)).f1)),
      caught: caughtByReview(gold, tagged),
    };
  },
  check: {
    tolerances: { byWord: 0.3, bySpan: 0.3 },
    // The ablations only change what `project` is given, or what is kept of its answer.
    kind: ({ method }) => (method === "Model 1" ? method : "project"),
    cost: ({ pairs }) => pairs / 500,
  },
};
