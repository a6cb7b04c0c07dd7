import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { packagePath } from "../../../tools/io/files/paths.js";
import { cli, file, folder, namesText, planted, refuses, vectorsText } from "../../support.js";

const corpus = packagePath("data", "samples", "english.conll");
const project = ["project", "--source", corpus, "--target", corpus];
const read = (name: string) => readFileSync(join(folder, name), "utf8");
const NOT_OURS = /this file exists, .*--overwrite/;
file("vectors", vectorsText(planted().vectors));
file("names", namesText(planted().names));
const fit = "fit --vectors vectors --names names --splits 0 --out".split(" ");

function succeeds(...args: string[]) {
  const { status, stderr } = cli(...args);
  assert.equal(status, 0, stderr);
}

test("no command replaces someone's file", () => {
  mkdirSync(join(folder, "theirs"));
  const commands: [string[], string?][] = [
    [[...project, "--out", "mine"]],
    [[...project, "--names", "mine"]],
    [[...project, "--confidence", "mine"]],
    [[...project, "--review", "mine"]],
    [[...fit, "mine"]],
    ["map --spheres s --source-vectors a --target-vectors b --out mine".split(" ")],
    [["embed", corpus, "--out", "mine"]],
    [["pretrain", "flair", corpus, "--out", "mine"]],
    [["pretrain", "flair", corpus, "--out", "new"], "new.checkpoint"],
    [["convert", corpus, "--out", "mine"]],
    [["tag", "--model", "english", corpus, "--out", "mine"]],
    [["export", packagePath("notebooks", "00-tour.ipynb"), "--out", "mine"]],
    [["train", "--train", corpus, "--out", "theirs"], "theirs/checkpoint.bin"],
    [["train", "--train", corpus, "--out", "theirs"], "theirs/tagger.json"],
  ];
  for (const [args, name = "mine"] of commands) {
    file(name, "a week's work");
    refuses(args, NOT_OURS);
    assert.equal(read(name), "a week's work");
  }
});

test("an output is replaced by its own kind until it is edited, and then only when asked", () => {
  const convert = ["convert", corpus, "--out", file("converted", "")];
  succeeds(...convert);
  succeeds(...convert);
  refuses([...fit, "converted"], NOT_OURS);
  appendFileSync(join(folder, "converted"), "Mine\tB-PER\n");
  refuses(convert, NOT_OURS);
  succeeds(...convert, "--overwrite");
  assert.doesNotMatch(read("converted"), /Mine/);
});

test("formats that name themselves are known without a record, as an earlier release's are", () => {
  cpSync(packagePath("test", "stored", "spheres-1.json"), join(folder, "old.json"));
  succeeds(...fit, "old.json");
  const commands = [
    [...project, "--review", "review.html"],
    ["export", packagePath("notebooks", "00-tour.ipynb"), "--out", "tour.html"],
  ];
  for (const args of commands) {
    succeeds(...args);
    rmSync(join(folder, "cache", "outputs"), { recursive: true });
    succeeds(...args);
  }
  refuses([...project, "--review", "tour.html"], NOT_OURS);
});

test("not even --overwrite reaches an input, or a file in a folder that is one", () => {
  cpSync(packagePath("test", "stored", "tagger-3"), join(folder, "model"), { recursive: true });
  const out = ["--out", "model/tagger.json", "--overwrite"];
  refuses([...project, "--model", "model", ...out], /another of the command's files/);
  refuses([...fit, "names", "--overwrite"], /another of the command's files/);
});

test("a short write to standard output fails the command", () => {
  const convert = `convert "${corpus}"`;
  for (const args of [convert, `${convert} --out /dev/stdout`, "train --help"]) {
    const script = `ulimit -f 1; "$0" "$1" ${args} > cut`;
    const { status, stderr } = spawnSync(
      "bash",
      ["-c", script, process.execPath, packagePath("dist/tools/cli/main.js")],
      { cwd: folder, encoding: "utf8" },
    );
    assert.equal(status, 1);
    assert.match(stderr, /^error: .*: the file is larger than .*\n$/);
  }
});

test("an option that is given twice accumulates, or is refused", () => {
  refuses([...fit, "a", "--names", "other"], /--names is given twice/);
  const sound = packagePath("test", "stored", "corrections-1.json");
  refuses([...project, "--corrections", "absent", "--corrections", sound], /absent: no such file/);
});
