import { range } from "../../lib/numeric/arrays.js";
import { Random } from "../../lib/numeric/random.js";
import { growSpheres } from "../../lib/spheres/open/grow.js";
import type { Correction } from "../../lib/tagging/corrections/format.js";
import { inWords, type LinearTagger } from "../../lib/tagging/linear/linear-tagger.js";
import type { ReadSentence } from "../../lib/tagging/open/mention-reader.js";
import { guessOf } from "../../lib/tagging/open/open-types.js";
import { type Corpus, groupBy, type Span, tally } from "../../lib/text/corpus.js";
import { type Gazetteer, gazetteerOf } from "../../lib/text/gazetteer.js";
import { scoreSpans } from "../../lib/text/score.js";
import { spanErrors } from "../../lib/text/span-errors.js";
import { openCorpus, openVectors } from "../../tools/io/datasets/open.js";
import { inputsOf } from "../../tools/learn/inputs.js";
import { NO_LABELS } from "../../tools/learn/labels.js";
import { type LearnedOpenTypes, learnOpenTypes } from "../../tools/learn/open-types.js";
import { nameGroups } from "../../tools/learn/review/groups.js";
import { forReview } from "../../tools/learn/review/learned.js";
import type { Context } from "../../tools/learn/stage.js";
import { openContext } from "../../tools/learn/stages.js";
import { READER_ENCODERS } from "../../tools/models/taggers/readers.js";
import { type Experiment, rememberLast, rounded } from "../../tools/sweeps/experiment.js";
import { answers } from "./answers.js";
import { logisticRegression, nearestName, staticSpheres, type Typer } from "./open-controls.js";

export interface OpenSettings {
  /** The list is drawn from the first corpus. All of them are raw text. */
  text: string[];
  /** The corpus that judges. */
  test: string;
  language: string;
  /** The types to list. Default: all but `misc`. */
  types?: string[];
  /** How many names of each type, and which draw of them. */
  names: number;
  seed: number;
  /** How many words of the raw text are read. */
  words?: number;
  /** Adds the controls. Each gets the threshold that is best on the raw text's own tags. */
  controls?: boolean;
  /** So many names of each sphere are decided on the review page, and the spheres fitted again. */
  decisions?: number;
}

/** Span scores in percent. */
export interface OpenResult {
  f1: number;
  precision: number;
  recall: number;
  byType: Record<string, number>;
  /** The mistakes of each kind, as `spanErrors` names them. */
  errors: Record<string, number>;
  /** F1 of the list matched as written, and after the decisions. */
  list: number;
  decided?: number;
  /** With `controls`: F1 of each, and of our spheres on the true spans, and one at a time. */
  others?: Record<string, number>;
}

/** Types count as they are spelled: a corpus may have both "location" and "place". */
const ofTypes = (corpus: Corpus, types: readonly string[]): Corpus =>
  corpus.map(({ tokens, spans }) => ({
    tokens,
    spans: spans.filter(({ type }) => types.includes(type)),
  }));

export function drawNames(
  corpus: Corpus,
  { types, names, seed }: Pick<OpenSettings, "types" | "names" | "seed">,
): Gazetteer {
  const all = gazetteerOf(
    corpus.flatMap(({ tokens, spans }) =>
      spans.map(({ start, end, type }) => [tokens.slice(start, end).join(" "), type] as const),
    ),
  );
  const random = new Random(seed);
  const listed = types ?? [...all.keys()].filter((type) => type !== "misc");
  return new Map(listed.map((type) => [type, random.sample(all.get(type) ?? [], names)]));
}

interface Fitted extends LearnedOpenTypes {
  context: Context;
  tagger: LinearTagger;
}

async function fit(
  raw: Corpus,
  names: Gazetteer,
  settings: OpenSettings,
  corrections?: Correction[],
): Promise<Fitted> {
  const inputs = inputsOf({ text: raw.map(({ tokens }) => tokens), names, corrections });
  const context = await openContext(inputs, {
    language: settings.language,
    words: settings.words,
    threads: 1,
  });
  const learned = await learnOpenTypes(context);
  if (!learned) throw new Error("these types get no spheres");
  return { ...learned, context, tagger: context.student.tagger(inputs, learned.openTypes) };
}

const openGlove = rememberLast(() => openVectors("glove", { limit: 100_000 }));

/** F1 of the controls, and of parts of our method. They are scored in the tagger's words. */
async function othersOf(
  fitted: Fitted,
  names: Gazetteer,
  raw: Corpus,
  test: Corpus,
): Promise<Record<string, number>> {
  const {
    openTypes: { reader, spheres },
    seeds,
    rivals,
    text,
    tagger,
  } = fitted;
  const [tuning, judge] = await Promise.all(
    [raw, test].map(async (corpus) => {
      const gold = ofTypes(corpus.map(inWords), [...names.keys()]);
      return {
        gold,
        sentences: await reader.read(gold.map(({ tokens }) => tokens)),
      };
    }),
  );
  type Guessed = (Span & { score: number })[][];
  const typed = (sentences: readonly ReadSentence[], typer: Typer): Guessed =>
    sentences.map(({ words, mentions }) =>
      mentions.map((mention) => ({
        ...mention,
        ...typer(mention, words.slice(mention.start, mention.end)),
      })),
    );
  /** The listed names override each method, as they do ours. */
  function f1Of(gold: Corpus, guessed: Guessed, least: number): number {
    const tagged = gold.map(({ tokens }, s) => {
      const guesses = guessed[s].map((span) => ({
        ...span,
        confidence: 1,
        distance: 0,
        caught: span.score >= least,
      }));
      return tagger.decide(tokens, [], guesses);
    });
    return scoreSpans(gold, tagged).f1;
  }
  function tuned(typer: Typer): number {
    const guessed = typed(tuning.sentences, typer);
    const scores = guessed
      .flat()
      .map(({ score }) => score)
      .sort((a, b) => a - b);
    const cuts = range(12).map((i) => scores[Math.floor((i * scores.length) / 20)]);
    const f1s = cuts.map((least) => f1Of(tuning.gold, guessed, least));
    return f1Of(judge.gold, typed(judge.sentences, typer), cuts[f1s.indexOf(Math.max(...f1s))]);
  }
  const bySpheres =
    (some: typeof spheres): Typer =>
    (mention) => {
      const { type, caught } = guessOf(some, mention);
      return { type, score: caught ? 0 : -1 };
    };
  const lists = [...groupBy(seeds, ({ type }) => type)].map(
    ([type, own]) => [type, own.map(({ point }) => point)] as const,
  );
  const mentions = text.flatMap((sentence) => sentence.mentions.map(({ point }) => point));
  const alone = lists.map((list) => {
    const guessed = typed(
      judge.sentences,
      bySpheres(growSpheres(new Map([list]), mentions, { rivals })),
    );
    const found = guessed.map((spans) => ({ spans: spans.filter(({ score }) => score >= 0) }));
    return scoreSpans(ofTypes(judge.gold, [list[0]]), found);
  });
  const total = (key: "correct" | "found" | "gold"): number =>
    alone.reduce((sum, score) => sum + score[key], 0);
  const trueSpans = judge.sentences.map((sentence, s) => {
    const { spans } = judge.gold[s];
    const points = reader.pointsOf(sentence.states, spans);
    return {
      ...sentence,
      mentions: spans.map((span, m) => ({ ...span, point: points[m], probability: 1 })),
    };
  });
  const f1s = {
    nearest: tuned(nearestName(seeds)),
    logistic: tuned(logisticRegression(seeds)),
    static: tuned(staticSpheres(await openGlove(), names)),
    trueSpans: f1Of(judge.gold, typed(trueSpans, bySpheres(spheres)), 0),
    alone: (200 * total("correct")) / (total("found") + total("gold")),
  };
  return Object.fromEntries(Object.entries(f1s).map(([name, f1]) => [name, rounded(f1)]));
}

/** Makes spheres from a few names of each type, as `learn` does, and scores them on true tags. */
export const openExperiment: Experiment<OpenSettings, OpenResult> = {
  name: "openExperiment",
  module: __filename,
  sources: ({ text, test, language }) => [
    ...text,
    test,
    language === "en" ? "mentions-english" : "mentions-multilingual",
  ],
  models: ({ language }) => [READER_ENCODERS[language === "en" ? "english" : "multilingual"].model],
  async run(settings) {
    const parts = await Promise.all(settings.text.map((file) => openCorpus(file)));
    const names = drawNames(parts[0], settings);
    const [raw, gold] = [parts.flat(), await openCorpus(settings.test)].map((corpus) =>
      ofTypes(corpus, [...names.keys()]),
    );
    const fitted = await fit(raw, names, settings);
    const { context, tagger, guesses, openTypes } = fitted;
    const tagged = await tagger.tag(gold, { cached: true });
    const score = scoreSpans(gold, tagged);
    const result: OpenResult = {
      f1: rounded(score.f1),
      precision: rounded(score.precision),
      recall: rounded(score.recall),
      byType: Object.fromEntries(
        Object.entries(score.types).map(([type, { f1 }]) => [type, rounded(f1)]),
      ),
      errors: Object.fromEntries(tally(spanErrors(gold, tagged).map(({ kind }) => kind))),
      list: rounded(scoreSpans(gold, await context.student.tagger(context.inputs).tag(gold)).f1),
      others: settings.controls ? await othersOf(fitted, names, raw, gold) : undefined,
    };
    await openTypes.reader.encoder.close();
    if (settings.decisions) {
      const groups = nameGroups(forReview(tagger, NO_LABELS, context, guesses), settings.decisions);
      const given = answers(
        groups.filter(({ distance }) => distance !== undefined),
        raw,
      );
      const again = await fit(raw, names, settings, given);
      result.decided = rounded(scoreSpans(gold, await again.tagger.tag(gold, { cached: true })).f1);
    }
    return result;
  },
  check: {
    tolerances: { f1: 1, precision: 1, recall: 1, list: 0.01 },
    kind: ({ language }) => (language === "en" ? "english" : "multilingual"),
    cost: () => 120,
  },
};
