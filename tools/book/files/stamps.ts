// Sync stamps an `.ipynb` with its fingerprint. An editor that has the file open still holds the old
// stamp, and puts it back when it saves. So the stamps that sync replaced are noted beside the file.
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { readStored } from "../../io/files/read.js";
import { writeAtomic } from "../../io/files/write.js";
import { type Format, storedText } from "../../io/formats/json.js";

/** `replaced` are those that the file has had since its cells last came from the script. "" is none. */
const schema = z.object({ latest: z.string(), replaced: z.array(z.string()) });
type Stamps = z.infer<typeof schema>;

const stampsFile: Format<Stamps> = {
  format: "namesphere-stamps",
  version: 1,
  what: "a notebook's stamps",
  schema,
};

/** In a folder that Jupyter hides, and that repositories of notebooks ignore. */
const pathOf = (basePath: string): string =>
  join(dirname(basePath), ".ipynb_checkpoints", `${basename(basePath)}-stamps.json`);

const readStamps = (basePath: string): Promise<Stamps | undefined> =>
  readStored(pathOf(basePath), stampsFile).catch(() => undefined);

/** The stamp that has taken the place of this one, if any has. */
export async function laterStamp(basePath: string, stamp = ""): Promise<string | undefined> {
  const stamps = await readStamps(basePath);
  return stamps?.replaced.includes(stamp) ? stamps.latest : undefined;
}

/** Notes that a file's stamp was replaced, while its cells stayed as their editor saved them. */
export async function noteStamp(basePath: string, latest: string, stamp = ""): Promise<void> {
  const stamps = await readStamps(basePath);
  const continues = stamps && [stamps.latest, ...stamps.replaced].includes(stamp);
  const replaced = [...new Set([...(continues ? stamps.replaced : []), stamp])];
  await writeAtomic(pathOf(basePath), storedText(stampsFile, { latest, replaced }));
}

/** After this, what an editor saves from an older copy is an edit that has missed the script's. */
export const forgetStamps = (basePath: string): Promise<void> =>
  rm(pathOf(basePath), { force: true });
