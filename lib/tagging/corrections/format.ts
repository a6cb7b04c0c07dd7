// The review page reads and writes the same files, so this one imports no package.
import { InputError } from "../../errors.js";
import type { Span } from "../../text/corpus.js";

export const FORMAT = "namesphere-corrections";
export const VERSION = 1;

/**
 * "In this run of tokens the entities are exactly these." Accepting or retyping a name has one span
 * over all the tokens, and rejecting it has none. Moving an end has the tokens of the old and new
 * extents together.
 */
export interface Correction {
  tokens: string[];
  /** In order, counted from the first of `tokens`. */
  spans: Span[];
  /** The one mention that is meant: its sentence, and where `tokens` start in it. Else all are. */
  mention?: { sentence: string[]; start: number };
}

type Fields = Partial<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value ? value : {});

const isTokens = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((token) => typeof token === "string");

const isIndex = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;

const hasText = (tokens: string[]): boolean => /\S/.test(tokens.join(""));

/** Why a value is no correction, or undefined if it is one. */
export function faultOf(value: unknown): string | undefined {
  const { tokens, spans, mention, ...others } = fieldsOf(value);
  if (!isTokens(tokens) || !hasText(tokens)) return '"tokens" must be a list of words';
  if (!Array.isArray(spans)) return '"spans" must be a list';
  // A misspelt "mention" would turn a correction of one mention into one of all.
  const unknownField = Object.keys(others).at(0);
  if (unknownField !== undefined) return `there is no field ${JSON.stringify(unknownField)}`;
  let reached = 0;
  for (const { start, end, type } of spans.map(fieldsOf)) {
    const fits = isIndex(start) && isIndex(end) && start >= reached && end <= tokens.length;
    if (!fits || !hasText(tokens.slice(start, end)))
      return "spans must lie within the tokens, in order and without overlapping";
    if (typeof type !== "string" || !/^(?!O$)\S+( \S+)*$/.test(type))
      return "each span needs an entity type, such as PER";
    reached = end;
  }
  if (mention === undefined) return undefined;
  const { sentence, start } = fieldsOf(mention);
  const present =
    isTokens(sentence) &&
    isIndex(start) &&
    tokens.every((token, i) => token.normalize() === sentence.at(start + i)?.normalize());
  return present ? undefined : `the mention's "sentence" must have the tokens at its "start"`;
}

/** `source` is the file that they are from. */
export function checkedCorrections(corrections: readonly unknown[], source?: string): Correction[] {
  return corrections.map((correction, i) => {
    const fault = faultOf(correction);
    if (fault) throw new InputError(`${source ? `${source}, ` : ""}correction ${i + 1}: ${fault}`);
    return correction as Correction;
  });
}

/** The corrections in the text of a file. */
export function parseCorrections(path: string, text: string): Correction[] {
  const damaged = new InputError(`${path}: this is not a file of corrections, or it is damaged`);
  let stored: Fields;
  try {
    stored = fieldsOf(JSON.parse(text));
  } catch {
    throw damaged;
  }
  const { format, version, corrections } = stored;
  if (format === FORMAT && Number(version) > VERSION)
    throw new InputError(`${path}: written by a newer namesphere. Update namesphere to open it`);
  if (format !== FORMAT || version !== VERSION || !Array.isArray(corrections)) throw damaged;
  return checkedCorrections(corrections, path);
}

const lineOf = ({ tokens, spans, mention }: Correction): string =>
  JSON.stringify({
    tokens,
    spans: spans.map(({ start, end, type }) => ({ start, end, type })),
    mention,
  });

/** A repeat adds nothing, and the later one is the one that counts. */
export const distinctCorrections = (corrections: readonly Correction[]): Correction[] =>
  [...new Map(corrections.toReversed().map((item) => [lineOf(item), item])).values()].reverse();

/** The text of a corrections file. Each has a line to itself, for the sake of diffs. */
export function correctionsText(corrections: readonly Correction[]): string {
  const lines = distinctCorrections(corrections).map(lineOf);
  return `{"format":"${FORMAT}","version":${VERSION},"corrections":[\n${lines.join(",\n")}\n]}\n`;
}
