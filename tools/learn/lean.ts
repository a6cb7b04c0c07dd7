// A student is timid in text that differs from the translations, and self-training would make that a
// habit. So its guesses lean towards names, by as much as the translations show to be missing.
import { mean } from "../../lib/numeric/statistics.js";
import { stateCount } from "../../lib/tagging/crf.js";
import { likelyNames } from "../../lib/tagging/linear/usage.js";
import { isCaseless } from "../../lib/tagging/linear/word-form.js";
import type { Tokens } from "../../lib/text/corpus.js";
import type { Student } from "./student.js";

// These are log-odds.
const STEP = 0.25;
const MOST = 3;
/** Without capitals there is no share to compare, and projection loses more. */
const CASELESS = 1.5;

/** For each word whose capital hints at a name: the student's probability that it is in one. */
function beliefs(student: Student, sentences: readonly Tokens[]): number[] {
  const columns = stateCount(student.types.length);
  return sentences.flatMap((tokens) => {
    const marginals = student.marginals(tokens);
    const likely = likelyNames(tokens, student.usage);
    return likely.flatMap((isLikely, i) => (isLikely ? 1 - marginals[i * columns] : []));
  });
}

/** The log-odds to add to some probabilities, so that their mean reaches a share. */
export function leanTo(share: number, probabilities: readonly number[]): number {
  const meanAt = (odds: number): number =>
    mean(probabilities.map((p) => (p * odds) / (p * odds + 1 - p)));
  let lean = 0;
  while (lean < MOST && meanAt(Math.exp(lean)) < share) lean += STEP;
  return lean;
}

/** The student's marginals for the text, in which as many capitalised words are names as in the translations, or more. */
export function leaningMarginals(
  student: Student,
  text: readonly Tokens[],
  translations: readonly Tokens[],
  least: number,
): Float32Array[] {
  if (translations.length === 0) return text.map((tokens) => student.marginals(tokens));
  const columns = stateCount(student.types.length);
  const share = mean(beliefs(student, translations));
  const lean = Math.max(least, leanTo(share, beliefs(student, text)));
  return text.map((tokens) => {
    const bonus = new Float32Array(tokens.length * columns);
    likelyNames(tokens, student.usage).forEach((isLikely, i) => {
      bonus[i * columns] = isLikely ? -lean : isCaseless(tokens[i]) ? -CASELESS : 0;
    });
    return student.marginals(tokens, bonus);
  });
}
