import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { cachePath, packagePath } from "../files/paths.js";
import { hashFile } from "../files/read.js";
import { writeAtomic } from "../files/write.js";
import { download, MissingDataError } from "./download.js";
import type { DataFile } from "./manifest.js";

export { MissingDataError };

async function saveGzipped(downloaded: string, path: string): Promise<void> {
  await writeAtomic(path, gzipSync(await readFile(downloaded)));
}

/** Finds a file with the right hash in the data folder, else in the cache, else downloads it there. */
export async function locate(file: DataFile): Promise<string> {
  const { name, source, sha256, bytes } = file;
  const local = resolve(process.env.NAMESPHERE_DATA || packagePath("..", "shared", "data"), name);
  const cached = cachePath("data", name);
  for (const path of [local, cached])
    if ((await hashFile(path).catch(() => "")) === sha256) return path;
  if (process.env.NAMESPHERE_OFFLINE === "1") {
    const absence = existsSync(local)
      ? `${local} does not have the hash of ${name}, which is not in the cache`
      : `${name} is in neither NAMESPHERE_DATA nor the cache`;
    throw new MissingDataError(`${absence}, and NAMESPHERE_OFFLINE forbids downloads`);
  }
  if (existsSync(cached)) await rm(cached, { force: true });
  const host = process.env.NAMESPHERE_MIRROR || "https://raw.githubusercontent.com";
  const url = `${host}/${source.slice("github:".length)}`;
  await download(
    { name, url, bytes, hash: { kind: "sha256", hex: sha256 } },
    cached,
    name.endsWith(".gz") ? saveGzipped : undefined,
  );
  return cached;
}
