import { spawn, spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";
import { InputError } from "../../../lib/errors.js";
import { writeAtomic } from "../../io/files/write.js";

const HOW_TO_GET =
  'JupyterLab was not found. Install it with "pip install jupyterlab" or "conda install -c conda-forge jupyterlab", and try again. "npm start" needs no Jupyter';

/** Writes the kernel spec under a Jupyter data folder. It names Node and the kernel by path. */
export async function writeKernelSpec(dataFolder: string): Promise<string> {
  const argv = [process.execPath, join(__dirname, "../jupyter/launcher.js"), "{connection_file}"];
  const path = join(dataFolder, "kernels", "tslab", "kernel.json");
  const spec = { argv, display_name: "TypeScript", language: "typescript" };
  await writeAtomic(path, JSON.stringify(spec, null, 2));
  return path;
}

/** Runs JupyterLab on a folder until it is closed, with a kernel spec that only it sees. */
export async function openLab(folder: string, args: readonly string[]): Promise<number> {
  if (spawnSync("jupyter", ["lab", "--version"]).status !== 0) throw new InputError(HOW_TO_GET);
  const data = resolve(".jupyter");
  await writeKernelSpec(data);
  const JUPYTER_PATH = [data, process.env.JUPYTER_PATH ?? []].flat().join(delimiter);
  const lab = spawn("jupyter", ["lab", `--notebook-dir=${folder}`, ...args], {
    stdio: "inherit",
    env: { ...process.env, JUPYTER_PATH },
  });
  // Ctrl-C is for Jupyter, which asks before it stops.
  process.on("SIGINT", () => {}).on("SIGTERM", () => lab.kill());
  return new Promise((done) => lab.on("close", (code) => done(code ?? 1)));
}
