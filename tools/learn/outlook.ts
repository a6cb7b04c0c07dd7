// What a linguist wants to know of a new tagger, in plain words.
import { counted } from "../../lib/errors.js";
import { isCaseless } from "../../lib/tagging/linear/word-form.js";
import { languageName } from "../io/parallel/languages.js";
import type { DevScore } from "./dev-score.js";
import { lacksText } from "./inputs.js";
import { type Labels, lacksExamples, NAME_TYPES } from "./labels.js";
import type { Context } from "./stage.js";

export interface Outlook {
  /** What the tagger learned from. */
  sources: string;
  /** How far to trust it. */
  trust: string;
  /** What would help, the most useful first. */
  help: string[];
}

const list = new Intl.ListFormat("en-GB");
const FEWEST_CORRECTIONS = 100;

function sourcesOf({ inputs }: Context): string {
  const { sourceLanguages, targets, text, names, train, corrections } = inputs;
  const from = list.format(sourceLanguages.map(languageName));
  const parts: [number, string][] = [
    [targets.length, `${counted(targets.length, "sentence")} translated from ${from}`],
    [text.length, `${counted(text.length, "sentence")} of raw text`],
    [names.length, counted(names.length, "listed name")],
    [train.length, `${counted(train.length, "sentence")} with marked names`],
    [corrections.length, counted(corrections.length, "correction")],
  ];
  return `It learned from ${list.format(parts.flatMap(([size, part]) => (size > 0 ? part : [])))}.`;
}

/** The shares are rough readings of the results of chapters 5.2 and 5.3. */
function expectation(labels: Labels, { inputs, teacher, open }: Context): string {
  const { targets, text, train } = inputs;
  if (targets.length + text.length + train.length === 0)
    return "It finds the names that you gave it, and no others.";
  if (open && !teacher && train.length === 0)
    return "In English, expect about one name in three to be missed or wrong, and more in another language. A type that is one clear kind of thing does best.";
  if (train.length > 0 || !teacher)
    return "It depends on how many and how varied your examples are.";
  const words = [...targets.slice(0, 200), ...text.slice(0, 200)].flat();
  if (words.filter(isCaseless).length > words.length / 2)
    return "This script has no capitals to show the names, so expect it to miss many, or to cut them short.";
  const share =
    targets.length === 0
      ? "one name in two"
      : lacksExamples(labels)
        ? "one name in three"
        : "one name in four";
  return `On news, expect about ${share} to be missed or wrong, and fewer in a widely written language. People are the surest, and organisations the least sure.`;
}

function trustOf(labels: Labels, context: Context, score?: DevScore): string {
  if (!score) return `Its accuracy was not measured. ${expectation(labels, context)}`;
  const { precision, recall, gold } = score.tagger;
  const rough = gold < 200 ? " With so few names, take these figures as rough." : "";
  return `It finds ${Math.round(recall)}% of the ${counted(gold, "name")} in your dev sentences, and ${Math.round(precision)}% of what it marks there is right.${rough}`;
}

function helpOf(labels: Labels, { inputs, student, open }: Context, score?: DevScore): string[] {
  const { targets, train, corrections } = inputs;
  const findsNames = student.types.some(
    (type) => NAME_TYPES.includes(type) && !open?.types.includes(type),
  );
  const steps: [boolean, string][] = [
    [
      open !== undefined && corrections.length === 0,
      "Answer twenty names of each of your types on the review page, and learn again (--corrections).",
    ],
    [
      lacksText(inputs),
      "Give more raw text like that which you will tag, such as a hundred articles (--text).",
    ],
    [
      findsNames && train.length === 0 && lacksExamples(labels),
      targets.length === 0
        ? "Give sentences translated from English or French (--parallel), or a Bible (--bible)."
        : "Give a few thousand translated sentences of news (--parallel), since these translations have few names or few organisations.",
    ],
    [
      !open && corrections.length < FEWEST_CORRECTIONS,
      "Answer the first hundred names on the review page, and learn again (--corrections).",
    ],
    [!score, "To measure it, mark the names in a hundred sentences that it has not seen (--dev)."],
    [true, "Mark the names in more sentences, and add them (--train)."],
  ];
  return steps.flatMap(([applies, step]) => (applies ? step : [])).slice(0, 3);
}

export const outlookOf = (labels: Labels, context: Context, score?: DevScore): Outlook => ({
  sources: sourcesOf(context),
  trust: trustOf(labels, context, score),
  help: helpOf(labels, context, score),
});
