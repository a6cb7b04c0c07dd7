// Breaks each method on purpose, in the built code, and checks that a test notices.
//   npm run mutations [-- part of a file's name]
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, "..", "dist"));

/** The module, its right code, the wrong code, and the test file that should then fail. */
const MUTATIONS = [
  ["core/spheres/radius", "(2 * (i + 1)) /", "(2 * (i + 1) ** 2) /", "spheres/spheres"],
  ["core/spheres/metric-model", "*= -2 * slope", "*= 2 * slope", "spheres/spheres"],
  ["core/spheres/hybrid", "value + 2 * unit", "value - 20 * unit", "spheres/hybrid"],
  [
    "core/mapping/wasserstein-gan",
    "this.descend(this.generator,",
    "void (this.generator,",
    "mapping/adversarial",
  ],
  ["core/mapping/adversarial", "ofMatrix.minimize(", "void (", "mapping/adversarial"],
  ["core/mapping/map", "if (!centred)", "if (true)", "mapping/align"],
  ["core/mapping/map", "corrected.ratio * ", "0.1 * ", "experiments/trials"],
  ["core/projection/align", "Math.exp(7 *", "Math.exp(0 *", "projection/align"],
  ["core/projection/aligner", "return { ...offered, spelling }", "void 0", "projection/align"],
  [
    "core/tagging/crf",
    "values[first * k + tags[first]]--",
    "values[first * k + tags[first]]++",
    "tagging/layers",
  ],
  [
    "core/tagging/new-names",
    "start: first, end: last",
    "start: first, end: first + 1",
    "tagging/new-names",
  ],
  ["core/tagging/sphere-feature", "(distance - from) * scale);", "0);", "experiments/trials"],
  ["core/tagging/distant/ties", "probability - allowed[t] / total", "0", "tagging/distant"],
  ["core/tagging/pretrained/standardise", "SPREAD / (", "9 * SPREAD / (", "tagging/pretrained"],
  ["core/text/score", "total[which]++", "total[which] += 1 + which", "text/score"],
  ["research/experiments/evidence", "most < low ||", "least < low ||", "experiments/evidence"],
  ["research/experiments/verify", "<= tolerance", "<= Infinity", "experiments/verify"],
];

// If this is stopped with a module broken, the next build starts afresh.
rmSync(".built", { force: true });
for (const [module, right, wrong, tests] of MUTATIONS) {
  if (!module.includes(process.argv[2] ?? "")) continue;
  const path = `lib/${module}.js`;
  const code = readFileSync(path, "utf8");
  if (!code.includes(right)) throw new Error(`${path} no longer has ${right}`);
  writeFileSync(path, code.replaceAll(right, wrong));
  const { stdout } = spawnSync(process.execPath, ["--test-reporter=tap", `test/${tests}.test.js`], {
    encoding: "utf8",
  });
  writeFileSync(path, code);
  const failed = /^not ok \d+ - (.*)/m.exec(stdout)?.[1];
  console.log(`${module}: ${failed ? `caught by "${failed}"` : "NOT CAUGHT"}`);
  if (!failed) process.exitCode = 1;
}
