import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, quote } from "../../io/errors.js";
import { packagePath } from "../../io/paths.js";

const EXTENSION = /\.(ipynb|ts)$/;

/** The paths, without extension, of a folder's notebooks: any `.ipynb`, and numbered `.ts` files. */
export function stemsIn(folder: string): string[] {
  const files = existsSync(folder)
    ? readdirSync(folder).filter((file) => /\.ipynb$|^\d.*\.ts$/.test(file))
    : [];
  return [...new Set(files.map((file) => join(folder, file.replace(EXTENSION, ""))))].sort();
}

/** The working folder if it is a copy from `init`; else its `notebooks`; else the package's. */
export function collectionFolder(): string {
  const paired = (stem: string): boolean => existsSync(`${stem}.ts`) && existsSync(`${stem}.ipynb`);
  if (stemsIn(".").some(paired)) return resolve(".");
  return stemsIn("notebooks").length > 0 ? resolve("notebooks") : packagePath("notebooks");
}

/** Finds notebooks by path, folder, name or a unique part of a name. With no names, all. */
export function findNotebooks(names: readonly string[]): string[] {
  const all = stemsIn(collectionFolder());
  const found = names.flatMap((name) => {
    if (EXTENSION.test(name) && existsSync(name)) return resolve(name).replace(EXTENSION, "");
    if (statSync(name, { throwIfNoEntry: false })?.isDirectory() && stemsIn(name).length > 0)
      return stemsIn(resolve(name));
    const wanted = name.replace(EXTENSION, "");
    const exact = all.filter((stem) => basename(stem) === wanted || stem === resolve(wanted));
    const matches =
      exact.length > 0 ? exact : all.filter((stem) => basename(stem).includes(wanted));
    if (matches.length === 1) return matches;
    const choices = (matches.length > 0 ? matches : all).map((stem) => basename(stem)).join(", ");
    throw new InputError(
      `${matches.length > 0 ? "several notebooks match" : "there is no notebook"} ${quote(name)}; choose from ${choices}`,
    );
  });
  return names.length > 0 ? [...new Set(found)] : all;
}
