import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError } from "../../io/files/file-error.js";

/** Among the numbers of words: the end of a line, and a mark that no phrase may cross. */
export const END = -1;
export const MARK = -2;
const BLOCK = 2 ** 16;

/** Reads the numbers from `from` up to `to`, a block at a time. Each block overwrites the last. */
export function* readIds(
  descriptor: number,
  from: number,
  to: number,
  size = BLOCK,
): Generator<Int32Array> {
  const block = new Int32Array(size);
  for (let at = from; at < to; at += size) {
    const bytes = readSync(descriptor, block, 0, 4 * Math.min(size, to - at), 4 * at);
    yield block.subarray(0, bytes / 4);
  }
}

/** A text as numbers in a temporary file, so that it takes no memory however long it is. */
export class IdFile {
  readonly descriptor: number;
  length = 0;
  private readonly block = new Int32Array(BLOCK);
  private waiting = 0;

  constructor() {
    const path = join(tmpdir(), `namesphere-${randomUUID()}`);
    this.descriptor = openSync(path, "wx+");
    // Without a name the file goes when it is closed, even if the process is killed.
    unlinkSync(path);
  }

  push(id: number): void {
    this.block[this.waiting++] = id;
    this.length++;
    if (this.waiting === BLOCK) this.flush();
  }

  flush(): void {
    try {
      writeFileSync(this.descriptor, this.block.subarray(0, this.waiting));
    } catch (error) {
      throw fileError(tmpdir(), error);
    }
    this.waiting = 0;
  }

  blocks(): Generator<Int32Array> {
    this.flush();
    return readIds(this.descriptor, 0, this.length);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
