// Runs the compiled *.test.ts files, or those whose path holds one of the arguments. Node 20 has
// no patterns of its own, and would also run the benchmark and the browser checks.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const folder = join(import.meta.dirname, "..", "dist", "test");
const wanted = process.argv.length > 2 ? process.argv.slice(2) : [""];
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.js") && wanted.some((part) => path.includes(part)))
  .map((path) => join(folder, path));
if (files.length === 0) throw new Error(`No test matches ${wanted.join(" or ")}`);
const flags = ["--test", "--test-reporter=spec", "--test-concurrency=2"];
process.exit(spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1);
