// What danfo lacks between a sweep's trials and a table or a figure.
import { InputError, quote } from "../../../lib/errors.js";
import { mean } from "../../../lib/numeric/statistics.js";
import { margin } from "./evidence.js";
import type { Trace } from "./figure.js";
import { spread } from "./numbers.js";
import type { Frame } from "./table.js";

type Scalar = string | number | boolean | null;

function scalarsOf(record: object, prefix = ""): [string, Scalar][] {
  return Object.entries(record).flatMap(([key, value]: [string, unknown]): [string, Scalar][] => {
    if (typeof value !== "object" || value === null)
      return [[prefix + key, (value ?? null) as Scalar]];
    if (!(Symbol.iterator in value)) return scalarsOf(value, `${prefix}${key}.`);
    const items = Array.from(value as Iterable<unknown>);
    return items.every((item) => typeof item === "string") ? [[prefix + key, items.join(" ")]] : [];
  });
}

/**
 * Records as rows for `new DataFrame(…)`, all with the same columns. A nested value gets a dotted name,
 * such as `corpus.f1`. Lists of strings are joined by spaces, and other lists are left out.
 */
export function flatRows(records: readonly object[]): Record<string, Scalar>[] {
  const rows = records.map((record) => new Map(scalarsOf(record)));
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return rows.map((row) => Object.fromEntries(columns.map((key) => [key, row.get(key) ?? null])));
}

function column({ columns, values }: Frame, name: string): unknown[] {
  const index = columns.indexOf(name);
  if (index < 0)
    throw new InputError(`there is no column ${quote(name)}; choose from ${columns.join(", ")}`);
  return values.map((row) => (row as unknown[])[index]);
}

/** A frame's rows, grouped by their values in some columns, in the order in which they first occur. */
function groups(frame: Frame, by: string | readonly string[] = []): (Frame & { key: unknown[] })[] {
  const keys = [by].flat().map((name) => column(frame, name));
  const found = new Map<string, Frame & { key: unknown[] }>();
  frame.values.forEach((row, i) => {
    const key = keys.map((values) => values[i]);
    const group = found.get(JSON.stringify(key)) ?? { key, columns: frame.columns, values: [] };
    group.values.push(row);
    found.set(JSON.stringify(key), group);
  });
  return [...found.values()];
}

const numbersIn = (frame: Frame, name: string): number[] =>
  column(frame, name).filter((value): value is number => Number.isFinite(value));

/**
 * A pivot table, for `table`. It has a row for each value of `rows`, and a column for each value of
 * `columns`, or without that for each of `values`. A cell is the `summary` of its numbers: by default, `spread`.
 */
export function pivot(
  frame: Frame,
  options: {
    rows: string | readonly string[];
    columns?: string;
    values: string | readonly string[];
    summary?: (numbers: number[]) => string | number;
  },
): Frame {
  const { columns, summary = spread } = options;
  const rows = [options.rows].flat();
  const measures = [options.values].flat();
  const heads = groups(frame, columns).flatMap(({ key }) =>
    measures.map((measure) => ({ key, measure })),
  );
  const titles = heads.map(({ key, measure }) =>
    [...key, ...(key.length === 0 || measures.length > 1 ? [measure] : [])].join(", "),
  );
  const values = groups(frame, rows).map((row) => {
    const subsets = groups(row, columns);
    const cells = heads.map(({ key, measure }) => {
      const subset = subsets.find((group) => group.key[0] === key[0]);
      const numbers = subset ? numbersIn(subset, measure) : [];
      return numbers.length > 0 ? summary(numbers) : undefined;
    });
    return [...row.key, ...cells];
  });
  return { columns: [...rows, ...titles], values };
}

/**
 * Traces for `plot`: the mean of `y` at each `x`, with its 95% interval, and a trace for each value of
 * `by`. Numbers on `x` give lines, and other values give bars.
 */
export function curves(frame: Frame, options: { x: string; y: string; by?: string }): Trace[] {
  const { x, y, by } = options;
  return groups(frame, by).map((series) => {
    const points = groups(series, x)
      .map((group) => ({ place: group.key[0], numbers: numbersIn(group, y) }))
      .filter(({ numbers }) => numbers.length > 0);
    const isLine = points.every(({ place }) => typeof place === "number");
    if (isLine) points.sort((a, b) => Number(a.place) - Number(b.place));
    const margins = points.map(({ numbers }) => (numbers.length > 1 ? margin(numbers) : 0));
    return {
      ...(isLine ? { mode: "lines+markers" } : { type: "bar" }),
      name: by === undefined ? y : series.key.join(),
      x: points.map(({ place }) => place),
      y: points.map(({ numbers }) => mean(numbers)),
      error_y: { array: margins, visible: margins.some(Boolean), thickness: 1, width: 2 },
    };
  });
}
