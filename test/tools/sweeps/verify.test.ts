import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import {
  dimensionExperiment,
  grid,
  learningExperiment,
  sphereExperiment,
  type SphereSettings,
  sweep,
  taggingExperiment,
} from "../../../tools/index.js";
import { keepResults } from "../../../tools/sweeps/kept-results.js";
import { codeFiles, trialFileNames } from "../../../tools/sweeps/trial-key.js";
import { disagreements } from "../../../tools/sweeps/verify.js";
import { cli, file, folder, namesText, planted, vectorsText } from "../../support.js";
import { toy } from "./toy.js";

const { vectors, names } = planted();
const plan = grid<SphereSettings>({
  vectors: [file("toy.vec", vectorsText(vectors))],
  names: [file("toy.tsv", namesText(names))],
  words: [1000],
  corpora: [[]],
  method: ["paper", "unit"],
  type: ["PER"],
  split: [0, 1],
  seed: [1],
});

test("verify reruns one trial of each kind, and minds results and data but not the code's version", async () => {
  const trials = await sweep(sphereExperiment, plan);
  const path = join(folder, "toy.json");
  await keepResults(path, sphereExperiment, plan, trials);
  const text = readFileSync(path, "utf8");
  const refactored = cli(
    "verify",
    file("toy.json", text.replace(/"code":"\w+"/, '"code":"other"')),
  );
  assert.deepEqual(
    [refactored.status, refactored.stdout],
    [0, "toy\tpaper\tagrees\ntoy\tunit\tagrees\n"],
  );

  const changed = trials.map((trial) =>
    trial.method === "unit"
      ? { ...trial, dictionary: { ...trial.dictionary, f1: trial.dictionary.f1 - 0.02 } }
      : trial,
  );
  await keepResults(path, sphereExperiment, plan, changed);
  const stale = cli("verify", path);
  assert.equal(stale.status, 1);
  assert.match(
    stale.stdout,
    /paper\tagrees\n.*unit\tdiffers\tdictionary.f1: stored .* \(tolerance 0.01\)/,
  );
  const quick = { quick: [plan[3]], full: plan };
  assert.equal(disagreements(sphereExperiment, quick, changed, [trials[3]]).length, 1);
  assert.deepEqual(disagreements(sphereExperiment, quick, trials, [trials[3]]), []);

  file("toy.json", text);
  file("toy.tsv", `${namesText(names)}person70\tPER\n`);
  assert.match(cli("verify", path).stdout, /differs\t.*toy.tsv is not the file that it was run on/);
  rmSync(plan[0].names);
  assert.match(cli("verify", path).stderr, /2 were skipped.*\n.*nothing is verified/);
});

test("a trial's key covers workers, and the weights that ship with the code", () => {
  const filesOf = ({ module }: { module: string }) =>
    codeFiles(module).join("\n").replaceAll("\\", "/");
  assert.match(filesOf(taggingExperiment), /sweeps\/worker.js/);
  assert.match(filesOf(dimensionExperiment), /embedding\/worker.js/);
  for (const name of ["projection-weights.json", "english.json.gz", "kernel-builds.js"])
    assert.ok(
      codeFiles(learningExperiment.module).some((path) => basename(path) === name),
      name,
    );
});

test("a trial's key changes with the weights of its models", async () => {
  mkdirSync(join(folder, "bert"));
  const experiment = { ...toy, models: () => [join(folder, "bert")] };
  const settings = { n: 1, data: file("data", "1"), log: "" };
  const keys = [];
  for (const weights of ["one", "two", "one"]) {
    file("bert/model.safetensors", weights);
    keys.push(...(await trialFileNames(experiment, [settings])));
  }
  assert.deepEqual([keys[0] === keys[1], keys[0] === keys[2]], [false, true]);
  const task = { name: "", train: "", test: "", vectors: "", names: "" };
  assert.deepEqual(
    taggingExperiment.models?.({
      task,
      features: ["flair", "bert"],
      variant: "",
      spheres: "none",
      epochs: 1,
      seed: 1,
    }),
    ["bert-base-cased"],
  );
});
