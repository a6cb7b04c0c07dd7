/** A fault in what the user gave us. Its message is complete, and needs no stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** An error that points at one line of a file. */
export function lineError(path: string, line: number, cause: string): InputError {
  return new InputError(`${path}, line ${line}: ${cause}`);
}

/** A user's text, quoted and shortened for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** A count with its thousands marked. */
export function count(n: number): string {
  return n.toLocaleString("en");
}

/** Tells of something doubtful that does not stop the work, as a Node process warning. */
export function warn(message: string): void {
  process.emitWarning(message, "NamesphereWarning");
}

const causes = new Map([
  ["ENOENT", "no such file or folder"],
  ["EISDIR", "this is a folder, not a file"],
  ["ENOTDIR", "part of this path is a file, not a folder"],
  ["EEXIST", "part of this path is a file, not a folder"],
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["EROFS", "this disk is read-only"],
  ["ENAMETOOLONG", "this name is too long"],
  ["ELOOP", "this path's links go round in a circle"],
  ["EDQUOT", "the disk quota is used up"],
  ["ENOSPC", "the disk is full"],
  ["Z_BUF_ERROR", "the gzip data is cut short"],
  ["Z_DATA_ERROR", "the gzip data is damaged"],
]);

/** Rewords an error of the file system or zlib so that it names the file. */
export function fileError(path: string, error: unknown): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  return typeof code === "string"
    ? new InputError(`${path}: ${causes.get(code) ?? message}`)
    : error;
}

/** Refuses an option that is not a whole number from `least` up. */
export function requireWhole(name: string, value: number, least = 1): void {
  if (!Number.isSafeInteger(value) || value < least) {
    throw new InputError(`${name} must be a whole number of at least ${least}, not ${value}`);
  }
}
