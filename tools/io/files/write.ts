import { randomBytes } from "node:crypto";
import { appendFileSync, closeSync, constants, fstatSync, openSync, type Stats } from "node:fs";
import { access, mkdir, open, realpath, rename, stat, writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { basename, dirname, join, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../lib/errors.js";
import { tableText } from "../formats/table.js";
import { fileError } from "./file-error.js";
import { withTemporary } from "./leftovers.js";

type Piece = string | Uint8Array;
type Content = Piece | Iterable<Piece> | AsyncIterable<Piece>;

/** What is at a path, or undefined if nothing is yet. */
function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    return undefined;
  });
}

/** The descriptor that this process was given for a file, as /dev/stdout and /dev/fd/3 name one. */
function descriptorOf(path: string, file: Stats): number | undefined {
  const numbered = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path);
  return (numbered ? [Number(numbered[1])] : [1, 2]).find((descriptor) => {
    const given = fstatSync(descriptor);
    return file.ino !== 0 && given.ino === file.ino && given.dev === file.dev;
  });
}

/** Writes on from where the descriptor stands. Opening its file anew would empty it. */
async function writeToDescriptor(descriptor: number, content: Content): Promise<void> {
  // Node's streams wait for a slow pipe, but on a file they take a short write for a whole one.
  const stream = [undefined, process.stdout, process.stderr].at(descriptor);
  const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  for await (const piece of pieces) {
    if (!(stream instanceof Socket)) appendFileSync(descriptor, piece);
    else
      await new Promise<void>((done, fail) =>
        stream.write(piece, (error) => (error ? fail(error) : done())),
      );
  }
}

/** A new, short name beside a file. It is hidden, so that it is not read with a folder of texts. */
function partialPath(target: string): string {
  const basePath = Array.from(basename(target)).slice(0, 50).join("");
  return join(dirname(target), `.${basePath}.${randomBytes(4).toString("hex")}.partial`);
}

/** On Windows a file cannot be replaced while it is open, as a virus scanner has it for a moment. */
export async function renameOver(from: string, to: string): Promise<void> {
  for (let pause = 10; ; pause *= 2) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (process.platform !== "win32" || !/^(EPERM|EACCES|EBUSY)$/.test(code)) throw error;
      if (pause > 3000) throw new InputError(`${to}: another program has this file open; close it`);
      await sleep(pause);
    }
  }
}

/** By a file's real path, what is shown each new version of it before that takes its place. */
export const beforeReplacing = new Map<string, (partial: string) => Promise<void>>();

async function replaceFile(target: string, content: Content, mode?: number): Promise<void> {
  const partial = partialPath(target);
  await mkdir(dirname(target), { recursive: true });
  await withTemporary(partial, async () => {
    // Made at once, so that a signal cannot come between the file and its removal.
    closeSync(openSync(partial, "wx", 0o600 | (mode ?? 0o666)));
    const file = await open(partial, "r+");
    await writeFile(file, content)
      .then(() => file.sync())
      .finally(() => file.close());
    await beforeReplacing.get(join(await realpath(dirname(target)), basename(target)))?.(partial);
    await renameOver(partial, target);
  });
}

/**
 * Writes a file whole or not at all, and makes its folder. The content may come in pieces, since
 * vector files outgrow the longest string. A device, a pipe or a redirection such as /dev/stdout is
 * written to, never replaced.
 */
export async function writeAtomic(path: string, content: Content): Promise<void> {
  try {
    const old = await statIfPresent(path);
    const descriptor = old && descriptorOf(path, old);
    if (descriptor !== undefined) await writeToDescriptor(descriptor, content);
    else if (old && !old.isFile()) await writeFile(path, content);
    else await replaceFile(old ? await realpath(path) : path, content, old?.mode);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Whether writing to this path makes a file of its own, and does not feed a stream. */
export async function isReplaceable(path: string): Promise<boolean> {
  const old = await stat(path).catch(() => undefined);
  return !old || (old.isFile() && descriptorOf(path, old) === undefined);
}

/** Makes and removes a file in a folder, or in its nearest parent that exists. */
async function tryWritingIn(folder: string): Promise<void> {
  if (folder !== dirname(folder) && !(await statIfPresent(folder)))
    return tryWritingIn(dirname(folder));
  const probe = partialPath(join(folder, "probe"));
  await withTemporary(probe, () => closeSync(openSync(probe, "wx")));
}

/** Refuses, before any work, a folder that cannot be made or written in. It makes nothing. */
export async function requireOutputFolder(folder: string): Promise<void> {
  if (folder === "") throw new InputError("the output folder's name is empty");
  try {
    if ((await statIfPresent(folder))?.isDirectory() === false)
      throw new InputError(`${folder}: this is a file, not a folder`);
    await tryWritingIn(resolve(folder));
  } catch (error) {
    throw fileError(folder, error);
  }
}

/** Refuses, before any work, a file that cannot be written. It makes nothing. */
export async function requireWritable(path: string): Promise<void> {
  if (path === "") throw new InputError("an output file's name is empty");
  try {
    const old = await statIfPresent(path);
    if (old?.isDirectory() || path.endsWith("/") || path.endsWith(sep))
      throw fileError(path, { code: "EISDIR" });
    if (old && descriptorOf(path, old) !== undefined) return;
    if (old && !old.isFile()) await access(path, constants.W_OK);
    else await tryWritingIn(dirname(old ? await realpath(path) : resolve(path)));
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Writes rows with commas if the name ends in `.csv`, else with tabs. */
export function writeTable(path: string, rows: (string | number)[][]): Promise<void> {
  return writeAtomic(path, tableText(rows, /\.csv$/i.test(path)));
}
