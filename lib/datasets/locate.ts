import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "../io/errors.js";
import { cachePath, packagePath } from "../io/paths.js";
import { hashFile } from "../io/read.js";
import { writeAtomic } from "../io/write.js";
import type { DataFile } from "./manifest.js";

/** A data set is neither on this machine nor to be had from the network. */
export class MissingDataError extends InputError {
  override name = "MissingDataError";
}

async function download({ name, source, sha256, bytes }: DataFile, path: string): Promise<void> {
  const host = process.env.NAMESPHERE_MIRROR || "https://raw.githubusercontent.com";
  const url = `${host}/${source.slice("github:".length)}`;
  const pieces: Uint8Array[] = [];
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    let size = 0;
    for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
      pieces.push(piece);
      if ((size += piece.length) > bytes) break;
    }
  } catch (error) {
    throw new MissingDataError(
      `${name} could not be downloaded from ${url} (${(error as Error).message})`,
    );
  }
  const body = Buffer.concat(pieces);
  if (createHash("sha256").update(body).digest("hex") !== sha256) {
    throw new MissingDataError(`${name}: what ${url} sent does not match the manifest's SHA-256`);
  }
  await writeAtomic(path, name.endsWith(".gz") ? gzipSync(body) : body);
}

/** Finds a data file in the data folder, else in the user's cache, else downloads it there. */
export async function locate(file: DataFile): Promise<string> {
  const local = resolve(
    process.env.NAMESPHERE_DATA || packagePath("..", "shared", "data"),
    file.name,
  );
  if (existsSync(local)) return local;
  const cached = cachePath("data", file.name);
  if ((await hashFile(cached).catch(() => "")) === file.sha256) return cached;
  if (process.env.NAMESPHERE_OFFLINE === "1") {
    throw new MissingDataError(
      `${file.name} is in neither NAMESPHERE_DATA nor the cache, and NAMESPHERE_OFFLINE forbids downloads`,
    );
  }
  await download(file, cached);
  return cached;
}
