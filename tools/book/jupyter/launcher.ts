// What Jupyter starts. Its Stop is a signal, which a busy Node cannot hear, so this idle process
// hears it and tells the kernel's watchdog through a pipe.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import type { Writable } from "node:stream";
import { packagePath } from "../../io/files/paths.js";

/** The kernel of the copy of namesphere that the cells will import, with which it shares state. */
function kernelPath(): string {
  const ours = join(__dirname, "kernel.js");
  const places = createRequire(resolve("cell.js")).resolve.paths("namesphere") ?? [];
  const inside = relative(packagePath(), ours);
  return places.map((place) => join(place, "namesphere", inside)).find(existsSync) ?? ours;
}

// A stopped callback leaves Node's record of async calls open, which it must not die of.
const args = ["--no-force-async-hooks-checks", kernelPath(), ...process.argv.slice(2)];
const kernel = spawn(process.execPath, args, { stdio: ["ignore", "inherit", "inherit", "pipe"] });
process.on("SIGINT", () => (kernel.stdio[3] as Writable).write("\n"));
kernel.on("exit", (code) => process.exit(code ?? 1));
