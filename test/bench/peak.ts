// Loaded before a timed program, to report its peak memory.
import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread)
  process.on("exit", () => writeSync(2, `\nkilobytes ${process.resourceUsage().maxRSS}\n`));
