// The only score that `learn` gives: on true tags that it has not learned from.
import { count, InputError } from "../../lib/errors.js";
import { warn } from "../../lib/host.js";
import { corrector } from "../../lib/tagging/corrections/apply.js";
import { spell } from "../../lib/tagging/corrections/phrases.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { capitalRule } from "../../lib/text/capitals.js";
import {
  commonType,
  type Corpus,
  requireSoundSpans,
  type Sentence,
  type Tokens,
} from "../../lib/text/corpus.js";
import { scoreSpans, type SpanCounts, type SpanScore } from "../../lib/text/score.js";
import { type Inputs, renamed } from "./inputs.js";
import { typesIn } from "./labels.js";

/** Span scores in percent, over the tagger's types. Every span that it finds counts. */
export interface DevScore {
  sentences: number;
  tagger: SpanScore;
  /** The rule that each run of capitalised words is a person. */
  capitals: SpanScore;
  /** The dev sentences' other types, which are not counted. */
  otherTypes: string[];
}

/**
 * The dev sentences whose tags the user has not given away: neither for training, nor by correcting a
 * name of theirs on a review page, which shows the text that is learned from.
 */
export function unseenPart(dev: Corpus, { train, targets, text, corrections }: Inputs): Corpus {
  requireSoundSpans(dev, "the dev sentences");
  const correct = corrector(corrections);
  const isCorrected = (tokens: string[]): boolean =>
    correct({ tokens, spans: [] }).settled.length > 0;
  const keyOf = (tokens: Tokens): string => spell(inWords({ tokens }).tokens).text;
  const given = [
    ...train.map(({ tokens }) => tokens),
    ...[...targets, ...text].filter(isCorrected),
  ];
  const seen = new Set(given.map(keyOf));
  const unseen = dev.filter(({ tokens }) => !seen.has(keyOf(tokens)));
  if (unseen.every(({ spans }) => spans.length === 0))
    throw new InputError(
      unseen.length < dev.length
        ? "the dev sentences with entities are all among the tagged or corrected ones, so they cannot judge"
        : "the dev sentences have no entities, so they cannot judge",
    );
  if (unseen.length < dev.length)
    warn(
      `${count(dev.length - unseen.length)} dev sentences are also among the tagged or corrected ones, and are not scored`,
    );
  return unseen;
}

/** `types` are the tagger's. The dev sentences may call them otherwise, as PERSON for PER. */
export function devScore(dev: Corpus, tagged: Corpus, types: readonly string[]): DevScore {
  const asTagger = (type: string): string =>
    types.includes(type)
      ? type
      : (types.find((known) => commonType(known) === commonType(type)) ?? type);
  const devTypes = [...new Set(typesIn(dev).map(asTagger))];
  const counted = (corpus: Corpus): Pick<Sentence, "spans">[] =>
    corpus.map((sentence) => ({
      spans: renamed(sentence, asTagger).spans.filter(({ type }) => types.includes(type)),
    }));
  return {
    sentences: dev.length,
    tagger: scoreSpans(counted(dev), counted(tagged)),
    capitals: scoreSpans(counted(dev), counted(capitalRule(dev))),
    otherTypes: devTypes.filter((type) => !types.includes(type)).sort(),
  };
}

/** The score as a table, with a row of headings first. */
export function scoreRows({ tagger, capitals }: DevScore): string[][] {
  const row = (name: string, { precision, recall, f1, found }: SpanCounts): string[] => [
    name,
    ...[precision, recall, f1].map((value) => value.toFixed(2)),
    count(found),
  ];
  return [
    ["on dev", "precision", "recall", "F1", "names found"],
    row("tagger", tagger),
    ...Object.entries(tagger.types).map(([type, counts]) => row(`  ${type}`, counts)),
    row("capitals rule", capitals),
  ];
}
