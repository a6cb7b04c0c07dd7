// Months and weekdays have capitals in many languages, and a student takes them for places or people.
// Unicode's locale data, which comes with Node, has them in some 250 languages.
import { count } from "../../lib/errors.js";
import { range } from "../../lib/numeric/arrays.js";
import { type Usage, usualCase } from "../../lib/tagging/linear/usage.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { mended, NAME_TYPES, overruled } from "./labels.js";
import { runsOf } from "./name-runs.js";
import { record, type Stage } from "./stage.js";

/** Of a calendar's 19 words, a text in its language has at least so many. */
const FEWEST_SEEN = 10;

function locales(): string[] {
  const letters = Array.from("abcdefghijklmnopqrstuvwxyz");
  const longer = (codes: string[]): string[] =>
    codes.flatMap((code) => letters.map((letter) => code + letter));
  return Intl.DateTimeFormat.supportedLocalesOf([...longer(letters), ...longer(longer(letters))]);
}

/** The stems of a language's months and weekdays. Of "month of May", it takes the last word. */
function calendarOf(locale: string): string[] {
  const months = new Intl.DateTimeFormat(locale, { month: "long", calendar: "gregory" });
  const weekdays = new Intl.DateTimeFormat(locale, { weekday: "long" });
  const names = [
    ...range(12).map((month) => months.format(new Date(2001, month, 15))),
    ...range(7).map((day) => weekdays.format(new Date(2001, 0, day))),
  ];
  return [...new Set(names.map((name) => formOf(name.replace(/.* /, "")).stem))];
}

let calendars: string[][] | undefined;

/** The stems of the months and weekdays, in each language whose calendar a text shows. */
export function calendarWords(usage: Usage): Set<string> {
  calendars ??= locales().map(calendarOf);
  const seen = calendars.map((stems) => stems.filter((stem) => stem.length > 2 && usage.has(stem)));
  const words = new Set<string>();
  // A related language's calendar is seen too, but adds only words that the text has by chance.
  for (const stems of seen.sort((a, b) => b.length - a.length))
    if (stems.filter((stem) => !words.has(stem)).length >= FEWEST_SEEN)
      for (const stem of stems) words.add(stem);
  return words;
}

/** Such a word is no name where it stands alone. Beside another capital it may be one, as in "Theresa May". */
export const calendar: Stage = (labels, context) => {
  const { usage, taggedTypes } = context.inputs;
  // A type of the user's own may be dates.
  if (taggedTypes.some((type) => !NAME_TYPES.includes(type))) return labels;
  const stems = calendarWords(usage);
  const seen = [...stems].filter((stem) => usualCase(usage, stem) === "capital");
  const summary = `Words taken for months and weekdays, and so for no names: ${count(seen.length)}.`;
  record(context, "calendar", summary, [], seen);
  return mended(labels, (label) => {
    const dates = runsOf(label.tokens, usage).filter(
      ({ start, end }) => end - start === 1 && stems.has(formOf(label.tokens[start]).stem),
    );
    return overruled(label, dates, []);
  });
};
