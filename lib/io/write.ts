import { randomBytes } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileError, InputError } from "./errors.js";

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

/** Refuses, before any work, outputs that are folders, or would overwrite an input or each other. */
export async function requireOutputs(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  const taken = new Set(await Promise.all(inputs.filter((path) => path !== undefined).map(real)));
  for (const path of outputs.filter((output) => output !== undefined)) {
    const old = await stat(path).catch(() => undefined);
    if (old?.isDirectory()) throw fileError(path, { code: "EISDIR" });
    if (old && !old.isFile()) continue;
    if (taken.has(await real(path)))
      throw new InputError(`${path}: this output would overwrite another of the command's files`);
    taken.add(await real(path));
  }
}
