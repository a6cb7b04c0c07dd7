// Breaks each method on purpose, in the built code, and checks that a test notices.
//   npm run mutations [-- part of a file's name]
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, "..", "dist"));

/** The module, its right code, the wrong code, and the test file that should then fail. */
const MUTATIONS = [
  ["lib/spheres/radius", "(2 * (i + 1)) /", "(2 * (i + 1) ** 2) /", "lib/spheres/spheres"],
  ["lib/spheres/metric-model", "*= -2 * slope", "*= 2 * slope", "lib/spheres/spheres"],
  ["lib/spheres/hybrid", "value + 2 * unit", "value - 20 * unit", "lib/spheres/hybrid"],
  [
    "lib/mapping/wasserstein-gan",
    "this.descend(this.generator,",
    "void (this.generator,",
    "lib/mapping/adversarial",
  ],
  ["lib/mapping/adversarial", "ofMatrix.minimize(", "void (", "lib/mapping/adversarial"],
  ["lib/mapping/map", "if (!centred)", "if (true)", "lib/mapping/align"],
  ["lib/mapping/map", "corrected.ratio * ", "0.1 * ", "experiments/trials"],
  ["lib/projection/align", "Math.exp(7 *", "Math.exp(0 *", "lib/projection/align"],
  ["lib/projection/aligner", "return { ...offered, spelling }", "void 0", "lib/projection/align"],
  [
    "lib/tagging/crf",
    "values[first * k + tags[first]]--",
    "values[first * k + tags[first]]++",
    "lib/tagging/layers",
  ],
  [
    "lib/tagging/new-names",
    "start: first, end: last",
    "start: first, end: first + 1",
    "lib/tagging/new-names",
  ],
  ["lib/tagging/sphere-feature", "(distance - from) * scale);", "0);", "experiments/trials"],
  ["lib/tagging/distant/ties", "probability - allowed[t] / total", "0", "lib/tagging/distant"],
  ["lib/tagging/pretrained/standardise", "SPREAD / (", "9 * SPREAD / (", "lib/tagging/pretrained"],
  ["lib/text/score", "total[which]++", "total[which] += 1 + which", "lib/text/score"],
  ["tools/book/show/evidence", "most < low ||", "least < low ||", "tools/book/evidence"],
  ["tools/sweeps/verify", "<= tolerance", "<= Infinity", "tools/sweeps/verify"],
];

// If this is stopped with a module broken, the next build starts afresh.
rmSync(".built", { force: true });
for (const [module, right, wrong, tests] of MUTATIONS) {
  if (!module.includes(process.argv[2] ?? "")) continue;
  const path = `${module}.js`;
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
