// The stages that train the student: on the labels so far, and then on its own labels of the raw text.
import { counted } from "../../lib/errors.js";
import { stateCount } from "../../lib/tagging/crf.js";
import { candidatesOf } from "../../lib/tagging/linear/spans.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { type Sentence, type Tokens, tokenTypes } from "../../lib/text/corpus.js";
import { withoutCommas } from "./commas.js";
import { lacksText } from "./inputs.js";
import {
  allowedTags,
  ANY_TYPE,
  fullLabel,
  NAME_TYPES,
  needsHelp,
  type PartialLabel,
  typesIn,
} from "./labels.js";
import { leaningMarginals } from "./lean.js";
import { type Context, record, runStages, type Stage } from "./stage.js";

/** How many times a sentence with true tags is shown, for each time that a guessed one is. */
const GOLD_REPEATS = 3;
/** The least probabilities of a name, of its type once it is one, and of a word that is no name. */
const LEAST_NAME = 0.45;
const LEAST_TYPE = 0.7;
const LEAST_OUTSIDE = 0.85;
/** The lean, in log-odds, with which translations are labelled again. */
const LOST_NAMES = 1;

/** The types with enough examples for a student's own guesses to be learned from. */
function taughtTypes({ inputs, teacher }: Context): string[] {
  return [...(teacher ? NAME_TYPES : []), ...inputs.taggedTypes];
}

/** The different words outside names with which true tags show well enough what a type is not. */
const FEWEST_OUTSIDE = 200;

/** What a word shares with those that it resembles: its stem, or its form and both its neighbours. */
function cuesOf(tokens: Tokens, i: number, type: string): string[] {
  const { stem, kind, prefix } = formOf(tokens[i]);
  const [before, after] = [i - 1, i + 1].map((at) => formOf(tokens[at] ?? "").stem);
  return [`${type} ${kind} ${stem}`, `${type} ${before} ${prefix}-${kind} ${after}`];
}

const cuesOfNames = ({ tokens, spans }: Sentence): string[] =>
  spans.flatMap(({ start, end, type }) =>
    tokens.slice(start, end).flatMap((_, i) => cuesOf(tokens, start + i, type)),
  );

/**
 * Each source of labels judges some types. A word may have another only if it resembles that type's
 * examples: else nothing would speak against the type, and it would be found everywhere. Enough true
 * tags speak for themselves, and there this rule would only cost recall.
 */
export const training: Stage = async (labels, context) => {
  const { inputs, student, seed } = context;
  // Sentences that the encoder has not read add little, and so do most of those without a name.
  const translations = labels.translations.filter(({ tokens, spans }, s) =>
    student.encoder ? student.hasStates(tokens) : spans.length > 0 || s % 3 === 0,
  );
  const runTogether = context.without.includes("commas")
    ? []
    : translations.flatMap((label) => withoutCommas(label, student));
  const trueTypes = [...new Set(typesIn(inputs.train))];
  const sets = [
    { labels: [...translations, ...runTogether], judged: NAME_TYPES },
    { labels: labels.english, judged: NAME_TYPES },
    { labels: inputs.train.map(fullLabel), judged: trueTypes, repeats: GOLD_REPEATS },
    { labels: labels.text, judged: taughtTypes(context) },
  ];
  const cues = new Set(sets.flatMap((set) => set.labels.flatMap(cuesOfNames)));
  const outside = inputs.train.flatMap((sentence) =>
    tokenTypes(sentence).flatMap((type, i) => (type === "O" ? sentence.tokens[i] : [])),
  );
  const unconfined = new Set(outside).size >= FEWEST_OUTSIDE ? inputs.taggedTypes : [];
  const lessons = sets.flatMap(({ labels: set, judged, repeats = 1 }) =>
    set.map((label) => {
      const { tokens, unlabelled } = label;
      const mayHave = (i: number, type: string): boolean =>
        judged.includes(type)
          ? unlabelled[i]
          : unconfined.includes(type) || cuesOf(tokens, i, type).some((cue) => cues.has(cue));
      return { tokens, allowed: allowedTags(label, student.types, mayHave), repeats };
    }),
  );
  const onProgress = (share: number): void =>
    context.onProgress?.(`training: ${Math.floor(100 * share)}%`);
  await student.train(lessons, { seed, onProgress });
  return labels;
};

/** What a student is sure enough of, among the taught types. The rest is unlabelled. */
function selfLabel(tokens: string[], marginals: Float32Array, context: Context): PartialLabel {
  const { types } = context.student;
  const spans = candidatesOf(tokens, marginals, types)
    .filter(({ type }) => taughtTypes(context).includes(type))
    .filter(({ nameProbability }) => nameProbability > LEAST_NAME)
    .map(({ start, end, type, confidence, nameProbability }) => ({
      start,
      end,
      type: confidence > LEAST_TYPE * nameProbability ? type : ANY_TYPE,
    }));
  const columns = stateCount(types.length);
  const unlabelled = tokens.map((_, i) => marginals[i * columns] < LEAST_OUTSIDE);
  return { tokens, spans, unlabelled };
}

/**
 * The student labels the raw text, and once some stages have mended those labels, it is trained again.
 * Where a teacher's labels of the text had to stand in for translations, a second round only drifts.
 * With little raw text it labels the translations too, and so finds the names that projection lost.
 */
export function selfTraining(mending: readonly Stage[]): Stage {
  return async (labels, context) => {
    const { student, inputs } = context;
    const hasTranslations = labels.translations.length > 0 && labels.text.length === 0;
    const translations = (hasTranslations ? labels.translations : [])
      .map(({ tokens }) => tokens)
      .filter((tokens) => !student.encoder || student.hasStates(tokens));
    const relabels = hasTranslations && lacksText(inputs) && !needsHelp(labels);
    const sentences = relabels ? [...context.text, ...translations] : context.text;
    if (sentences.length === 0) return labels;
    for (let round = 0; round < (hasTranslations ? 2 : 1); round++) {
      const marginals = leaningMarginals(
        student,
        sentences,
        translations,
        relabels ? LOST_NAMES : 0,
      );
      const text = sentences.map((tokens, s) => selfLabel(tokens, marginals[s], context));
      const summary = `A draft of the tagger marked names in ${counted(text.length, "sentence")} of yours, and it learned from those too.`;
      record(context, "self-training", summary, typesIn(text));
      const mended = await runStages(mending, { ...labels, translations: [], text }, context);
      labels = await training({ ...labels, text: mended.text }, context);
    }
    return labels;
  };
}
