// What a user waits for before any work begins.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../tools/io/files/paths.js";
import { folder } from "../support.js";
import { command, fastest, type Line, took } from "./measure.js";

/** Each command's start-up: the best of five runs that only print its help. */
export function* start(): Generator<Line> {
  for (const name of "run learn embed fit map project train tag score convert".split(" ")) {
    const runs = Array.from({ length: 5 }, () => command(name, "--help"));
    yield { task: `starting ${name}`, ours: fastest(...runs) ?? runs[0] };
  }
}

/** The time and the disk that installing the package takes. It needs npm's registry. */
export async function* install(): AsyncGenerator<Line> {
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync("npm", args, { cwd, encoding: "utf8" });
  const packed = npm(
    packagePath(),
    "pack",
    "--silent",
    "--ignore-scripts",
    "--pack-destination",
    folder,
  );
  for (const flags of [[], ["--omit=optional"]]) {
    const home = join(folder, `install-${flags.length}`);
    await mkdir(home);
    writeFileSync(join(home, "package.json"), "{}");
    const started = performance.now();
    npm(
      home,
      "install",
      "--ignore-scripts",
      "--prefer-offline",
      ...flags,
      join(folder, packed.trim()),
    );
    const seconds = (performance.now() - started) / 1000;
    const sizes = readdirSync(home, { recursive: true, encoding: "utf8" }).map(
      (path) => statSync(join(home, path)).size,
    );
    const megabytes = sizes.reduce((sum, size) => sum + size) / 2 ** 20;
    yield {
      task: `npm install ${flags.join(" ")}`,
      ours: took(seconds, megabytes),
      remark: "MB on disk",
    };
  }
}
