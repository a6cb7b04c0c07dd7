// A language model is slower than the tagger on top of it, so its states for the sentences that are
// trained on are kept in the user's cache: a file of floats for each sentence.
import { createHash } from "node:crypto";
import { constants, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileError } from "../io/errors.js";
import { cachePath } from "../io/paths.js";
import type { Feature } from "./feature.js";
import type { Tokens } from "../text/corpus.js";

/** Raise this when a model's states change for the same weights. */
const VERSION = 1;
const OVERWRITE = (constants.O_WRONLY | constants.O_CREAT) as unknown as string;

/** A feature's rows for each sentence, from the cache where it has them. */
export async function cachedRows(
  { key, size, of }: Feature,
  sentences: readonly Tokens[],
): Promise<Float32Array[]> {
  if (!key) return of(sentences);
  const folder = cachePath("features", `${key()}-${VERSION}`);
  const paths = sentences.map((tokens) =>
    join(folder, createHash("sha256").update(JSON.stringify(tokens)).digest("hex").slice(0, 32)),
  );
  // A file that was cut short has the wrong size, and is made again.
  const missing = [...sentences.keys()].filter(
    (s) => statSync(paths[s], { throwIfNoEntry: false })?.size !== 4 * size * sentences[s].length,
  );
  const computed = missing.length > 0 ? await of(missing.map((s) => sentences[s])) : [];
  const fresh = new Map(missing.map((s, i) => [s, computed[i]]));
  try {
    mkdirSync(folder, { recursive: true });
    return paths.map((path, s) => {
      const rows = fresh.get(s);
      // Not truncated first: another thread may be reading the same bytes.
      if (rows) writeFileSync(path, rows, { flag: OVERWRITE });
      return rows ?? new Float32Array(new Uint8Array(readFileSync(path)).buffer);
    });
  } catch (error) {
    throw fileError(folder, error);
  }
}
