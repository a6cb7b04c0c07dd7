// The stages that train the student: on the labels so far, and then on its own labels of the raw text.
import { count, counted } from "../../lib/errors.js";
import { stateCount } from "../../lib/tagging/crf.js";
import { candidatesOf } from "../../lib/tagging/linear/spans.js";
import { ANY_TYPE, fullLabel, NAME_TYPES, type PartialLabel, typesIn } from "./labels.js";
import { sphereBonus } from "./name-spheres.js";
import { type Context, record, runStages, type Stage } from "./stage.js";

/** How many times a sentence with true tags is shown, for each time that a guessed one is. */
const GOLD_REPEATS = 3;
/** The least probabilities of a name, of its type once it is one, and of a word that is no name. */
const LEAST_NAME = 0.45;
const LEAST_TYPE = 0.7;
const LEAST_OUTSIDE = 0.85;

/** The types with enough examples for a student's own guesses to be learned from. */
function taughtTypes({ inputs, teacher }: Context): string[] {
  return [...(teacher ? NAME_TYPES : []), ...inputs.taggedTypes];
}

export const training: Stage = {
  name: "training",
  async run(labels, context) {
    const { inputs, student, seed, onProgress } = context;
    // Sentences that the encoder has not read add little, and so do most of those without a name.
    const translations = labels.translations.filter(({ tokens, spans }, s) =>
      student.encoder ? student.hasStates(tokens) : spans.length > 0 || s % 3 === 0,
    );
    const sets = [
      { labels: translations, types: NAME_TYPES },
      { labels: labels.sourceSentences, types: NAME_TYPES },
      { labels: inputs.train.map(fullLabel), types: typesIn(inputs.train), repeats: GOLD_REPEATS },
      { labels: labels.text, types: taughtTypes(context) },
    ];
    await student.train(sets, inputs, seed, (share) =>
      onProgress?.(`training: ${Math.floor(100 * share)}%`),
    );
    return labels;
  },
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
  return {
    tokens,
    spans,
    unlabelled: tokens.map((_, i) => marginals[i * columns] < LEAST_OUTSIDE),
  };
}

/** The student labels the raw text, and once some stages have mended those labels, it is trained again. */
export const selfTraining = (mending: readonly Stage[]): Stage => ({
  name: "self-training",
  async run(labels, context) {
    const { student, inputs } = context;
    if (context.text.length === 0) return labels;
    const text = context.text.map((tokens) => {
      const bonus = sphereBonus(tokens, labels.words, student);
      return selfLabel(tokens, student.marginals(tokens, bonus), context);
    });
    const size = `${count(text.length)} of the text's ${counted(inputs.text.length, "sentence")}`;
    record(context, "self-training", `A first tagger labelled ${size}.`, typesIn(text));
    const mended = await runStages(mending, { ...labels, translations: [], text }, context);
    return training.run({ ...labels, text: mended.text }, context);
  },
});
