import { Random } from "../../lib/numeric/random.js";
import { textOf } from "../../lib/projection/name-pairs.js";
import type { Correction } from "../../lib/tagging/corrections/format.js";
import { spell } from "../../lib/tagging/corrections/phrases.js";
import type { LinearTagger } from "../../lib/tagging/linear/linear-tagger.js";
import { capitalRule } from "../../lib/text/capitals.js";
import { type Corpus, tally, type Tokens, withOnlyTypes } from "../../lib/text/corpus.js";
import type { Gazetteer } from "../../lib/text/gazetteer.js";
import { scoreSpans } from "../../lib/text/score.js";
import { spanErrors } from "../../lib/text/span-errors.js";
import { tokenise } from "../../lib/text/tokenise.js";
import { openCorpus } from "../../tools/io/datasets/open.js";
import { openBible, openParallel } from "../../tools/io/datasets/parallel.js";
import { openSentences } from "../../tools/io/datasets/texts.js";
import type { TextPair } from "../../tools/io/parallel/pair.js";
import { inputsOf } from "../../tools/learn/inputs.js";
import { type Labels, NAME_TYPES, NO_LABELS } from "../../tools/learn/labels.js";
import { nameGroups } from "../../tools/learn/review/groups.js";
import { forReview } from "../../tools/learn/review/learned.js";
import { type Context, runStages } from "../../tools/learn/stage.js";
import {
  DEFAULT_ENCODER,
  ENGLISH_TEACHER,
  type LearnStage,
  openContext,
  QUICK_STAGES,
  SLOW_STAGES,
} from "../../tools/learn/stages.js";
import { type Experiment, rememberLast, rounded } from "../../tools/sweeps/experiment.js";
import { answers } from "./answers.js";
import { type ConfidenceBin, confidenceBins } from "./calibration.js";
import { estimateF1, type F1Estimate } from "./learning-controls.js";

export interface LearningSettings {
  language: string;
  /** A name for this kind of trial. */
  variant: string;
  /** Files of translations, and a Bible. */
  parallel?: string[];
  bible?: string;
  /** Raw text. For `corrections` it must be a corpus, whose tags then answer them. */
  text?: string;
  /** A Bible whose verses are the raw text, in place of `text`. */
  bibleAsText?: string;
  /** The corpus that judges. */
  test: string;
  /** With its English side, three quarters of `test` are translations, and this one, from 0 to 3, judges. */
  heldOut?: { source: string; quarter: number };
  /** A corpus by which to choose settings, and to check the scores of names. */
  dev?: string;
  /** So many of each type's commonest names in `text`, a corpus, stand in for a user's list. */
  listed?: number;
  /** Only so many translations are drawn, the same for every seed. */
  pairs?: number;
  teacher?: string;
  encoder?: string;
  without?: LearnStage[];
  /** So many names from the top of the review page are answered, and the tagger learns again. */
  corrections?: number;
  /** The judge is also tagged in small letters, and in capitals. */
  recased?: boolean;
  seed: number;
}

/** Span scores in percent over PER, LOC and ORG. */
export interface LearningResult extends F1Estimate {
  precision: number;
  recall: number;
  types: Record<string, number>;
  /** F1 with all the judge's types counted, of which the tagger finds no other. */
  allTypes: number;
  /** F1 of the capitals rule, and of the tagger after the corrections. */
  capitals: number;
  corrected?: number;
  /** The mistakes of each kind, as `spanErrors` names them. */
  errors: Record<string, number>;
  /** With `recased`: F1 in small letters, and in capitals. */
  lower?: number;
  upper?: number;
  /** With `dev`: its F1, and its reliability table. */
  devF1?: number;
  confidence?: ConfidenceBin[];
  /** The translations that were dropped, since they hold a sentence of `test` or `dev`. */
  dropped: number;
  /** The judge's sentences, and how many of them are also in the raw text. */
  sentences: number;
  inText: number;
}

type Data = Omit<LearningSettings, "language" | "variant" | "corrections" | "recased" | "seed">;

const SLOW: LearnStage[] = ["text-names", "english-sentences"];
/** A shorter sentence is inside another by chance. */
const FEWEST_LETTERS = 30;

const lettersOf = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The pairs that hold none of a corpus's sentences, however they are spaced and accented. */
function pairsWithout(judged: Corpus, pairs: readonly TextPair[]): TextPair[] {
  const whole = new Set(judged.map(({ tokens }) => lettersOf(tokens.join(""))));
  const long = [...whole].filter(({ length }) => length >= FEWEST_LETTERS);
  return pairs.filter(({ target }) => {
    const letters = lettersOf(target);
    return !whole.has(letters) && !long.some((sentence) => letters.includes(sentence));
  });
}

function commonestNames(corpus: Corpus, size: number): Gazetteer {
  const namesOf = (type: string): string[] =>
    withOnlyTypes(corpus, [type]).flatMap((sentence) =>
      sentence.spans.map((span) => textOf(sentence, span)),
    );
  const ranked = (type: string): string[] =>
    [...tally(namesOf(type))].sort(([, a], [, b]) => b - a).map(([name]) => name);
  return new Map(NAME_TYPES.map((type) => [type, ranked(type).slice(0, size)]));
}

async function openData(data: Data): Promise<{ all: TextPair[]; gold: Corpus }> {
  const { parallel = [], bible, test, heldOut } = data;
  const gold = await openCorpus(test);
  const parts = await Promise.all(parallel.map((file) => openParallel([file])));
  const all = [...parts.flat(), ...(bible ? await openBible([bible]) : [])];
  if (!heldOut) return { all, gold };
  const isHeld = (s: number): boolean => Math.floor((4 * s) / gold.length) === heldOut.quarter;
  const pairs = (await openCorpus(heldOut.source)).flatMap(({ tokens }, s) =>
    isHeld(s) ? [] : { source: tokens.join(" "), target: gold[s].tokens.join(" ") },
  );
  return { all: [...all, ...pairs], gold: gold.filter((_, s) => isHeld(s)) };
}

async function rawTextOf({ text, bibleAsText }: Data): Promise<string[][]> {
  if (bibleAsText) return (await openBible([bibleAsText])).map(({ target }) => tokenise(target));
  return text ? openSentences([text]) : [];
}

const afterSlowStages = rememberLast(
  async (
    data: Data,
  ): Promise<{ context: Context; labels: Labels; gold: Corpus; dropped: number }> => {
    const { text, dev, listed, pairs } = data;
    const { all, gold } = await openData(data);
    const translations = pairsWithout([...gold, ...(dev ? await openCorpus(dev) : [])], all);
    const inputs = inputsOf({
      translations: pairs ? new Random(1).sample(translations, pairs) : translations,
      text: await rawTextOf(data),
      names: text && listed ? commonestNames(await openCorpus(text), listed) : undefined,
    });
    const context = await openContext(inputs, { ...data, dev: undefined, threads: 1 });
    const labels = await runStages(SLOW_STAGES, NO_LABELS, context);
    return { context, labels, gold, dropped: all.length - translations.length };
  },
);

function countShared(gold: Corpus, sentences: readonly Tokens[]): number {
  const learned = new Set(sentences.map((tokens) => spell(tokens).text));
  return gold.filter(({ tokens }) => learned.has(spell(tokens).text)).length;
}

/** Runs the stages of `learn`, and scores the tagger on true tags. */
export const learningExperiment: Experiment<LearningSettings, LearningResult> = {
  name: "learningExperiment",
  module: __filename,
  sources: ({ parallel = [], bible, text, bibleAsText, test, dev, heldOut }) =>
    [...parallel, bible, text, bibleAsText, test, dev, heldOut?.source].filter(
      (source) => source !== undefined,
    ),
  models: ({ teacher = ENGLISH_TEACHER, encoder = DEFAULT_ENCODER }) =>
    [teacher, encoder].filter((model) => model !== "english" && model !== "none"),
  async run({ without = [], corrections, recased, seed, ...settings }) {
    // Variants with the same data share the slow stages.
    const data = { ...settings, language: undefined, variant: undefined };
    const { text, dev } = data;
    const slow = without.filter((stage) => SLOW.includes(stage));
    const { context, labels, gold, dropped } = await afterSlowStages({ ...data, without: slow });
    const { inputs, student } = context;
    const names = withOnlyTypes(gold, NAME_TYPES);
    async function taggerAfter(given: Correction[]): Promise<LinearTagger> {
      const corrected = { ...inputs, corrections: given };
      await runStages(QUICK_STAGES, labels, { ...context, inputs: corrected, seed, without });
      return student.tagger(corrected);
    }
    const f1Of = async (one: LinearTagger, truth: Corpus): Promise<number> =>
      rounded(scoreSpans(truth, await one.tag(truth, { cached: true })).f1);
    const tagger = await taggerAfter([]);
    const tagged = await tagger.tag(gold, { cached: true });
    const score = scoreSpans(names, tagged);
    const result: LearningResult = {
      ...estimateF1(gold, tagged),
      precision: rounded(score.precision),
      recall: rounded(score.recall),
      types: Object.fromEntries(
        Object.entries(score.types).map(([type, { f1 }]) => [type, rounded(f1)]),
      ),
      allTypes: rounded(scoreSpans(gold, tagged).f1),
      capitals: rounded(scoreSpans(names, capitalRule(gold)).f1),
      errors: Object.fromEntries(tally(spanErrors(names, tagged).map(({ kind }) => kind))),
      sentences: gold.length,
      dropped,
      inText: countShared(gold, inputs.text),
    };
    if (dev) {
      const truth = withOnlyTypes(await openCorpus(dev), NAME_TYPES);
      const scored = await tagger.tag(truth, { cached: true, confidence: true });
      result.devF1 = rounded(scoreSpans(truth, scored).f1);
      result.confidence = confidenceBins(truth, scored);
    }
    if (recased) {
      const written = (change: (token: string) => string): Corpus =>
        names.map(({ tokens, spans }) => ({ tokens: tokens.map(change), spans }));
      result.lower = await f1Of(
        tagger,
        written((token) => token.toLowerCase()),
      );
      result.upper = await f1Of(
        tagger,
        written((token) => token.toUpperCase()),
      );
    }
    if (corrections && text) {
      const groups = nameGroups(forReview(tagger, labels, context), corrections);
      const given = answers(groups, withOnlyTypes(await openCorpus(text), NAME_TYPES));
      result.corrected = await f1Of(await taggerAfter(given), names);
    }
    await student.encoder?.close();
    return result;
  },
  check: {
    tolerances: { f1: 1, precision: 1, recall: 1, capitals: 0.01 },
    kind: () => "learn",
    cost: ({ encoder, teacher, parallel = [], bible }) =>
      encoder === "none" && teacher === "english" ? 10 * parallel.length + (bible ? 40 : 0) : 600,
  },
};
