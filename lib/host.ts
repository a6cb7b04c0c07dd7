// What differs between the places where the library runs: memory, threads and compute back ends. The
// defaults need only JavaScript and WebAssembly. `tools/io/host.ts` replaces them in Node.
import type * as tfjs from "@tensorflow/tfjs";
import { needsNode } from "./errors.js";

export interface Host {
  warn: (message: string) => void;
  /** Memory for the kernels. Only shared memory can grow without moving the arrays in it. */
  memory: () => WebAssembly.Memory;
  /** What to tell the user when there is no more of it. */
  outOfMemory: () => string;
  /** A buffer that the host's threads can read. */
  buffer: (bytes: number) => ArrayBufferLike;
  /** Cuts a run of simplified Chinese characters into words. */
  cutChinese: (run: string) => string[];
  /** Started, on its fastest back end. */
  tfjs: () => Promise<typeof tfjs>;
}

/** 512 MB. Pages that are never written cost nothing. */
const PLAIN_PAGES = 8192;

export const host: Host = {
  // eslint-disable-next-line no-console -- a page has nowhere else to say it
  warn: (message) => console.warn(message),
  memory: () => new WebAssembly.Memory({ initial: PLAIN_PAGES, maximum: PLAIN_PAGES }),
  outOfMemory: () => "this job needs more working memory than a page has, which is 512 MB at most",
  buffer: (bytes) => new ArrayBuffer(bytes),
  cutChinese: (run) =>
    Array.from(
      new Intl.Segmenter("zh", { granularity: "word" }).segment(run),
      ({ segment }) => segment,
    ),
  tfjs: needsNode("a method that runs on tfjs"),
};

/** Tells of something doubtful that does not stop the work. */
export function warn(message: string): void {
  host.warn(message);
}

/** Lets waiting events, such as a request to stop, have their turn. */
export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
