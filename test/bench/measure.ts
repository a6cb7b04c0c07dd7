import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "../../tools/io/files/paths.js";

/** One timed job. A job may time its own work, and so leave out starting and reading. */
export interface Measure {
  seconds: number;
  megabytes: number;
  stdout: string;
}

/** A line of the benchmark's table. `ratio` is how many times faster we are than `peer`. */
export interface Line {
  task: string;
  ours: Measure;
  peer?: { name: string; measure: Measure | undefined };
  remark?: string;
}

/** A measure that was not taken from a process of its own. */
export const took = (seconds: number, megabytes = NaN): Measure => ({
  seconds,
  megabytes,
  stdout: "",
});

function timed(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Measure {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stderr}`);
  const said = (key: string) => Number(new RegExp(`^${key} ([\\d.]+)$`, "m").exec(stderr)?.[1]);
  return {
    seconds: said("seconds") || (performance.now() - started) / 1000,
    megabytes: said("kilobytes") / 1024,
    stdout,
  };
}

const node = (...args: string[]) =>
  timed(process.execPath, ["--require", join(__dirname, "peak.js"), ...args]);

/** Times one of our commands, from start to end. */
export const command = (...args: string[]) => node(packagePath("dist/tools/cli/main.js"), ...args);

/** Times a job of `ours.ts`. */
export const job = (...args: string[]) => node(join(__dirname, "ours.js"), ...args);

/** Times a job of `peers.py`. Undefined if Python, or the module that the job needs, is missing. */
export function peer(needs: string, threads: number, ...args: string[]): Measure | undefined {
  const python = process.env.NAMESPHERE_PYTHON ?? "python3";
  const check = `import importlib.util as u; assert u.find_spec("${needs}")`;
  if (spawnSync(python, ["-c", check]).status !== 0) return undefined;
  return timed(python, [packagePath("test/bench/peers.py"), ...args], {
    PYTHONDONTWRITEBYTECODE: "1",
    OMP_NUM_THREADS: String(threads),
  });
}

export function fastest(...measures: (Measure | undefined)[]): Measure | undefined {
  return measures
    .filter((measure) => measure !== undefined)
    .sort((a, b) => a.seconds - b.seconds)[0];
}
