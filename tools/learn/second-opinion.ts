// A teacher that sees a name without its sentence is a poor judge, and worth hearing only where the
// encoder cannot read the language. Whether it can is seen without a label: then the two mostly agree.
import { scoreSpans } from "../../lib/text/score.js";
import type { Stage } from "./stage.js";
import { training } from "./training.js";

/** The percentage of the teacher's names that a student must find by itself. */
const LEAST_AGREEMENT = 80;

/** Drops the teacher's labels of runs of capitals, if a student that has not seen them finds those names. */
export const withoutNeedlessRuns: Stage = async (labels, context) => {
  const { student } = context;
  const readSentences = labels.text.some(({ source }) => source);
  if (labels.text.length === 0 || readSentences || !student.encoder) return labels;
  const unaided = await training({ ...labels, text: [] }, context);
  const found = labels.text.map(({ tokens }) => ({ spans: student.namesIn(tokens) }));
  if (scoreSpans(labels.text, found).recall < LEAST_AGREEMENT) return labels;
  context.findings.delete("names in the text");
  return unaided;
};
