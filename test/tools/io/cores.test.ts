import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cpuQuota } from "../../../tools/io/threads/cores.js";
import { folder } from "../../support.js";

function quotaWith(membership: string, files: Record<string, string>): number {
  const root = mkdtempSync(join(folder, "root"));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  };
  write("proc/self/cgroup", membership);
  for (const [path, text] of Object.entries(files)) write(`sys/fs/cgroup/${path}`, text);
  return cpuQuota(root);
}

test("the tightest quota of the process's control groups counts", () => {
  assert.equal(cpuQuota(folder), Infinity);
  assert.equal(quotaWith("0::/", { "cpu.max": "max 100000" }), Infinity);
  assert.equal(quotaWith("0::/", { "cpu.max": "150000 100000" }), 1.5);
  const nested = { "jobs/cpu.max": "300000 100000", "jobs/7/cpu.max": "max 100000" };
  assert.equal(quotaWith("0::/jobs/7", nested), 3);
  assert.equal(quotaWith("0::/other", nested), Infinity);
  // Under version 1, a container sees its group at the top, but under the host's name for it.
  const first = (quota: string) =>
    quotaWith("4:memory:/docker/a\n3:cpu,cpuacct:/docker/a", {
      "cpu/cpu.cfs_quota_us": quota,
      "cpu/cpu.cfs_period_us": "50000",
    });
  assert.equal(first("100000"), 2);
  assert.equal(first("-1"), Infinity);
});
