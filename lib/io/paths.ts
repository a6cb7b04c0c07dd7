import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** A path inside the installed package. */
export function packagePath(...parts: string[]): string {
  return resolve(__dirname, "../../..", ...parts);
}

/** A path inside the user's cache. Whatever lies there can be computed or downloaded again. */
export function cachePath(...parts: string[]): string {
  const root = process.env.NAMESPHERE_CACHE || envPaths("namesphere", { suffix: "" }).cache;
  return join(resolve(root), ...parts);
}
