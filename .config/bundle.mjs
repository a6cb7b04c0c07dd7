// Bundles what runs in a browser: each lib/web/NAME/main.ts becomes dist/lib/web/NAME.js. Importing
// a module of Node's fails the build, since nothing is polyfilled.
import { existsSync, readdirSync } from "node:fs";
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
      path: resolve("dist/lib/core/numeric/kernel-builds.js"),
    })),
};

/** @type {import("esbuild").BuildOptions} */
const common = {
  outdir: "dist/lib/web",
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

// The review page embeds its modules as they are.
const programs = readdirSync("lib/web").filter(
  (name) => name !== "review" && existsSync(`lib/web/${name}/main.ts`),
);
await build({
  ...common,
  entryPoints: Object.fromEntries(programs.map((name) => [name, `lib/web/${name}/main.ts`])),
  format: "iife",
});

// The worker's heavy libraries, which it loads when a cell needs them. They change only with the lock.
const libraries = {
  tfjs: "lib/web/worker/tfjs.ts",
  // danfo's frames, without its readers and writers of files.
  danfo: "node_modules/danfojs-node/dist/danfojs-base/index.js",
  umap: "node_modules/umap-js/dist/index.js",
};
for (const [name, path] of Object.entries(libraries)) {
  if (existsSync(`dist/lib/web/worker-${name}.js`)) continue;
  // danfo is given the worker's tfjs. It asks for Plotly only to draw in a window.
  const external = name === "danfo" ? ["@tensorflow/tfjs", "plotly.js-dist-min"] : [];
  await build({ ...common, entryPoints: { [`worker-${name}`]: path }, format: "cjs", external });
}
