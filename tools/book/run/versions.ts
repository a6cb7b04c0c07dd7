import { readFileSync } from "node:fs";
import { packagePath } from "../../io/files/paths.js";

/** The versions of namesphere, Node and the libraries behind a result. Dependencies are pinned. */
export function versions(): Record<string, string> {
  const { version, ...lists } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as {
    version: string;
  } & Record<"dependencies" | "optionalDependencies", Record<string, string>>;
  const pinned = { ...lists.dependencies, ...lists.optionalDependencies };
  const libraries = [
    "tslab",
    "@tensorflow/tfjs",
    "ml-matrix",
    "danfojs-node",
    "plotly.js-dist-min",
  ];
  return {
    namesphere: version,
    node: process.versions.node,
    ...Object.fromEntries(libraries.map((name) => [name, pinned[name]])),
  };
}
