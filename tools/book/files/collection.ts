import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, quote } from "../../../lib/errors.js";
import { packagePath } from "../../io/files/paths.js";
import { numberOf } from "../book.js";
import { otherLanguage, readIpynb } from "./ipynb.js";

const EXTENSION = /\.(ipynb|ts)$/;

/** The paths, without extension, of a folder's notebooks: any `.ipynb`, and numbered `.ts` files. */
export function basePathsIn(folder: string): string[] {
  const files = existsSync(folder)
    ? readdirSync(folder).filter((file) => /^[^.].*\.ipynb$|^\d.*\.ts$/.test(file))
    : [];
  return [...new Set(files.map((file) => join(folder, file.replace(EXTENSION, ""))))].sort();
}

/** A notebook without a script is scratch if it has no number, or Jupyter's name for a duplicate. */
const isScratch = (basePath: string): boolean =>
  !existsSync(`${basePath}.ts`) && /^\D|-Copy\d+$/.test(basename(basePath));

/**
 * The notebooks of a folder that run, sync and are listed without being named: those in TypeScript,
 * and scratch ones only where there are no others.
 */
export async function collectionIn(folder: string): Promise<string[]> {
  const basePaths: string[] = [];
  for (const basePath of basePathsIn(folder)) {
    // A file that cannot be read is reported when it is used.
    const notebook = await readIpynb(`${basePath}.ipynb`).catch(() => undefined);
    if (!notebook || !otherLanguage(notebook)) basePaths.push(basePath);
  }
  return basePaths.every(isScratch)
    ? basePaths
    : basePaths.filter((basePath) => !isScratch(basePath));
}

/** The working folder if it is a copy from `init`; else its `notebooks`; else the package's. */
export function collectionFolder(): string {
  const basePaths = basePathsIn(".");
  const hasForm = (form: string): boolean =>
    basePaths.some((basePath) => existsSync(basePath + form));
  if (hasForm(".ts") && hasForm(".ipynb")) return resolve(".");
  return basePathsIn("notebooks").length > 0 ? resolve("notebooks") : packagePath("notebooks");
}

/** Finds a notebook of the collection's folder by its name, or by a unique part of that. */
function findByName(name: string, collection: readonly string[]): string {
  const all = basePathsIn(collectionFolder());
  const wanted = name.replace(EXTENSION, "");
  const isLike = (basePath: string): boolean => basename(basePath).includes(wanted);
  const matches = [
    all.filter((basePath) => basename(basePath) === wanted || basePath === resolve(wanted)),
    collection.filter((basePath) => numberOf(basename(basePath)) === wanted),
    collection.filter(isLike),
    all.filter(isLike),
  ].find((basePaths) => basePaths.length > 0);
  if (matches?.length === 1) return matches[0];
  const choices = (matches ?? all).map((basePath) => basename(basePath)).join(", ");
  throw new InputError(
    `${matches ? "several notebooks match" : "there is no notebook"} ${quote(name)}; choose from ${choices}`,
  );
}

/** Finds notebooks by path, folder, name or a unique part of a name. */
export async function findNotebooks(names: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  let collection: string[] | undefined;
  for (const name of names) {
    const entry = statSync(name, { throwIfNoEntry: false });
    if (entry && EXTENSION.test(name)) found.push(resolve(name).replace(EXTENSION, ""));
    else if (entry?.isDirectory() && basePathsIn(name).length > 0)
      found.push(...(await collectionIn(resolve(name))));
    else found.push(findByName(name, (collection ??= await collectionIn(collectionFolder()))));
  }
  return [...new Set(found)];
}

/** The notebooks that a command's arguments name; with none, the collection and what it leaves out. */
export async function chooseNotebooks(
  names: readonly string[],
): Promise<{ basePaths: string[]; leftOut: string[] }> {
  if (names.length > 0) return { basePaths: await findNotebooks(names), leftOut: [] };
  const basePaths = await collectionIn(collectionFolder());
  const others = basePathsIn(collectionFolder()).filter(
    (basePath) => !basePaths.includes(basePath),
  );
  return { basePaths, leftOut: others.map((basePath) => `${basename(basePath)}.ipynb`) };
}
