import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { packagePath } from "../../../tools/io/files/paths.js";
import { cli, file, folder, refuses } from "../../support.js";

const SENTENCE = "Ada\tB-PER\nleft\tO\n\n";

/** Runs shell text in which `namesphere` is the command. */
function shell(script: string) {
  const command = `node=$0 main=$1; namesphere() { "$node" "$main" "$@"; }; ${script}`;
  const main = packagePath("dist/tools/cli/main.js");
  return spawnSync("bash", ["-o", "pipefail", "-c", command, process.execPath, main], {
    encoding: "utf8",
    cwd: folder,
  });
}

test("an output holds what its name promises", () => {
  cli("convert", file("one", SENTENCE), "--out", "one.JSONL.gz");
  assert.equal(
    gunzipSync(readFileSync(join(folder, "one.JSONL.gz"))).toString(),
    '{"tokens":["Ada","left"],"ner_tags":["B-PER","O"]}\n',
  );
  refuses(["convert", "one", "--out", "one.xlsx"], /\.xlsx files are not written/);
});

test("a reader that closes the pipe ends the command quietly", () => {
  file("long", SENTENCE.repeat(30_000));
  for (const out of ["", "--out /dev/stdout"]) {
    const { status, stdout, stderr } = shell(`namesphere convert long ${out} | head -1`);
    assert.deepEqual([status, stdout, stderr], [0, "Ada\tB-PER\n", ""]);
  }
});

test("a piped corpus gives its tokens without its tags, and the pipe is one file only", () => {
  file("one", SENTENCE);
  const { stdout } = shell("cat one | namesphere inspect text - --json");
  assert.deepEqual(JSON.parse(stdout), { sentences: 1, tokens: 2 });
  assert.match(shell("cat one | namesphere score - -").stderr, /only one of a command's files/);
});

test("a line without an end is refused at the limit, not at its end", () => {
  const { status, stderr } = shell("yes a | tr -d '\\n' | namesphere convert -");
  assert.notEqual(status, 0);
  assert.match(stderr, /line 1: longer than the limit of 16 MB/);
});
