// The stages that lay the user's list and corrections over the guessed labels.
import { counted } from "../../lib/errors.js";
import { type Corrector, corrector } from "../../lib/tagging/corrections/apply.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { listMatcher } from "../../lib/tagging/linear/listed-names.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { type Span, type Tokens, tokenTypes } from "../../lib/text/corpus.js";
import { ANY_TYPE, mended, overruled, type PartialLabel, typesIn } from "./labels.js";
import { record, type Stage } from "./stage.js";

/** The runs of words that are in a name, or unlabelled and capitalised. Each may be one name. */
function possibleNames(label: PartialLabel): Span[] {
  const types = tokenTypes(label);
  const runs: Span[] = [];
  label.tokens.map(formOf).forEach(({ capitalised, prefix }, i) => {
    if (types[i] === "O" && !(capitalised && label.unlabelled[i])) return;
    const last = runs.at(-1);
    const isInsideName = types[i] !== "O" && label.spans.every(({ start }) => start !== i);
    if (last?.end === i && (isInsideName || !prefix)) last.end++;
    else runs.push({ start: i, end: i + 1, type: ANY_TYPE });
  });
  return runs;
}

export const listedNames: Stage = (labels, context) => {
  const { names, usage } = context.inputs;
  const types = names.map(({ type }) => type);
  const summary = `Always tagged: ${counted(names.length, "name")} that you listed, or tagged too seldom to learn from.`;
  record(context, "name list", summary, types);
  const findListed = listMatcher(names, usage);
  return mended(labels, (label) => {
    const matches = findListed({ ...label, spans: [...label.spans, ...possibleNames(label)] });
    return overruled(label, matches, matches);
  });
};

/** Capitalised words as their stems, marked so that they match no word in small letters. */
const stemmed = (words: Tokens): string[] =>
  words.map((word) => (formOf(word).capitalised ? `^${formOf(word).stem}` : word));

/** A correction for all mentions leaves alone whatever may be a longer name. */
function corrected(label: PartialLabel, correct: Corrector, tokens: string[]): PartialLabel {
  const { spans, settled } = correct({ tokens, spans: possibleNames(label) });
  return overruled(label, settled, spans);
}

/** Corrections teach more than they change in a tagger's output: one for "iChiefs" also labels "kwiChiefs". */
export const corrections: Stage = (labels, context) => {
  const given = context.inputs.corrections;
  if (given.length === 0) return labels;
  const summary = `You gave ${counted(given.length, "correction")}.`;
  record(context, "corrections", summary, typesIn(given));
  const forAll = given.filter(({ mention }) => !mention).map(inWords);
  const byStems = corrector(
    forAll.map(({ tokens, spans }) => ({ tokens: stemmed(tokens), spans })),
  );
  const asWritten = corrector(given);
  return mended(labels, (label) =>
    corrected(corrected(label, byStems, stemmed(label.tokens)), asWritten, label.tokens),
  );
};
