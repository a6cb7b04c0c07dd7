import { InputError, quote, requireWhole } from "../errors.js";
import { centroid } from "../numeric/arrays.js";

/** Words and their vectors: row i of one matrix belongs to `words[i]`. Treat both as read-only. */
export class WordVectors {
  private rows?: Map<string, number>;
  private folded?: Map<string, number>;
  private norms?: Float32Array;

  constructor(
    readonly words: readonly string[],
    readonly dimensions: number,
    readonly matrix: Float32Array,
  ) {
    requireWhole("the number of dimensions", dimensions);
    if (matrix.length !== words.length * dimensions) {
      throw new InputError(
        `${words.length} words of ${dimensions} dimensions need ${words.length * dimensions} values, not ${matrix.length}`,
      );
    }
  }

  /** A view of one row. */
  vector(row: number): Float32Array {
    return this.matrix.subarray(row * this.dimensions, (row + 1) * this.dimensions);
  }

  /**
   * The row of a word or name, or −1. It is tried as written, in lower case and in any case; a name of
   * several words also with `_` between them. Composed and decomposed accents are alike.
   */
  find(name: string): number {
    const rows = (this.rows ??= this.index((word) => word));
    const written = name.normalize();
    for (const form of [written, written.toLowerCase()]) {
      const row = rows.get(form) ?? rows.get(form.replaceAll(" ", "_"));
      if (row !== undefined) return row;
    }
    const lower = written.toLowerCase();
    const folded = (this.folded ??= this.index((word) =>
      word === word.toLowerCase() ? undefined : word.toLowerCase(),
    ));
    return folded.get(lower) ?? folded.get(lower.replaceAll(" ", "_")) ?? -1;
  }

  /** A name's own vector, else the mean of its words' vectors if all of them are known. */
  embed(name: string): Float32Array | undefined {
    const row = this.find(name);
    if (row >= 0) return this.vector(row);
    const rows = name.split(" ").map((word) => this.find(word));
    return rows.includes(-1) ? undefined : centroid(rows.map((part) => this.vector(part)));
  }

  /** The first `size` words, sharing this matrix. */
  head(size: number): WordVectors {
    if (size >= this.words.length) return this;
    requireWhole("the number of words", size, 0);
    const matrix = this.matrix.subarray(0, size * this.dimensions);
    return new WordVectors(this.words.slice(0, size), this.dimensions, matrix);
  }

  /** The length of every vector. */
  lengths(): Float32Array {
    if (this.norms) return this.norms;
    const { matrix, dimensions } = this;
    const norms = new Float32Array(this.words.length);
    for (let row = 0, i = 0; row < norms.length; row++) {
      let sum = 0;
      for (const end = i + dimensions; i < end; i++) sum += matrix[i] * matrix[i];
      if (!Number.isFinite(sum))
        throw new InputError(`the vector of ${quote(this.words[row])} holds NaN or infinity`);
      norms[row] = Math.sqrt(sum);
    }
    return (this.norms = norms);
  }

  private index(keyOf: (word: string) => string | undefined): Map<string, number> {
    const rows = new Map<string, number>();
    for (let row = this.words.length - 1; row >= 0; row--) {
      const key = keyOf(this.words[row].normalize());
      if (key !== undefined) rows.set(key, row);
    }
    return rows;
  }
}
