/** A fault in what the user gave us. Its message is complete, and needs no stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** A data set or a model is neither here nor to be had: from the network, or in a page at all. */
export class MissingDataError extends InputError {
  override name = "MissingDataError";
}

/** A stand-in for what only Node can do. */
export const needsNode = (what: string) => (): Promise<never> =>
  Promise.reject(new MissingDataError(`${what} needs Node; import it from "namesphere" there`));

/** An error that points at one line of a file. */
export function lineError(path: string, line: number, cause: string): InputError {
  return new InputError(`${path}, line ${line}: ${cause}`);
}

/** A user's text, quoted and shortened for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** A count with its thousands marked. */
export function count(n: number): string {
  return n.toLocaleString("en");
}

/** A count with its noun, such as "1 cell" or "1,200 cells". */
export function counted(n: number, noun: string): string {
  return `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Refuses an option that is not a whole number from `least` to `most`. */
export function requireWhole(
  name: string,
  value: number,
  least = 1,
  most = Number.MAX_SAFE_INTEGER,
): void {
  if (value > most) throw new InputError(`${name} is ${value}, past the limit of ${count(most)}`);
  if (!Number.isInteger(value) || value < least) {
    throw new InputError(`${name} must be a whole number of at least ${least}, not ${value}`);
  }
}

/** Refuses an option that is none of the choices. `what` completes "there is no …". */
export function requireChoice(what: string, value: unknown, choices: readonly string[]): void {
  if (!choices.some((choice) => choice === value))
    throw new InputError(
      `there is no ${what} ${quote(String(value))}; choose from ${choices.join(", ")}`,
    );
}

/** Refuses numbers with a NaN or an infinity among them. `what` is a plural, as in "the weights". */
export function requireFinite(what: string, values: Float32Array): void {
  for (let i = 0; i < values.length; i++)
    if (!Number.isFinite(values[i])) throw new InputError(`${what} hold NaN or infinity`);
}
