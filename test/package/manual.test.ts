// The `js` blocks of a page of the manual are one program. A comment after `console.log` is what it prints.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as core from "../../tools/core.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { file, folder } from "../support.js";

mkdirSync(join(folder, "node_modules"));
symlinkSync(packagePath(), join(folder, "node_modules", "namesphere"), "junction");

const programOf = (page: string) =>
  Array.from(
    readFileSync(packagePath("docs", page), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ([, code]) => code,
  ).join("");

for (const page of ["api.md", "extending.md"])
  test(`the examples of ${page} print what they say`, () => {
    const program = programOf(page);
    const { stdout, stderr, status } = spawnSync(process.execPath, [file("page.mjs", program)], {
      cwd: folder,
      encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
    const said = Array.from(program.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, text]) => text);
    assert.ok(said.length > 2);
    assert.deepEqual(stdout.trimEnd().split("\n"), said);
  });

test("every name of the core is used in an example", () => {
  const code = (programOf("api.md") + programOf("extending.md")).replace(/^import [^;]*;/gm, "");
  assert.deepEqual(
    Object.keys(core).filter((name) => !new RegExp(`\\b${name}\\b`).test(code)),
    [],
  );
});
