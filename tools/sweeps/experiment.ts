import { type Accuracy, mean } from "../../lib/numeric/statistics.js";

/** A kind of trial: a function from plain settings to a plain result, both of which fit in JSON. */
export interface Experiment<Settings, Result> {
  /** The name under which `module` exports this experiment. */
  name: string;
  /** The file that worker threads load it from: `__filename`. */
  module: string;
  /** The files and data sets that a trial reads. Their contents are part of its key. */
  sources: (settings: Settings) => string[];
  /** Pretrained models that a trial loads, as paths or by name. They are part of its key too. */
  models?: (settings: Settings) => string[];
  run: (settings: Settings) => Result | Promise<Result>;
  /** @internal Only the built-in experiments have one. */
  check?: Check<Settings, Result>;
}

/**
 * @internal How stored trials are verified. A rerun on the same kind of processor is exact, and the
 * tolerances allow for another's rounding.
 */
export interface Check<Settings = unknown, Result = unknown> {
  /** The most by which the numbers under each key of a result may differ. */
  tolerances: Partial<Record<keyof Result, number>>;
  /** Trials of one kind run the same code, so only the cheapest of them is rerun. */
  kind(trial: Trial<Settings, Result>): string;
  /** Roughly the seconds that `rerun` takes. */
  cost(trial: Trial<Settings, Result>): number;
  /** Gives a result, or of a long trial the start of its lists. Default: the whole trial. */
  rerun?(trial: Trial<Settings, Result>): Promise<Partial<Result>>;
}

/** A finished trial: its settings and its result in one record. */
export type Trial<Settings, Result> = Settings & Result;

/** Every combination of the listed values. The last setting varies fastest. */
export function grid<Settings>(axes: {
  [Key in keyof Settings]: readonly Settings[Key][];
}): Settings[] {
  return Object.entries<readonly unknown[]>(axes).reduce<object[]>(
    (combinations, [key, values]) =>
      combinations.flatMap((rest) => values.map((value) => ({ ...rest, [key]: value }))),
    [{}],
  ) as Settings[];
}

/** Wraps a loader so that trials in a row with the same arguments share its result. */
export function rememberLast<Args extends unknown[], Value>(
  load: (...args: Args) => Value,
): (...args: Args) => Value {
  let last: { key: string; value: Value } | undefined;
  return (...args) => {
    const key = JSON.stringify(args);
    if (last?.key !== key) last = { key, value: load(...args) };
    return last.value;
  };
}

/** A score as trials store it. */
export const rounded = (value: number): number => Number(value.toFixed(2));

/** The same for a score from 0 to 1. */
export const roundedShare = (value: number): number => Number(value.toFixed(4));

/** The mean of some scores, as trials store it. */
export function averaged(...scores: Accuracy[]): Accuracy {
  const over = (key: keyof Accuracy): number => rounded(mean(scores.map((score) => score[key])));
  return { precision: over("precision"), recall: over("recall"), f1: over("f1") };
}
