import { readdir, rename } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { otherLanguage, readIpynb } from "./ipynb.js";
import { fingerprint } from "./script.js";
import { laterStamp, moveStamps } from "./stamps.js";
import { readScript } from "./sync.js";

/** Where one form of a pair was renamed, renames the other. Returns each move, in words. */
export async function followRenames(folder: string): Promise<string[]> {
  const files = new Set(await readdir(folder));
  const alone = (form: string, other: string): string[] =>
    [...files]
      .filter((file) => extname(file) === form && !files.has(basename(file, form) + other))
      .map((file) => basename(file, form))
      .sort();
  const moves: string[] = [];
  async function move(from: string, to: string, form: string): Promise<void> {
    await rename(join(folder, from + form), join(folder, to + form));
    await moveStamps(join(folder, from), join(folder, to));
    files.add(to + form).delete(from + form);
    moves.push(`${from}${form} to ${to}${form}`);
  }
  async function scriptWith(stamps: (string | undefined)[]): Promise<string | undefined> {
    for (const name of alone(".ts", ".ipynb")) {
      const script = await readScript(join(folder, `${name}.ts`)).catch(() => undefined);
      if (script && stamps.includes(fingerprint(script.cells, script.keys))) return name;
    }
    return undefined;
  }

  for (const name of alone(".ipynb", ".ts")) {
    const stem = join(folder, name);
    // A file that cannot be read is reported when it is used.
    const notebook = await readIpynb(`${stem}.ipynb`).catch(() => undefined);
    if (!notebook || otherLanguage(notebook)) continue;
    const named = alone(".ts", ".ipynb").find((script) => script === notebook.name);
    const partner =
      named ??
      (await scriptWith([
        notebook.synced,
        await laterStamp(stem, notebook.synced),
        fingerprint(notebook.cells, notebook.scriptKeys),
      ]));
    if (partner === undefined) continue;
    if (notebook.name === name) await move(name, partner, ".ipynb");
    else await move(partner, name, ".ts");
  }
  return moves;
}
