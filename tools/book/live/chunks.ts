// Packs of data are kept in the user's cache as chunks. Scripts and a page's contents stay in memory.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { gzipSync, type ZlibOptions } from "node:zlib";
import { manifest } from "../../io/datasets/manifest.js";
import { cachePath, packagePath } from "../../io/files/paths.js";
import { writeAtomic } from "../../io/files/write.js";

/** Raise this when a pack's form changes. Stored notebooks name their packs, so each form has a folder. */
const PACK_VERSION = "2";

export function chunkName(label: string, ...content: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const piece of content) hash.update(piece);
  return `${label}-${hash.digest("hex").slice(0, 16)}`;
}

/** The packed English tagger. Its file in the package is a chunk as it is. */
export const ENGLISH_CHUNK = chunkName("english", manifest.get("english-tagger")?.sha256 ?? "");

const placeOf = (name: string): string =>
  name === ENGLISH_CHUNK
    ? packagePath("data", "models", "english.json.gz")
    : cachePath("live", PACK_VERSION, `${name}.gz`);

export const isKept = (name: string): boolean => existsSync(placeOf(name));

/** Keeps a chunk in the cache, unless it is there already, and gives its name. */
export async function keepChunk(
  name: string,
  content: () => Uint8Array,
  options?: ZlibOptions,
): Promise<string> {
  if (!isKept(name)) await writeAtomic(placeOf(name), gzipSync(content(), options));
  return name;
}

const inMemory = new Map<string, string>();

/** Makes a chunk that lasts as long as this process, and gives its name. */
export function chunkOf(label: string, content: string): string {
  const name = chunkName(label, content);
  inMemory.set(name, content);
  return name;
}

export function chunkText(name: string): string {
  const content = inMemory.get(name);
  return (content ? gzipSync(content) : readFileSync(placeOf(name))).toString("base64");
}
