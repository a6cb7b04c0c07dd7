import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Experiment } from "../../lib/index.js";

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
