// Translators keep the comma of "the governor of Kano, Abdullahi Ganduje", and many writers leave it out.
// A student that has only seen it there takes the place and the person for one name.
import { formOf } from "../../lib/tagging/linear/word-form.js";
import type { PartialLabel } from "./labels.js";
import type { Student } from "./student.js";

/** The commas between a place or an organisation and a person, with any title. */
function commasBeforePeople({ tokens, spans }: PartialLabel): number[] {
  const leadsToPerson = (at: number): boolean =>
    spans.some(
      ({ start, type }) =>
        type === "PER" &&
        start > at &&
        tokens.slice(at + 1, start).every((word) => formOf(word).capitalised),
    );
  return spans.flatMap(({ end, type }) =>
    type !== "PER" && tokens[end] === "," && leadsToPerson(end) ? end : [],
  );
}

/** A copy of a label without such commas, if it has any. */
export function withoutCommas(label: PartialLabel, student: Student): PartialLabel[] {
  const commas = commasBeforePeople(label);
  if (commas.length === 0) return [];
  const kept = [...label.tokens.keys()].filter((i) => !commas.includes(i));
  const moved = (at: number): number => at - commas.filter((comma) => comma < at).length;
  return [
    {
      tokens: student.excerpt(label.tokens, kept),
      spans: label.spans.map(({ start, end, type }) => ({
        start: moved(start),
        end: moved(end),
        type,
      })),
      unlabelled: kept.map((i) => label.unlabelled[i]),
    },
  ];
}
