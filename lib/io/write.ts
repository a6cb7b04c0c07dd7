import { randomBytes } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileError } from "./errors.js";

type Piece = string | Uint8Array;

/**
 * Writes a file whole or not at all, and makes its folder. The content may come in pieces, since
 * vector files outgrow the longest string.
 */
export async function writeAtomic(
  path: string,
  content: Piece | Iterable<Piece> | AsyncIterable<Piece>,
): Promise<void> {
  const old = await stat(path).catch(() => undefined);
  try {
    // A device or pipe such as /dev/stdout must be written to, never replaced.
    if (old && !old.isFile()) {
      await writeFile(path, content);
      return;
    }
    const target = old ? await realpath(path) : path;
    const partial = `${target}.${randomBytes(4).toString("hex")}.partial`;
    await mkdir(dirname(target), { recursive: true });
    const file = await open(partial, "wx", old?.mode);
    try {
      await writeFile(file, content)
        .then(() => file.sync())
        .finally(() => file.close());
      await rename(partial, target);
    } finally {
      await rm(partial, { force: true });
    }
  } catch (error) {
    throw fileError(path, error);
  }
}
