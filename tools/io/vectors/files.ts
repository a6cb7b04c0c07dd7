import { stat } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { fileSource } from "../files/read.js";
import { writeAtomic } from "../files/write.js";
import { vectorPieces } from "./format.js";
import { readVectors } from "./parse.js";

export async function readVectorFile(path: string, limit: number): Promise<WordVectors> {
  const size = (await stat(path).catch(() => undefined))?.size ?? 0;
  // Gzip shrinks digits to about a third.
  return readVectors(fileSource(path), limit, (path.endsWith(".gz") ? 4 : 1.2) * size);
}

/** Writes vectors in word2vec's text format, gzipped if the name ends in `.gz`. */
export async function saveVectors(
  path: string,
  vectors: WordVectors,
  options: { decimals?: number } = {},
): Promise<void> {
  const pieces = vectorPieces(vectors, path, options.decimals);
  function* gzipped(): Generator<Uint8Array> {
    for (const piece of pieces) yield gzipSync(piece);
  }
  await writeAtomic(path, path.endsWith(".gz") ? gzipped() : pieces);
}
