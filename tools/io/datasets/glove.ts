import { createHash } from "node:crypto";
import { type FileHandle, open, readFile } from "node:fs/promises";
import { InputError } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { cachePath } from "../files/paths.js";
import { writeAtomic } from "../files/write.js";
import { builtIn } from "./manifest.js";

const WORDS = 341_479;
const DIMENSIONS = 100;
const MATRIX_BYTES = 4 * WORDS * DIMENSIONS;

/** Parses the package's JSON a row at a time; parsed whole it would take over a gigabyte. */
async function parsePackage({ path, sha256 }: ReturnType<typeof builtIn>): Promise<WordVectors> {
  const json = await readFile(path);
  if (createHash("sha256").update(json).digest("hex") !== sha256) {
    throw new InputError(`${path}: this file is damaged; install the dependencies again`);
  }
  let at = json.indexOf('],"vectors":{');
  const { words } = JSON.parse(`${json.toString("utf8", 0, at)}]}`) as { words: string[] };
  const matrix = new Float32Array(WORDS * DIMENSIONS);
  for (let n = 0; n < WORDS; n++) {
    const start = json.indexOf('":[', at) + 2;
    at = json.indexOf("]", start) + 1;
    // After the vector come its length and the word's place in `words`.
    const values = JSON.parse(json.toString("latin1", start, at)) as number[];
    matrix.set(values.slice(0, DIMENSIONS), values[DIMENSIONS + 1] * DIMENSIONS);
  }
  return new WordVectors(words, DIMENSIONS, matrix);
}

/** The cache holds the matrix as it lies in memory, then the words as JSON. */
async function readCache(file: FileHandle, size: number): Promise<WordVectors> {
  const tail = Buffer.alloc((await file.stat()).size - MATRIX_BYTES);
  await file.read(tail, 0, tail.length, MATRIX_BYTES);
  const words = JSON.parse(tail.toString()) as string[];
  const matrix = new Float32Array(size * DIMENSIONS);
  await file.read(matrix, 0, matrix.byteLength, 0);
  return new WordVectors(words.slice(0, size), DIMENSIONS, matrix);
}

/** The built-in GloVe vectors: lower-case words, most frequent first. */
export async function openGlove(limit = WORDS): Promise<WordVectors> {
  const source = builtIn("glove");
  const cache = cachePath(`glove-${source.sha256.slice(0, 12)}.bin`);
  try {
    const file = await open(cache);
    return await readCache(file, Math.min(limit, WORDS)).finally(() => file.close());
  } catch {
    // The cache is missing or cut short: make it again.
  }
  const vectors = await parsePackage(source);
  await writeAtomic(cache, [
    new Uint8Array(vectors.matrix.buffer),
    JSON.stringify(vectors.words),
  ]).catch((error: unknown) =>
    warn(`GloVe could not be cached, so it will open slowly again (${(error as Error).message})`),
  );
  return vectors.head(limit);
}
