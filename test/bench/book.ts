// The wait after `npm start` has built the package, with an empty cache of trials.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { packagePath } from "../../tools/io/files/paths.js";
import { folder } from "../support.js";
import { type Line, took } from "./measure.js";

export async function* book(): AsyncGenerator<Line> {
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const main = packagePath("dist/tools/cli/main.js");
  const args = [process.execPath, main, "run", "--out", join(folder, "site")];
  // Only a shell's `time` counts the processor time of the kernels too.
  const run = spawn("bash", ["-c", 'time -p "$@"', "-", ...args], { cwd: packagePath() });
  let readable: number | undefined;
  let tour: number | undefined;
  let log = "";
  run.stdout.on("data", () => (readable ??= elapsed()));
  run.stderr.on("data", (text: Buffer) => {
    log += text.toString();
    if (log.includes("✓ 00-tour")) tour ??= elapsed();
  });
  const [status] = (await once(run, "close")) as [number];
  if (status !== 0) throw new Error(log);
  const time = (kind: string) => Number(new RegExp(`^${kind} (.*)$`, "m").exec(log)?.[1]);
  const line = (task: string, seconds = NaN, remark = ""): Line => ({
    task,
    ours: took(seconds),
    remark,
  });
  yield line("a readable site", readable, "target 10 s");
  yield line("a fresh tour", tour, "target 45 s");
  yield line("the whole quick run", elapsed());
  yield line("its processor time", time("user") + time("sys"), "target 300 s");
}
