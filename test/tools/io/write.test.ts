import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync, symlinkSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { claimOutputs } from "../../../tools/io/files/outputs.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { requireOutputFolder, writeAtomic } from "../../../tools/io/files/write.js";
import { file, folder } from "../../support.js";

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

const writer = JSON.stringify(packagePath("dist/tools/io/files/write.js"));

test("a redirected standard output is added to, not replaced", () => {
  for (const name of ["/dev/stdout", "/dev/fd/1", "/dev/fd/3"]) {
    const log = file("log.txt", "before\n");
    const descriptor = openSync(log, "a");
    const script = `require(${writer}).writeAtomic("${name}", ["a", "b\\n"])`;
    spawnSync(process.execPath, ["-e", script], { stdio: [0, descriptor, 2, descriptor] });
    writeSync(descriptor, "after\n");
    closeSync(descriptor);
    assert.equal(readFileSync(log, "utf8"), "before\nab\nafter\n");
  }
  const script = `require(${writer}).writeAtomic("/dev/stdout", "piped")`;
  assert.equal(spawnSync(process.execPath, ["-e", script]).stdout.toString(), "piped");
});

test("a signal in the middle of a write ends the process and leaves no partial file", () => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    const place = join(folder, signal);
    const script = `require(${writer}).writeAtomic(${JSON.stringify(join(place, "out"))},
      (function* () { yield "a"; process.kill(process.pid, "${signal}"); for (;;) yield "b"; })())`;
    assert.equal(spawnSync(process.execPath, ["-e", script]).signal, signal);
    assert.deepEqual(readdirSync(place), []);
  }
});

test("an unusable output is found before the work, and the check makes nothing", async () => {
  const plain = file("plain", "");
  symlinkSync(folder, join(folder, "link"));
  const claim = (paths: string[], inputs: string[]) =>
    claimOutputs(
      paths.map((path) => ({ path, kind: "vectors" })),
      inputs,
    );
  const before = readdirSync(folder);
  const refusals: [string[], RegExp][] = [
    [[join(plain, "deep", "out")], /part of this path is a file/],
    [[join(folder, "new") + "/"], /this is a folder/],
    [[join(folder, "x".repeat(300))], /too long/],
    [[""], /name is empty/],
    [[join(folder, "twice"), join(folder, "link", "twice")], /would overwrite/],
  ];
  for (const [outputs, message] of refusals) await assert.rejects(claim(outputs, []), message);
  await assert.rejects(requireOutputFolder(plain), /plain: this is a file/);
  await assert.rejects(requireOutputFolder(join(plain, "deep")), /part of this path is a file/);
  await claim([join(folder, "new", "deep", "out"), "/dev/null"], [plain]);
  await requireOutputFolder(join(folder, "new", "deep"));
  assert.deepEqual(readdirSync(folder), before);
  await writeAtomic(join(folder, "x".repeat(250)), "a long name that fits");
});
