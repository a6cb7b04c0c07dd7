// Installs and builds whatever is missing or out of date. It runs before anything is installed,
// so it is plain JavaScript (type-checked through its JSDoc) and uses only Node itself.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

/** @param {string[]} args Arguments for a new Node process, which must succeed. */
function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.map((path) => join(folder, path)).filter((path) => fs.statSync(path).isFile());
}

/**
 * Runs `step` unless `stamp` shows that it last ran on the same `inputs`.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void} step
 */
function whenChanged(stamp, inputs, step) {
  const hash = createHash("sha256");
  for (const path of inputs.sort()) hash.update(path).update(fs.readFileSync(path));
  const digest = hash.digest("hex");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest) return;
  step();
  fs.writeFileSync(stamp, digest);
}

whenChanged("node_modules/.namesphere-installed", ["package-lock.json"], () => {
  if (process.argv.includes("--installed")) return;
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm: npm run build");
  console.error("Installing dependencies…");
  // Without install scripts nothing is compiled, and nothing comes from outside npm.
  node(npm, "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund");
});

// Cells import the package by name. As a dependency in the lock, this link would crash npx.
if (!fs.existsSync("node_modules/namesphere")) {
  fs.rmSync("node_modules/namesphere", { force: true });
  fs.symlinkSync("..", "node_modules/namesphere", "junction");
}

/** See lib/numeric/kernel-builds.d.ts. */
const KERNEL_BUILDS = {
  shared: "--enable simd,relaxed-simd,threads --sharedMemory",
  fused: "--enable simd,relaxed-simd",
  plain: "--enable simd",
};

/**
 * @param {string} flags
 * @returns {string} The module in base64.
 */
function compileKernels(flags) {
  const output = "dist/kernels.wasm";
  const common = `--outFile ${output} -O3 --noAssert --runtime stub --disableWarning 112`;
  const memory = "--importMemory --noExportMemory --initialMemory 1 --maximumMemory 65536";
  const compiler = "node_modules/assemblyscript/bin/asc.js";
  node(compiler, "lib/numeric/kernels/index.ts", ...`${common} ${memory} ${flags}`.split(" "));
  const bytes = fs.readFileSync(output, "base64");
  fs.rmSync(output);
  return bytes;
}

// A light install has no pages, and lacks the packages that go into their scripts.
const notebookTools = ["node_modules/tslab/package.json"].filter(fs.existsSync);
const sources = [
  ...notebookTools,
  "tsconfig.json",
  "package-lock.json",
  ".config/build.mjs",
  ".config/bundle.mjs",
  "data/published.json",
  "data/projection-weights.json",
];
const code = ["lib", "tools", "notebooks/experiments", "data/recipes", "test"].flatMap(filesIn);
whenChanged("dist/.built", [...sources, ...code], () => {
  console.error("Building…");
  fs.rmSync("dist", { recursive: true, force: true });
  // Types are checked by `npm run typecheck`; here it would only double the wait.
  node("node_modules/typescript/bin/tsc", "--noCheck");
  const builds = Object.entries(KERNEL_BUILDS).map(
    ([name, flags]) => `exports.${name} = "${compileKernels(flags)}";\n`,
  );
  fs.writeFileSync("dist/lib/numeric/kernel-builds.js", builds.join(""));
  for (const path of code.filter((file) => file.endsWith(".css")))
    fs.cpSync(path, join("dist", path));
  if (notebookTools.length > 0) node(".config/bundle.mjs");
  fs.chmodSync("dist/tools/cli/main.js", 0o755);
});
