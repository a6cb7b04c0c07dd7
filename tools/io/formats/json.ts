import { z } from "zod";
import { InputError } from "../../../lib/errors.js";

/** Checks a value against its schema. `what` completes "this is not …" in the message. */
export function check<T>(path: string, what: string, schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path: field, message }] = result.error.issues;
  const place = field.length > 0 ? `${field.join(".")}: ` : "";
  throw new InputError(`${path}: this is not ${what}, or it is damaged (${place}${message})`);
}

/** Parses JSON and checks it against its schema. */
export function parseJson<T>(path: string, text: string, what: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new InputError(`${path}: this is not ${what}, or it is damaged (${cause})`);
  }
  return check(path, what, schema, value);
}

/** One of our own stored formats: its tag, the newest version that we know, and its fields. */
export interface Format<T> {
  format: string;
  version: number;
  what: string;
  schema: z.ZodType<T>;
}

/** Parses a file of one of our formats. A later version is refused before its fields are read. */
export function parseStored<T>(path: string, text: string, kind: Format<T>): T {
  const envelope = z.looseObject({ format: z.literal(kind.format), version: z.int().positive() });
  const stored = parseJson(path, text, kind.what, envelope);
  if (stored.version > kind.version) {
    throw new InputError(
      `${path}: written by a newer namesphere (format version ${stored.version}; this one reads up to ${kind.version}). Update namesphere to open it`,
    );
  }
  return check(path, kind.what, kind.schema, stored);
}

/** The text of a file of one of our formats. */
export function storedText<T>({ format, version }: Format<T>, value: T): string {
  return `${JSON.stringify({ format, version, ...value })}\n`;
}
