// `namesphere/core` in Chromium, from a file, with no shared memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { formatCorpus } from "../../tools/index.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { names, toyCorpus, vectors } from "../lib/tagging/toy.js";
import { close, file, namesText, vectorsText } from "../support.js";
import { jobs, type Texts } from "./core-jobs.js";
import { browser } from "./support.js";

async function bundle(contents: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: packagePath() },
    bundle: true,
    platform: "browser",
    globalName: "bundled",
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

test("it bundles for a browser from the core's own files and portable packages", async () => {
  const { code, inputs } = await bundle('export * from "namesphere/core";');
  const allowed =
    /node_modules|stdin|dist\/(lib\/|data\/|tools\/(core\.js|io\/|models\/taggers\/))/;
  assert.deepEqual(
    inputs.filter((path) => !allowed.test(path)),
    [],
  );
  assert.doesNotMatch(code, /\bBuffer\.(from|alloc)|process\.(env|versions)|require\("node:/);
});

test("in a page it fits spheres, projects tags, and trains and runs a tagger, as in Node", async () => {
  const sample = (name: string) =>
    readFileSync(packagePath("data", "samples", `${name}.conll`), "utf8");
  const texts: Texts = {
    vectors: vectorsText(vectors),
    names: namesText(names),
    english: sample("english"),
    french: sample("french"),
    train: formatCorpus(toyCorpus(300, 1)),
    chinese: "我們研究歷史。",
  };
  file(
    "jobs.js",
    (await bundle(`export * from ${JSON.stringify(join(__dirname, "core-jobs.js"))};`)).code,
  );
  const page = await (await browser).newPage({ offline: true });
  await page.goto(
    pathToFileURL(file("core.html", '<meta charset="utf-8"><script src="jobs.js"></script>')).href,
  );
  assert.equal(await page.evaluate("typeof SharedArrayBuffer"), "undefined");
  const { numbers, ...inPage } = await page.evaluate<Awaited<ReturnType<typeof jobs>>>(
    `bundled.jobs(${JSON.stringify(texts)})`,
  );
  const { numbers: expected, ...inNode } = await jobs(texts);
  close(numbers, expected, 1e-3);
  assert.deepEqual(inPage, inNode);
  assert.ok(inPage.f1 > 80);
});
