// A saved tagger is `tagger.json`, and files of floats that are named by their hashes.
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";

export const FLOATS_NAME = /^floats-[0-9a-f]{24}\.bin$/;
export const floatsFile = z.string().regex(FLOATS_NAME);

/** The name of the file whose bytes have this SHA-256, in hexadecimal. */
export const floatsName = (sha256: string): string => `floats-${sha256.slice(0, 24)}.bin`;

export function damagedFloats(path: string): InputError {
  return new InputError(
    `${path}: the tagger is damaged: this file is not the one that tagger.json describes`,
  );
}

export interface FloatsReader {
  /** What messages call `tagger.json`. */
  jsonPath: string;
  readFloats: (name: string, size: number) => Promise<Float32Array>;
}

export interface FloatsWriter {
  /** Gives the name of the file that will hold these. */
  addFloats: (values: Float32Array) => string | Promise<string>;
}
