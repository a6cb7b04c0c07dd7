// Bundles the scripts of the book's pages into dist/tools/book/bundles. Importing a module of Node's
// fails the build, since nothing is polyfilled. The review page embeds its modules as they are.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

process.chdir(join(import.meta.dirname, ".."));

/**
 * The kernels exist only as built.
 * @type {import("esbuild").Plugin}
 */
const builtKernels = {
  name: "built-kernels",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/kernel-builds\.js$/ }, () => ({
      path: resolve("dist/lib/numeric/kernel-builds.js"),
    })),
};

/** @type {import("esbuild").BuildOptions} */
const common = {
  outdir: "dist/tools/book/bundles",
  bundle: true,
  minify: true,
  platform: "browser",
  target: "es2022",
  loader: { ".css": "text", ".wasm": "binary" },
  // A page is always a quick run.
  define: { "process.env.NAMESPHERE_FULL": '""' },
  logLevel: "warning",
  plugins: [builtKernels],
};

const programs = {
  site: "tools/book/site/browser/main.ts",
  search: "tools/book/site/browser/search.ts",
  live: "tools/book/live/browser/main.ts",
  worker: "tools/book/live/worker/main.ts",
};
await build({ ...common, entryPoints: programs, format: "iife" });

// The worker's heavy libraries, which it loads when a cell needs them. They change only with the lock.
const libraries = {
  tfjs: "tools/book/live/worker/tfjs.ts",
  // danfo's frames, without its readers and writers of files.
  danfo: "node_modules/danfojs-node/dist/danfojs-base/index.js",
  umap: "node_modules/umap-js/dist/index.js",
};
for (const [name, path] of Object.entries(libraries)) {
  if (existsSync(`dist/tools/book/bundles/worker-${name}.js`)) continue;
  // danfo is given the worker's tfjs. It asks for Plotly only to draw in a window.
  const external = name === "danfo" ? ["@tensorflow/tfjs", "plotly.js-dist-min"] : [];
  await build({ ...common, entryPoints: { [`worker-${name}`]: path }, format: "cjs", external });
}
