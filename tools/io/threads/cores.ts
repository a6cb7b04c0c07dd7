import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { threadsWithRoom } from "./memory.js";

const wordsIn = (path: string): string[] =>
  existsSync(path) ? readFileSync(path, "utf8").trim().split(/\s+/) : [];

/** The cores' worth of time that one control group allows, in version 2's file or version 1's. */
function quotaOf(group: string): number {
  const [quota, period] = ["cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"]
    .flatMap((name) => wordsIn(join(group, name)))
    .map(Number);
  // No limit is written "max" or -1.
  return quota > 0 ? quota / period : Infinity;
}

/** The tightest CPU quota, in cores, of this process's control group and those above it. */
export function cpuQuota(root = "/"): number {
  const quotas = wordsIn(join(root, "proc/self/cgroup")).flatMap((line) => {
    const [, controllers, path = ""] = line.split(":");
    if (controllers && !controllers.split(",").includes("cpu")) return [];
    const mount = join(root, "sys/fs/cgroup", controllers ? "cpu" : "");
    const names = path.split("/");
    return names.map((_, depth) => quotaOf(join(mount, ...names.slice(0, depth + 1))));
  });
  return Math.min(...quotas);
}

/** How many threads can work at once, within a container's CPU quota and `ulimit -v`. */
export function cores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota()), threadsWithRoom());
}
