import { type InputError, lineError, quote } from "../../../lib/errors.js";
import { isUsualType, share } from "../../../lib/text/corpus.js";
import { isSchemed, OUTSIDE, parseTag, type Tag } from "../../../lib/text/tags.js";
import {
  columnOf,
  isPrefixed,
  lacksDashes,
  type Layout,
  OTHER_OUTSIDE,
  withDash,
} from "./layout.js";
import { TAG_HEADING } from "./rows.js";
import type { CorpusOptions, ReadOptions } from "./sentence.js";

const WHOLE_NUMBER = /^-?\d+$/;

/**
 * Reads the tags of a column that opens with these values. A bare word counts as a type only if
 * it is like the column's other tags, so that a line without its tag does not pass.
 */
export function tagReader(
  path: string,
  sample: readonly string[],
  { tagNames }: CorpusOptions,
): (value: string, line: number) => Tag {
  const values = [...new Set(sample)];
  const dashless = lacksDashes(tagNames ?? values);
  const prefixed = values.filter(isPrefixed);
  const outsideMark =
    prefixed.length > 0 && !values.includes("O")
      ? values.find((value) => OTHER_OUTSIDE.test(value))
      : undefined;
  const types = new Set(prefixed.map((value) => parseTag(value)?.type));
  const isBare = (value: string): boolean =>
    value !== outsideMark && parseTag(value)?.role === "bare";
  const hasCapital = (value: string): boolean => /\p{Lu}/u.test(value);
  const bareShare = share(sample, isBare);
  const mostlyPrefixed = share(sample, isPrefixed) > bareShare;
  const mostlySmall = share(sample, (value) => isBare(value) && !hasCapital(value)) > bareShare / 2;
  const isPlausible = (type: string): boolean =>
    types.has(type) ||
    (mostlyPrefixed
      ? hasCapital(type) && isUsualType(type)
      : hasCapital(type) || isUsualType(type) || mostlySmall);

  function parse(value: string, line: number): Tag {
    if (value === outsideMark) return OUTSIDE;
    const refuse = (cause: string): InputError => lineError(path, line, cause);
    const numbered = WHOLE_NUMBER.test(value);
    if (numbered && !tagNames && !values.some(isSchemed))
      throw refuse(
        "the tags are whole numbers; give their names in order, as in --tag-names O,B-PER,I-PER",
      );
    const name = numbered && tagNames ? (tagNames[Number(value)] as string | undefined) : value;
    if (name === undefined) throw refuse(`--tag-names has no name for the tag ${value}`);
    const tag = parseTag(dashless ? withDash(name) : name);
    if (tag && (tag.role !== "bare" || numbered || isPlausible(tag.type))) return tag;
    throw refuse(`unreadable tag ${quote(name)}; expected one like O, B-PER, I-PER or PER`);
  }
  const known = new Map<string, Tag>();
  return (value, line) => {
    const tag = known.get(value) ?? parse(value, line);
    known.set(value, tag);
    return tag;
  };
}

export const ambiguousColumns = (columns: string[]): string =>
  `several columns hold entity tags: ${columns.join(", ")}; choose one with --column`;

/** The columns to take tags from: one, or gold and predicted. */
export function chooseTagColumns(path: string, layout: Layout, options: ReadOptions): number[] {
  const { width, names, table, sample, tagColumns, tokenColumn } = layout;
  const { want, column } = options;
  const refuse = (cause: string): InputError => lineError(path, sample[0].line, cause);
  if (column !== undefined && column > width)
    throw refuse(`--column is ${column}, but there are only ${width} columns`);
  if (column === tokenColumn + 1)
    throw refuse(`--column is ${column}, but that column holds the tokens`);
  const last = tagColumns.at(-1) ?? width - 1;
  if (want === "both") {
    const gold =
      column === undefined ? (options.tagNames ? width - 2 : tagColumns.at(-2)) : column - 1;
    if (gold === undefined || gold === last || gold === tokenColumn)
      throw refuse("expected a column of gold tags, and then one of predicted tags");
    return [gold, last];
  }
  if (column !== undefined) return [column - 1];
  const named = (names ?? []).flatMap((name, j) => (TAG_HEADING.test(name) ? j : []));
  if (tagColumns.length === 0) {
    // The named or last column must hold the tags, unless it plainly holds something else.
    const only = named.at(-1) ?? Math.max(width - 1, tokenColumn + 1);
    const values = columnOf(table, only).filter(Boolean);
    if (share(values, (value) => !/^[OBI]$/.test(value) && !WHOLE_NUMBER.test(value)) <= 0.5)
      return [only];
    const examples = [...new Set(values)].slice(0, 3).map(quote).join(", ");
    throw refuse(
      `unreadable tags: column ${only + 1} holds ${examples}, not entity tags such as O, B-PER or PER; if these are the tags, say so with --column`,
    );
  }
  if (want === "predictions") return [last];
  const byHeader = tagColumns.filter((j) => named.includes(j));
  if (byHeader.length === 1) return byHeader;
  const used = tagColumns.filter((j) => columnOf(table, j).some((value) => value !== "O"));
  if (used.length <= 1) return [used.at(0) ?? tagColumns[0]];
  throw refuse(ambiguousColumns(used.map((j) => `${j + 1}${names?.[j] ? ` (${names[j]})` : ""}`)));
}
