// A language model is slower than the tagger on top of it, so its states for the sentences that are
// trained on are kept in the user's cache: for each sentence, a file of floats and their checksum.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { isAbsolute, join } from "node:path";
import type { FeatureColumns } from "../../../lib/tagging/feature.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import { fileError } from "../../io/files/file-error.js";
import { verified, withChecksum } from "../../io/files/floats.js";
import { cachePath } from "../../io/files/paths.js";
import { SETTINGS } from "../hub/hub.js";
import { loadOnnx } from "../transformers/onnx.js";

/** Raise this when our code gives other states for the same model and settings. */
const VERSION = 2;
/** A language takes about 0.6 GB. */
const MOST_BYTES = 6e9;

/** The folder for a feature's rows. Its name holds all that they depend on but the sentence. */
function folderOf({ name, weights, transformer }: Required<FeatureColumns>["cacheKey"]): string {
  const hash = createHash("sha256").update(`${VERSION}`);
  if (weights) hash.update(weights);
  // The two runtimes round differently.
  if (transformer) hash.update(loadOnnx() ? "onnx" : "simd");
  // On the hub a commit fixes every file, but a user's folder can be edited.
  if (transformer && isAbsolute(transformer))
    for (const path of SETTINGS.map((file) => join(transformer, file)).filter(fs.existsSync))
      hash.update(fs.readFileSync(path));
  return cachePath("features", `${name}-${hash.digest("hex").slice(0, 16)}`);
}

/** Undefined if the file is absent, damaged, or just now being written or pruned by another run. */
function readRows(path: string, length: number): Float32Array | undefined {
  try {
    const bytes = verified(fs.readFileSync(path));
    fs.utimesSync(path, new Date(), new Date());
    if (bytes?.length === 4 * length) return new Float32Array(new Uint8Array(bytes).buffer);
  } catch {
    // It is computed again, and a fault of the folder shows when it is written.
  }
  return undefined;
}

/** Deletes the least recently used sentences past a size, but none that was used since a time. */
export function pruneFeatures(mostBytes: number, since: number): void {
  const root = cachePath("features");
  const files = (fs.existsSync(root) ? fs.readdirSync(root, { recursive: true }) : []).flatMap(
    (name) => {
      const path = join(root, String(name));
      const found = fs.statSync(path, { throwIfNoEntry: false });
      return found?.isFile() ? { path, size: found.size, used: found.mtimeMs } : [];
    },
  );
  let bytes = 0;
  for (const { path, size, used } of files.sort((a, b) => b.used - a.used)) {
    bytes += size;
    if (bytes > mostBytes && used < since) fs.rmSync(path, { force: true });
  }
}

/** Only when a run ends is it known what it needed. */
const pruneAfterRun = (): void => pruneFeatures(MOST_BYTES, performance.timeOrigin);

/** A feature's rows for each sentence, from the cache where it has them. */
export async function cachedRows(
  { cacheKey, size, of }: FeatureColumns,
  sentences: readonly Tokens[],
): Promise<Float32Array[]> {
  if (!cacheKey) return of(sentences);
  const folder = folderOf(cacheKey);
  const paths = sentences.map((tokens) =>
    join(folder, createHash("sha256").update(JSON.stringify(tokens)).digest("hex").slice(0, 32)),
  );
  const rows = paths.map((path, s) => readRows(path, size * sentences[s].length));
  const missing = [...sentences.keys()].filter((s) => !rows[s]);
  const computed = missing.length > 0 ? await of(missing.map((s) => sentences[s])) : [];
  try {
    fs.mkdirSync(folder, { recursive: true });
    missing.forEach((s, i) => fs.writeFileSync(paths[s], withChecksum(computed[i])));
  } catch (error) {
    throw fileError(folder, error);
  }
  if (missing.length > 0) process.off("exit", pruneAfterRun).on("exit", pruneAfterRun);
  let next = 0;
  return rows.map((cached) => cached ?? computed[next++]);
}
