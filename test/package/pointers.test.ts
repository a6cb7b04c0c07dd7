import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { packagePath } from "../../tools/io/files/paths.js";

function pagesIn(folder: string, ending: string) {
  const names = readdirSync(packagePath(folder)).filter((name) => name.endsWith(ending));
  return names.map((name) => readFileSync(packagePath(folder, name), "utf8"));
}

const text = [...pagesIn("notebooks", ".ts"), ...pagesIn("docs", ".md")].join("\n");

test("every source file that the book or the manual names exists", () => {
  const paths = Array.from(text.matchAll(/`((?:lib|tools)\/[\w./-]+)`/g), ([, path]) => path);
  assert.ok(paths.length > 30);
  assert.deepEqual(
    paths.filter((path) => !existsSync(packagePath(path))),
    [],
  );
});

test("every function that a chapter points to is in its file", () => {
  const pointers = [...text.matchAll(/`(\w+)` in `(lib\/[\w/-]+\.ts)`/g)];
  assert.ok(pointers.length > 30);
  for (const [, name, path] of pointers)
    assert.match(
      readFileSync(packagePath(path), "utf8"),
      new RegExp(`(function|class) ${name}\\b`),
    );
});
