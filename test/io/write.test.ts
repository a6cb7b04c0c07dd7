import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { writeAtomic } from "../../lib/io/write.js";
import { file, folder } from "../support.js";

test("a write that fails midway leaves the old file, and nothing else", async () => {
  const path = file("kept.txt", "old");
  function* pieces() {
    yield "new";
    throw new Error("stopped");
  }
  await assert.rejects(writeAtomic(path, pieces()), /stopped/);
  assert.equal(readFileSync(path, "utf8"), "old");
  assert.deepEqual(readdirSync(folder), ["kept.txt"]);
});

test("a folder in the way is named", async () => {
  await assert.rejects(writeAtomic(folder, "text"), /this is a folder/);
});
