import { stat } from "node:fs/promises";
import { packagePath } from "../../tools/io/files/paths.js";
import { hashFile, readText } from "../../tools/io/files/read.js";
import { writeAtomic } from "../../tools/io/files/write.js";

/** Puts the new hash and size of `data/<file>` in the manifest's entry for it. */
export async function recordInManifest(name: string, file: string): Promise<void> {
  const [path, manifest] = [file, "manifest.json"].map((inData) => packagePath("data", inData));
  const { size: bytes } = await stat(path);
  const entry = { source: `data:${file}`, sha256: await hashFile(path), bytes };
  const line = new RegExp(`("${name}": \\{"set":"[^"]*",).*\\}`);
  const text = await readText(manifest);
  await writeAtomic(manifest, text.replace(line, `$1${JSON.stringify(entry).slice(1)}`));
}
