import { InputError } from "../../../lib/errors.js";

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
  ["EFBIG", 'the file is larger than this disk or "ulimit -f" allows'],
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
