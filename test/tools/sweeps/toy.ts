import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { threadId } from "node:worker_threads";
import type { Experiment } from "../../../tools/index.js";

/** Multiplies the number in `data` by n, logs that it ran, and fails at 3 while `log.stop` exists. */
export const toy: Experiment<{ n: number; data: string; log: string }, { product: number }> = {
  name: "toy",
  module: __filename,
  sources: ({ data }) => [data],
  run({ n, data, log }) {
    if (n === 3 && existsSync(`${log}.stop`)) throw new Error("interrupted");
    appendFileSync(log, String(n));
    return { product: n * Number(readFileSync(data, "utf8")) };
  },
};

/** Logs that it is running, and never ends. */
export const endless: Experiment<{ log: string }, object> = {
  name: "endless",
  module: __filename,
  sources: () => [],
  run({ log }) {
    for (;;) {
      appendFileSync(log, "x");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  },
};

/** Logs its thread, or with `exit` ends it. */
export const threadOf: Experiment<{ n: number; log: string; exit?: boolean }, object> = {
  name: "threadOf",
  module: __filename,
  sources: () => [],
  run({ log, exit }) {
    if (exit) process.exit();
    appendFileSync(log, `${process.pid}:${threadId}\n`);
    return {};
  },
};
