import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../../../lib/errors.js";

/** A path inside the installed package. */
export function packagePath(...parts: string[]): string {
  return resolve(__dirname, "../../../..", ...parts);
}

export function notInstalled(name: string): InputError {
  return new InputError(
    `this needs ${name}, which a light install leaves out; run "npm install" without --omit`,
  );
}

/** A path inside one of our dependencies. It is found by hand, since a package need not export it. */
export function installedPath(path: string): string {
  const places = (require.resolve.paths("package") ?? []).map((folder) => join(folder, path));
  const found = places.find(existsSync);
  if (found) return found;
  throw notInstalled(/^(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? path);
}

/** A path inside the user's cache. Whatever lies there can be computed or downloaded again. */
export function cachePath(...parts: string[]): string {
  const root = process.env.NAMESPHERE_CACHE || envPaths("namesphere", { suffix: "" }).cache;
  return join(resolve(root), ...parts);
}

/** What follows an output's path in the files of a tagger's folder, and in those beside it. */
const PART_OF_OUTPUT =
  /^([\\/](tagger\.json|checkpoint\.bin|floats-\w+\.bin)|[\\/-]((report|review)\.html|corrections\.json))?$/;

/** Files without a run's own output, which may lie in a folder that it reads. Others there stay. */
export function withoutOutput(files: readonly string[], output: string | undefined): string[] {
  if (output === undefined || !existsSync(output)) return [...files];
  const place = realpathSync(output);
  return files.filter((file) => {
    const path = existsSync(file) ? realpathSync(file) : "";
    return !path.startsWith(place) || !PART_OF_OUTPUT.test(path.slice(place.length));
  });
}
