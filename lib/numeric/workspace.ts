import { InputError } from "../errors.js";
import { host } from "../host.js";
import * as builds from "./kernel-builds.js";

/** A function of `Arity` numbers. An array is passed as its byte offset in the workspace. */
type Kernel<Arity, Result = void> = (...numbers: number[] & { length: Arity }) => Result;

/** The functions of `kernels/`, which names and explains their parameters. */
interface Kernels {
  adam: Kernel<7>;
  addRows: Kernel<5>;
  axpy: Kernel<4>;
  cells: Kernel<7>;
  cellsBack: Kernel<7>;
  clear: Kernel<2>;
  clippedRmsprop: Kernel<7>;
  crf: Kernel<8, number>;
  dot: Kernel<3, number>;
  dropRows: Kernel<6>;
  exp: Kernel<2>;
  firstAbove: Kernel<4, number>;
  gemm: Kernel<8>;
  heaviside: Kernel<2>;
  moveRows: Kernel<9>;
  rmsprop: Kernel<5>;
  scale: Kernel<3>;
  seedSkipGram: Kernel<1>;
  sigmoid: Kernel<2>;
  sigmoidBack: Kernel<3>;
  skipGram: Kernel<9>;
  transpose: Kernel<4>;
}

type Floats = Float32Array;

const PAGE = 65536;
const MAX_PAGES = 65536;
const compiled = new Map<boolean, WebAssembly.Module>();

const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function kernelsFor({ buffer }: WebAssembly.Memory): WebAssembly.Module {
  const isShared = !(buffer instanceof ArrayBuffer);
  let module = compiled.get(isShared);
  if (!module) {
    const fastest = bytesOf(isShared ? builds.shared : builds.fused);
    module = new WebAssembly.Module(
      WebAssembly.validate(fastest) ? fastest : bytesOf(builds.plain),
    );
    compiled.set(isShared, module);
  }
  return module;
}

/** Memory that the SIMD kernels can reach. Arrays in it stay valid for as long as it lives. */
export class Workspace {
  readonly kernels: Kernels;

  /** A thread may be given only the bytes from `top` to `limit`. The first page is the kernels'. */
  constructor(
    readonly memory = host.memory(),
    private top = PAGE,
    private readonly limit = MAX_PAGES * PAGE,
  ) {
    const instance = new WebAssembly.Instance(kernelsFor(memory), { env: { memory } });
    this.kernels = instance.exports as unknown as Kernels;
  }

  /** A new array of zeros, or a copy of the given values. */
  floats(content: number | ArrayLike<number>): Floats {
    const length = typeof content === "number" ? content : content.length;
    const start = this.top;
    const end = start + Math.ceil(length / 16) * 64;
    if (end > this.limit)
      throw new InputError("this job needs more than the limit of 4 GB of working memory");
    const missing = end - this.memory.buffer.byteLength;
    try {
      if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE));
    } catch (cause) {
      throw new InputError(host.outOfMemory(), { cause });
    }
    this.top = end;
    const array = new Float32Array(this.memory.buffer, start, length);
    if (typeof content === "number") this.kernels.clear(start, length);
    else array.set(content);
    return array;
  }

  /** The same for 32-bit whole numbers. */
  integers(content: number | ArrayLike<number>): Int32Array {
    const length = typeof content === "number" ? content : content.length;
    const { buffer, byteOffset } = this.floats(length);
    const array = new Int32Array(buffer, byteOffset, length);
    if (typeof content !== "number") array.set(content);
    return array;
  }

  /** Runs `work`, then frees every array that it made here. */
  scope<T>(work: () => T): T {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  /** y += scale · x. */
  axpy(y: Floats, x: Floats, scale: number): void {
    this.kernels.axpy(y.byteOffset, x.byteOffset, scale, y.length);
  }

  /** c[m×n] += a[m×k] b[k×n]. */
  addProduct(c: Floats, a: Floats, b: Floats, m: number, n: number, k: number): void {
    this.kernels.gemm(c.byteOffset, a.byteOffset, b.byteOffset, m, n, k, k, 1);
  }

  /** c[m×n] += a[k×m]ᵀ b[k×n]. */
  addTransposedProduct(c: Floats, a: Floats, b: Floats, m: number, n: number, k: number): void {
    this.kernels.gemm(c.byteOffset, a.byteOffset, b.byteOffset, m, n, k, 1, m);
  }
}

let ofThisThread: Workspace | undefined;

/** Lends this thread's workspace to `work`. What it allocates there must not be returned. */
export function scratch<T>(work: (space: Workspace) => T): T {
  const space = (ofThisThread ??= new Workspace());
  return space.scope(() => work(space));
}
