import { readFileSync } from "node:fs";
import { packagePath } from "../../io/files/paths.js";

const LIBRARIES = ["tslab", "@tensorflow/tfjs", "ml-matrix", "danfojs-node", "plotly.js-dist-min"];

type Package = { version: string } & Record<"dependencies" | "optionalDependencies", object>;

/** The versions of namesphere, Node and the libraries behind a result. Dependencies are pinned. */
export function versions(): Record<string, string> {
  const ours = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Package;
  const pinned: Record<string, string> = { ...ours.dependencies, ...ours.optionalDependencies };
  const libraries = Object.fromEntries(LIBRARIES.map((name) => [name, pinned[name]]));
  return { namesphere: ours.version, node: process.versions.node, ...libraries };
}
