// An editable copy of the notebooks, outside the package.
import { existsSync } from "node:fs";
import { lstat, mkdir, readdir, readFile, realpath, rm, symlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileError } from "../../io/files/file-error.js";
import { installedPath, packagePath } from "../../io/files/paths.js";
import { writeAtomic } from "../../io/files/write.js";
import { basePathsIn } from "./collection.js";

/** What the notebooks' cells import. */
export const IMPORTS = [
  "namesphere",
  "@tensorflow/tfjs",
  "@types/node",
  "danfojs-node",
  "ml-matrix",
  "umap-js",
];

const COMMAND = "node node_modules/namesphere/dist/tools/cli/main.js";
/** Its path may differ between releases. */
const ANY_COMMAND = /node node_modules\/namesphere\/\S+\/main\.js/g;
const SCRIPTS = { start: `${COMMAND} run`, lab: `${COMMAND} lab`, sync: `${COMMAND} sync` };

/** Links a package into a folder. Windows lets anyone make a junction, unlike a symbolic link. */
async function link(folder: string, name: string): Promise<void> {
  const path = join(folder, "node_modules", name);
  const target = await realpath(name === "namesphere" ? packagePath() : installedPath(name));
  if ((await lstat(path).catch(() => undefined))?.isSymbolicLink()) await rm(path);
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  await symlink(target, path, "junction");
}

/**
 * Copies the notebooks that a folder lacks, and links what they import. Nothing there is replaced
 * but those links, and the command's path in its scripts. Returns how many notebooks were copied.
 */
export async function copyNotebooks(folder: string): Promise<number> {
  try {
    const had = basePathsIn(folder).map((basePath) => basename(basePath));
    const names = basePathsIn(packagePath("notebooks")).map((basePath) => basename(basePath));
    const lacking = names.filter((name) => !had.includes(name));
    const diagrams = await readdir(packagePath("notebooks", "diagrams"));
    const files = new Map<string, string | Buffer>([
      ["package.json", `${JSON.stringify({ private: true, scripts: SCRIPTS }, null, 2)}\n`],
      [".gitignore", "node_modules/\nsite/\ncorpora/\n.jupyter/\n.ipynb_checkpoints/\n"],
    ]);
    const forms = lacking.flatMap((name) => [`${name}.ts`, `${name}.ipynb`]);
    for (const file of [...forms, "tsconfig.json", ...diagrams.map((name) => `diagrams/${name}`)])
      files.set(file, await readFile(packagePath("notebooks", file)));
    for (const [file, content] of files)
      if (!existsSync(join(folder, file))) await writeAtomic(join(folder, file), content);
    const manifest = join(folder, "package.json");
    await writeAtomic(manifest, (await readFile(manifest, "utf8")).replace(ANY_COMMAND, COMMAND));
    for (const name of IMPORTS) await link(folder, name);
    return lacking.length;
  } catch (error) {
    throw fileError(folder, error);
  }
}
