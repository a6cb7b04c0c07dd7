import { existsSync, readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { InputError } from "../../../lib/errors.js";

// Clusters often limit a job's address space with `ulimit -v`. That counts what is only reserved:
// 10 GB for each WebAssembly memory, or without V8's guard regions the most that it may grow to,
// and about 600 MB for each thread.

const LIMITS = "/proc/self/limits";
const PAGE = 65536;
const GB = 2 ** 30;

/** Node's option that checks WebAssembly's bounds in code, and so needs no guard regions. */
export const NO_GUARD_REGIONS = "--disable-wasm-trap-handler";

/** In bytes, or Infinity. */
const addressSpaceLimit = Number(
  (existsSync(LIMITS) && /^Max address space +(\d+)/m.exec(readFileSync(LIMITS, "utf8"))?.[1]) ||
    Infinity,
);

/** The most bytes that a WebAssembly memory may grow to, if there is to be room for so many. */
const memoryShare = (memories = 16): number => Math.min(4 * GB, addressSpaceLimit / memories);

/** How many threads fit, each with a heap and three such memories. */
export const threadsWithRoom = (): number =>
  Math.max(1, Math.round(addressSpaceLimit / (GB + 3 * memoryShare())));

/** For a worker thread that runs little code. By default it reserves 512 MB for that. */
export const SMALL_THREAD = { codeRangeSizeMb: 32 };

export function outOfMemory(): string {
  if (addressSpaceLimit === Infinity) return "there is not enough memory for this job";
  const allowed = (addressSpaceLimit / GB).toFixed(1);
  const advice = process.env.NODE_OPTIONS?.includes(NO_GUARD_REGIONS)
    ? ""
    : `, and run Node 20.15 or later with NODE_OPTIONS=${NO_GUARD_REGIONS}`;
  return `this job needs more address space than "ulimit -v" allows (${allowed} GB); raise that, or use fewer threads${advice}`;
}

/** Memory that threads can share. Under `ulimit -v` it takes a share that leaves room for so many. */
export function sharedMemory(memories?: number): WebAssembly.Memory {
  if (addressSpaceLimit < Infinity) {
    // V8 does not count reserved space, so unused workspaces would pile up until nothing else fits.
    setFlagsFromString("--expose-gc");
    runInNewContext("gc()");
  }
  try {
    const maximum = Math.floor(memoryShare(memories) / PAGE);
    return new WebAssembly.Memory({ initial: 1, maximum, shared: true });
  } catch (cause) {
    throw new InputError(outOfMemory(), { cause });
  }
}
