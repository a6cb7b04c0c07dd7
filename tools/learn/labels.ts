// Partial labels: what is known of a sentence, and no more.
import type { ProjectedSpan } from "../../lib/projection/spread.js";
import { overlap, type Stretch } from "../../lib/tagging/corrections/phrases.js";
import { stateCount, tagsOf } from "../../lib/tagging/crf.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import type { Sentence, Span, Tokens } from "../../lib/text/corpus.js";

/** What is learned from a teacher. */
export const NAME_TYPES = ["LOC", "ORG", "PER"];
/** The type of a span that is surely a name, but of no sure type. */
export const ANY_TYPE = "";

export interface PartialLabel extends Sentence {
  spans: (Span & Pick<ProjectedSpan, "source">)[];
  /** By word outside the spans: whether it may have any tag. The others are no names. */
  unlabelled: boolean[];
  /** The sentence that this one translates, as the teacher tagged it. */
  source?: Sentence;
}

/** What passes from stage to stage. */
export interface Labels {
  translations: PartialLabel[];
  /** The raw text, once a teacher or a student has labelled it. */
  text: PartialLabel[];
  /** English sentences with true tags. */
  english: PartialLabel[];
  /** By stem: the type that a head word gives the name after it, to which it belongs. */
  heads: ReadonlyMap<string, string>;
}

export const NO_LABELS: Labels = {
  translations: [],
  text: [],
  english: [],
  heads: new Map(),
};

/** The label that takes a sentence's tags as they are. */
export const fullLabel = ({ tokens, spans }: Sentence): PartialLabel => ({
  tokens,
  spans,
  unlabelled: tokens.map(() => false),
});

/** Mends each label that is a guess. */
export const mended = (labels: Labels, mend: (label: PartialLabel) => PartialLabel): Labels => ({
  ...labels,
  translations: labels.translations.map(mend),
  text: labels.text.map(mend),
});

export const typesIn = (tagged: readonly { spans: Span[] }[]): string[] =>
  tagged.flatMap(({ spans }) => spans.map(({ type }) => type));

/** Whether the translations have fewer names than this, or, like a Bible, hardly an organisation. */
function arePoor({ translations }: Labels, fewestNames: number): boolean {
  const sources = translations.flatMap(({ source }) => source ?? []);
  const types = typesIn(sources).filter((type) => type !== "MISC");
  const organisations = types.filter((type) => type === "ORG");
  return types.length < fewestNames || organisations.length < 0.08 * types.length;
}

/** Whether more translations would help much. */
export const lacksExamples = (labels: Labels): boolean => arePoor(labels, 1500);

/** Whether examples from elsewhere, which follow other conventions, do more good than harm. */
export const needsHelp = (labels: Labels): boolean => arePoor(labels, 500);

/** A row for each word, with 1 for each tag that it may have. Outside the spans, `mayHave` decides. */
export function allowedTags(
  { tokens, spans }: Sentence,
  types: readonly string[],
  mayHave: (word: number, type: string) => boolean,
): Uint8Array {
  const columns = stateCount(types.length);
  const allowed = new Uint8Array(tokens.length * columns);
  tokens.forEach((_, i) => {
    const row = allowed.subarray(i * columns, (i + 1) * columns).fill(1, 0, 1);
    types.forEach((type, t) => row.fill(Number(mayHave(i, type)), 4 * t + 1, 4 * t + 5));
  });
  for (const { start, end, type } of spans) {
    allowed.fill(0, start * columns, end * columns);
    for (const choice of type === ANY_TYPE ? types : [type]) {
      const name = {
        tokens: tokens.slice(start, end),
        spans: [{ start: 0, end: end - start, type: choice }],
      };
      tagsOf(name, types).forEach((tag, i) => (allowed[(start + i) * columns + tag] = 1));
    }
  }
  return allowed;
}

/** A label in which some stretches are decided anew: in them, the entities are exactly `spans`. */
export function overruled(
  label: PartialLabel,
  stretches: readonly Stretch[],
  spans: readonly Span[],
): PartialLabel {
  const isDecided = (span: Stretch): boolean => stretches.some((stretch) => overlap(stretch, span));
  const unlabelled = [...label.unlabelled];
  for (const { start, end } of label.spans.filter(isDecided)) unlabelled.fill(true, start, end);
  for (const { start, end } of stretches) unlabelled.fill(false, start, end);
  return {
    ...label,
    spans: [...label.spans.filter((span) => !isDecided(span)), ...spans.filter(isDecided)].sort(
      (a, b) => a.start - b.start,
    ),
    unlabelled,
  };
}

/** A name without its prefixes, accents and capitals, which its other forms share. */
export const nameKey = (tokens: Tokens, { start, end }: Stretch): string =>
  tokens
    .slice(start, end)
    .map((word) => formOf(word).stem)
    .join(" ");
