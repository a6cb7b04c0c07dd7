import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { packagePath } from "../../../tools/io/files/paths.js";
import { NO_GUARD_REGIONS } from "../../../tools/io/threads/memory.js";
import { cli, file, folder, namesText, planted, vectorsText } from "../../support.js";
import { tinyClassifier } from "../models/tiny-bert.js";

const skip =
  process.platform !== "linux" || !process.allowedNodeEnvironmentFlags.has(NO_GUARD_REGIONS);
const required = (path: string) => `require(${JSON.stringify(packagePath("dist", path))})`;

/** Runs a script under a limit of 16 GB. `rest` is shell text. */
function confined(script: string, rest = "", NODE_OPTIONS = NO_GUARD_REGIONS) {
  const command = `ulimit -v 16000000; exec "$0" "$1" ${rest}`;
  return spawnSync("bash", ["-c", command, process.execPath, file("confined.js", script)], {
    encoding: "utf8",
    cwd: folder,
    env: { ...process.env, NODE_OPTIONS },
  });
}

test("training under ulimit -v gives the same tagger", { skip }, () => {
  file("corpus", readFileSync(packagePath("data", "samples", "english.conll")));
  const train = "--dev corpus --features characters,flair --epochs 1 --threads 2";
  const { status, stderr } = confined(
    required("tools/cli/main.js"),
    `train --train corpus ${train} --out confined`,
  );
  assert.equal(status, 0, stderr);
  cli("train", "--train", "corpus", ...train.split(" "), "--out", "free");
  const saved = (name: string) => readFileSync(join(folder, name, "tagger.json"), "utf8");
  assert.equal(saved("confined"), saved("free"));
});

test("a model of the hub tags alike under ulimit -v", { skip }, () => {
  const tag = ["tag", "--model", tinyClassifier("bert"), file("tokens", "word\nplace\nperson\n")];
  const { status, stdout, stderr } = confined(required("tools/cli/main.js"), tag.join(" "));
  assert.equal(status, 0, stderr);
  assert.equal(stdout, cli(...tag).stdout);
});

test("a sweep's threads fit under ulimit -v", { skip }, () => {
  file("vectors", vectorsText(planted().vectors));
  file("names", namesText(planted().names));
  const script = `const { grid, sphereExperiment, sweep } = ${required("tools/index.js")};
    const plan = grid({ vectors: ["vectors"], words: [1000], names: ["names"], corpora: [[]],
      method: ["metric"], type: ["PER"], split: [0, 1, 2, 3], seed: [1] });
    sweep(sphereExperiment, plan, { threads: 4 }).then(({ length }) => console.log(length));`;
  const { stdout, stderr } = confined(script);
  assert.equal(stdout, "4\n", stderr);
});

test("workspaces that are no longer used give their space back", { skip }, () => {
  const script = `${required("tools/io/host.js")};
    const { Workspace } = ${required("lib/numeric/workspace.js")};
    for (let i = 0; i < 40; i++) new Workspace().floats(1);
    new ArrayBuffer(2 ** 32 - 1);`;
  const { status, stderr } = confined(script);
  assert.equal(status, 0, stderr);
});

test("without the option that Node needs, a command says which it is", { skip }, () => {
  const train = "train --train corpus --features characters --epochs 1 --threads 2 --out advised";
  const { status, stderr } = confined(required("tools/cli/main.js"), train, "");
  assert.equal(status, 1);
  assert.match(stderr, /^error: .*"ulimit -v".*NODE_OPTIONS=--disable-wasm-trap-handler\n$/);
});
