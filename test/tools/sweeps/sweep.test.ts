import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { grid, range, sweep } from "../../../tools/index.js";
import { file, folder } from "../../support.js";
import { threadOf, toy } from "./toy.js";

const planOf = (log: string) => grid({ n: range(6), data: [file("data", "10")], log: [log] });
const products = (trials: { product: number }[]) => trials.map(({ product }) => product);

test("an interrupted sweep resumes, and new data runs again", async () => {
  const log = file("resume", "");
  const plan = planOf(log);
  const stop = file("resume.stop", "");
  await assert.rejects(sweep(toy, plan, { threads: 1 }), /interrupted/);
  rmSync(stop);
  assert.deepEqual(products(await sweep(toy, plan, { threads: 1 })), [0, 10, 20, 30, 40, 50]);
  assert.equal(readFileSync(log, "utf8"), "012345");
  file("data", "2");
  assert.deepEqual(products(await sweep(toy, plan)), [0, 2, 4, 6, 8, 10]);
});

test("shards merge by copying files", async () => {
  const log = file("shards", "");
  const plan = planOf(log);
  for (const i of [1, 2]) {
    await sweep(toy, plan, { shard: `${i}/2`, store: join(folder, `shard${i}`), threads: 1 });
    cpSync(join(folder, `shard${i}`), join(folder, "merged"), { recursive: true });
  }
  assert.deepEqual(
    products(await sweep(toy, plan, { store: join(folder, "merged") })),
    [0, 10, 20, 30, 40, 50],
  );
  assert.equal(readFileSync(log, "utf8"), "024135");
  await assert.rejects(sweep(toy, plan, { shard: "3/2" }), /i from 1 to n/);
});

test("a trial that ends its thread fails the sweep", async () => {
  await assert.rejects(sweep(threadOf, [{ n: 0, log: "", exit: true }]), /ended its thread/);
});
