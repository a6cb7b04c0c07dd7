import { count, InputError, lineError, quote } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { limits } from "../../../lib/limits.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";

/** Gathers the rows of a vector file into one matrix, and keeps the file to its header. */
export class VectorsBuilder {
  private matrix: Float32Array;
  /** Rows read so far, repeats included. */
  rows = 0;
  private readonly most: number;
  private readonly words: string[] = [];
  private readonly seen = new Set<string>();
  private readonly repeated: string[] = [];

  /**
   * `promised` is the header's number of rows, if there is a header. Otherwise room is made for
   * the `expected` number: rows that are never written take no memory, while growing takes a copy.
   */
  constructor(
    readonly path: string,
    readonly dimensions: number,
    private readonly promised: number | undefined,
    private readonly limit: number,
    expected: number,
  ) {
    this.most = Math.min(limits.words, Math.floor(limits.values / dimensions), limit);
    const guess = Math.min(Math.ceil(expected) + 1024, this.most);
    this.matrix = this.allocate(Math.min(promised ?? guess, limit));
  }

  /** Whether the caller's limit on words is reached. */
  get full(): boolean {
    return this.words.length >= this.limit;
  }

  /** Makes room for one more row, and gives the vector to fill. */
  next(): Float32Array {
    if (this.rows === this.promised)
      throw this.nextRowError(`more rows than the ${count(this.rows)} that the header promises`);
    const size = this.words.length;
    if (size * this.dimensions === this.matrix.length) {
      const larger = this.allocate(Math.max(size + 1, Math.min(2 * size, this.most)));
      larger.set(this.matrix);
      this.matrix = larger;
    }
    return this.matrix.subarray(size * this.dimensions, (size + 1) * this.dimensions);
  }

  /** Keeps the row just written, unless its word came before. */
  add(word: string): void {
    this.rows++;
    if (this.seen.add(word.normalize()).size > this.words.length) this.words.push(word);
    else this.repeated.push(word);
  }

  finish(): WordVectors {
    const { path, promised, words, dimensions, repeated } = this;
    if (promised !== undefined && this.rows < promised && !this.full) {
      throw this.nextRowError(
        `the file is cut short: the header promises ${count(promised)} rows, but there are only ${count(this.rows)}`,
      );
    }
    if (words.length === 0) throw new InputError(`${path}: the file holds no vectors`);
    if (repeated.length > 0) {
      warn(
        `${path}: skipped ${count(repeated.length)} duplicate word(s), such as ${quote(repeated[0])}; the first vector of each is kept`,
      );
    }
    return new WordVectors(words, dimensions, this.matrix.subarray(0, words.length * dimensions));
  }

  private nextRowError(cause: string): InputError {
    return lineError(this.path, this.rows + 2, cause);
  }

  private allocate(size: number): Float32Array {
    if (size > limits.words || size * this.dimensions > limits.values) {
      throw new InputError(
        `${this.path}: ${count(size)} words of ${this.dimensions} dimensions is past the limit of ${count(limits.words)} words or ${count(limits.values)} values; read fewer with --limit`,
      );
    }
    return new Float32Array(size * this.dimensions);
  }
}
