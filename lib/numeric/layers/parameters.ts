import type { Random } from "../random.js";
import type { Workspace } from "../workspace.js";

/** A row-major matrix in a workspace. Its columns are a multiple of four. */
export interface Block {
  values: Float32Array;
  columns: number;
}

export interface Parameter extends Block {
  rows: number;
  gradient: Float32Array;
}

/** Each matrix's rows and columns, and the bound of its uniform starting weights. */
export type Shapes = Record<string, [rows: number, columns: number, bound: number]>;

/** Rounds up to a multiple of four. */
export function padded(size: number): number {
  return Math.ceil(size / 4) * 4;
}

export function block(space: Workspace, rows: number, columns: number): Block {
  return { values: space.floats(rows * columns), columns };
}

function sizeOf(shapes: Shapes): number {
  return Object.values(shapes).reduce((sum, [rows, columns]) => sum + rows * columns, 0);
}

/** A model's matrices one after another in one array, and their gradients in another. */
export class Parameters {
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  readonly named: Record<string, Parameter> = {};

  constructor(
    space: Workspace,
    private readonly shapes: Shapes,
  ) {
    this.weights = space.floats(sizeOf(shapes));
    this.gradient = space.floats(sizeOf(shapes));
    let at = 0;
    for (const [name, [rows, columns]] of Object.entries(shapes)) {
      const [values, gradient] = [this.weights, this.gradient].map((all) =>
        all.subarray(at, at + rows * columns),
      );
      this.named[name] = { values, gradient, rows, columns };
      at += rows * columns;
    }
  }

  randomise(random: Random): void {
    for (const [name, [, , bound]] of Object.entries(this.shapes)) {
      const { values } = this.named[name];
      for (let i = 0; i < values.length; i++) values[i] = bound * (2 * random.uniform() - 1);
    }
  }
}

/** One side of `move`: some columns of a block, from `column` on, at the listed rows or in order. */
export interface Place extends Block {
  column?: number;
  at?: Int32Array;
}

/** Where a block, or the part of it from `column` on, starts in the workspace. */
export const addressOf = ({ values, column = 0 }: Place): number => values.byteOffset + 4 * column;

/** Copies, or adds, `size` rows of `width` values. The lists of rows lie in the workspace too. */
export function move(
  space: Workspace,
  to: Place,
  from: Place,
  size: number,
  width: number,
  add = false,
): void {
  space.kernels.moveRows(
    addressOf(to),
    4 * to.columns,
    to.at?.byteOffset ?? 0,
    addressOf(from),
    4 * from.columns,
    from.at?.byteOffset ?? 0,
    size,
    4 * width,
    Number(add),
  );
}

/** The transpose of a matrix's first rows. */
export function transposed(
  space: Workspace,
  { values, columns }: Block,
  rows: number,
): Float32Array {
  const turned = space.floats(rows * columns);
  space.kernels.transpose(turned.byteOffset, values.byteOffset, rows, columns);
  return turned;
}
