import { readFile } from "node:fs/promises";
import { packagePath } from "../io/paths.js";
import { hashFile, readBytes } from "../io/read.js";
import { writeAtomic } from "../io/write.js";

/** Puts the new hash and size of `data/<file>` in the manifest's entry for it. */
export async function recordInManifest(set: string, file: string): Promise<void> {
  const [path, manifest] = [file, "manifest.json"].map((name) => packagePath("data", name));
  let bytes = 0;
  for await (const chunk of readBytes(path)) bytes += chunk.length;
  const entry = { set, source: `data:${file}`, sha256: await hashFile(path), bytes };
  const line = new RegExp(`\\{"set":"${set}".*\\}`);
  await writeAtomic(
    manifest,
    (await readFile(manifest, "utf8")).replace(line, JSON.stringify(entry)),
  );
}
