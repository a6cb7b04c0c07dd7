// Reads tensors, or single rows of them, from a safetensors file that stays on the disk.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { check } from "../../io/formats/json.js";

/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;
const offset = z.int().nonnegative();
const entrySchema = z.object({
  dtype: z.enum(["F32", "F16", "BF16"]),
  shape: z.array(offset),
  data_offsets: z.tuple([offset, offset]),
});

export interface Tensor {
  shape: number[];
  /** Its values from the `first` on, as many as fit `into`. By default, all of them. */
  read: (into?: Float32Array, first?: number) => Float32Array;
}

export interface TensorFile {
  path: string;
  /** A tensor, which must have this shape. An undefined size may be any. */
  tensor: (name: string, shape: readonly (number | undefined)[]) => Tensor;
  close: () => void;
}

function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  return sign * (1024 + fraction) * (1 << exponent) * 2 ** -25;
}

/** `rename` gives the name by which a stored tensor is asked for. */
export function openTensors(path: string, rename: (stored: string) => string): TensorFile {
  const damaged = new InputError(`${path}: this is not a whole safetensors file; delete it`);
  let descriptor: number | undefined;

  function fill<T extends NodeJS.ArrayBufferView>(view: T, position: number): T {
    if (descriptor === undefined) throw new Error(`${path} has been closed`);
    if (readSync(descriptor, view, 0, view.byteLength, position) < view.byteLength) throw damaged;
    return view;
  }
  function close(): void {
    if (descriptor !== undefined) closeSync(descriptor);
    descriptor = undefined;
  }

  let fileSize: number;
  let dataStart: number;
  let entries: Map<string, unknown>;
  try {
    descriptor = openSync(path, "r");
    fileSize = fstatSync(descriptor).size;
    const headerSize = Number(fill(Buffer.alloc(8), 0).readBigUInt64LE());
    if (headerSize > Math.min(fileSize, LONGEST_HEADER)) throw damaged;
    const header = fill(Buffer.alloc(headerSize), 8).toString();
    if (!header.startsWith("{")) throw damaged;
    dataStart = 8 + headerSize;
    const stored = Object.entries(JSON.parse(header) as Record<string, unknown>);
    entries = new Map(stored.map(([name, entry]) => [rename(name), entry]));
  } catch (error) {
    close();
    throw error instanceof SyntaxError ? damaged : fileError(path, error);
  }

  function tensor(name: string, expected: readonly (number | undefined)[]): Tensor {
    if (!entries.has(name)) throw new InputError(`${path}: the tensor ${name} is missing`);
    const entry = check(path, `a model with ${name} in floats`, entrySchema, entries.get(name));
    const { dtype, shape } = entry;
    if (shape.length !== expected.length || shape.some((size, i) => size !== (expected[i] ?? size)))
      throw new InputError(
        `${path}: ${name} is ${shape.join(" × ")}, but config.json makes it ${expected.map((size) => size ?? "n").join(" × ")}`,
      );
    const [start, end] = entry.data_offsets.map((at) => dataStart + at);
    const length = shape.reduce((product, size) => product * size, 1);
    const valueBytes = dtype === "F32" ? 4 : 2;
    if (end > fileSize || end - start !== length * valueBytes) throw damaged;
    return {
      shape,
      read(into = new Float32Array(length), first = 0) {
        const position = start + first * valueBytes;
        if (dtype === "F32") return fill(into, position);
        const halves = fill(new Uint16Array(into.length), position);
        const bits = new Uint32Array(into.buffer, into.byteOffset, into.length);
        for (let i = 0; i < into.length; i++) {
          if (dtype === "BF16") bits[i] = halves[i] << 16;
          else into[i] = fromFloat16(halves[i]);
        }
        return into;
      },
    };
  }
  return { path, tensor, close };
}
