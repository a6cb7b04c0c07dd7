import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withFolderLock } from "../../../tools/io/files/lock.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { folder } from "../../support.js";

function otherRun(place: string, work = "") {
  const module = JSON.stringify(packagePath("dist/tools/io/files/lock.js"));
  const script = `require(${module}).withFolderLock(${JSON.stringify(place)}, () => { ${work} })`;
  return spawnSync(process.execPath, ["-e", script], { encoding: "utf8" });
}

test("a second run is refused until the first one's outermost call ends", async () => {
  const place = join(folder, "made", "tagger");
  await withFolderLock(place, async () => {
    assert.equal(await withFolderLock(`${place}/.`, () => 7), 7);
    assert.match(otherRun(place).stderr, new RegExp(`another run .*process ${process.pid}`));
  });
  assert.equal(otherRun(place).status, 0);
  assert.ok(!existsSync(join(folder, "made")));
});

test("a killed run's lock does not block, and a failed run leaves none", async () => {
  const place = join(folder, "killed");
  otherRun(place, 'process.kill(process.pid, "SIGKILL")');
  assert.equal(readdirSync(place).length, 1);
  await assert.rejects(
    withFolderLock(place, () => Promise.reject(new Error("the work ran"))),
    /the work ran/,
  );
  assert.deepEqual(readdirSync(place), []);
});

test("another host's lock blocks only while it is fresh", async () => {
  const place = join(folder, "cluster");
  mkdirSync(place);
  const lock = join(place, ".lock-12-34-node7");
  writeFileSync(lock, "");
  await assert.rejects(
    withFolderLock(place, () => 1),
    /process 12 on node7/,
  );
  utimesSync(lock, 0, 0);
  assert.equal(await withFolderLock(place, () => 1), 1);
});
