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
import { storedText } from "../../../tools/io/formats/json.js";
import { findKept, keepResults, resultsFile } from "../../../tools/sweeps/kept-results.js";
import { codeFiles, codeVersion, trialFileNames } from "../../../tools/sweeps/trial-key.js";
import { type AnyExperiment, disagreements, verifySweep } from "../../../tools/sweeps/verify.js";
import { describeSample, keptSample } from "../../../tools/sweeps/verified.js";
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

test("a sweep is called verified only for the code and the file that --store checked", async () => {
  const trials = await sweep(sphereExperiment, plan);
  const path = join(folder, "kept.json");
  const origin = async () => (await findKept(path, sphereExperiment, plan))?.origin;
  const asOfOtherCode = (name: string) =>
    file(name, readFileSync(join(folder, name), "utf8").replace(/"code":"\w+"/, '"code":"other"'));
  async function keepShifted(by: number) {
    const shifted = trials.map((trial) =>
      trial.method === "unit"
        ? { ...trial, dictionary: { ...trial.dictionary, f1: trial.dictionary.f1 - by } }
        : trial,
    );
    await keepResults(path, sphereExperiment, plan, shifted);
    return readFileSync(asOfOtherCode("kept.json"), "utf8");
  }
  const unverified = describeSample([]);
  await keepResults(path, sphereExperiment, plan, trials);
  assert.equal(await origin(), "This version of the code computed them all.");

  const text = await keepShifted(0);
  assert.equal(await origin(), unverified);
  assert.equal(cli("verify", path, "--store").status, 0);
  assert.match((await origin()) ?? "", /recomputed 2 of them, with the same scores/);
  assert.equal(readFileSync(path, "utf8"), text);
  assert.equal(cli("verify", path, "--store").stdout, "kept\tall\tcurrent\n");

  await keepShifted(0.005);
  assert.equal(await origin(), unverified);
  cli("verify", path, "--store");
  assert.match((await origin()) ?? "", /recomputed 2 of them, with scores within tolerance/);
  asOfOtherCode("verified/kept.json");
  assert.equal(await origin(), unverified);

  await keepShifted(0.02);
  assert.equal(cli("verify", path, "--store").status, 1);
  assert.equal(await origin(), unverified);
});

test("a trial of which only the start was rerun is not counted as whole", async () => {
  const whole = { losses: [3, 2], f1: 50 };
  const experiment: AnyExperiment = {
    name: "long",
    module: toy.module,
    run: () => whole,
    sources: () => [],
    check: {
      tolerances: { losses: 0, f1: 0 },
      kind: ({ rerun }: { rerun: object }) => JSON.stringify(rerun),
      cost: () => 0,
      rerun: ({ rerun }: { rerun: object }) => Promise.resolve(rerun),
    },
  };
  const reruns = [whole, { losses: [3], f1: 50 }, { losses: [3, 2] }];
  const trials = reruns.map((rerun) => ({ rerun, ...whole }));
  const stored = { experiment: experiment.name, code: "other", inputs: "", data: [], trials };
  const path = file("long.json", storedText(resultsFile, stored));
  for await (const { outcome } of verifySweep(path, [experiment], { seconds: 1, store: true }))
    assert.equal(outcome, "agrees");
  assert.match(
    describeSample(await keptSample(path, codeVersion(experiment.module))),
    /recomputed 1 and the start of 2 of them/,
  );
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
