// Pairs through the real Jupytext, which must be on the PATH. `.ci/run` starts this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readIpynb } from "../../tools/book/files/ipynb.js";
import { readPair, readScript, writePair } from "../../tools/book/files/sync.js";
import type { Cell } from "../../tools/book/notebook.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { file, folder } from "../support.js";
import { JUPYTEXT_SCRIPT } from "../tools/book/support.js";

const jupytext = (...args: string[]) =>
  execFileSync("jupytext", ["--quiet", ...args], { cwd: folder });

const sync = async (script: string) => writePair(await readPair(script.slice(0, -".ts".length)));

const shared = (cells: Cell[]) =>
  cells.map(({ kind, source, tags, metadata }) => ({
    kind,
    source,
    tags,
    metadata: { ...metadata, lines_to_next_cell: undefined },
  }));

test("we read a script as Jupytext does, and it reads ours as we do", async () => {
  const path = file("01-marks.ts", JUPYTEXT_SCRIPT);
  const expected = shared((await readScript(path)).cells);
  jupytext("--to", "ipynb", path, "-o", "theirs.ipynb");
  assert.deepEqual(shared((await readIpynb(join(folder, "theirs.ipynb"))).cells), expected);

  await sync(path);
  const ipynb = join(folder, "01-marks.ipynb");
  for (const version of ["by us", "by Jupytext"]) {
    writeFileSync(ipynb, readFileSync(ipynb, "utf8").replace(/first( by us)?/, `first ${version}`));
    if (version === "by us") await sync(path);
    else jupytext("--to", "ts:percent", ipynb);
    const edited = shared((await readIpynb(ipynb)).cells);
    assert.deepEqual(shared((await readScript(path)).cells), edited);
    jupytext("--to", "ipynb", path, "-o", "theirs.ipynb");
    assert.deepEqual(shared((await readIpynb(join(folder, "theirs.ipynb"))).cells), edited);
  }
});

test("a pair that Jupytext keeps can be synced by either of us in turn", async () => {
  const path = file("02-turns.ts", "// %% One\nconst turn = 0;\n");
  const ipynb = path.replace(/ts$/, "ipynb");
  await sync(path);
  jupytext("--set-formats", "ipynb,ts:percent", ipynb);
  const turns = [
    [path, () => sync(path)],
    [ipynb, () => sync(path)],
    [path, () => jupytext("--sync", path)],
    [ipynb, () => jupytext("--sync", ipynb)],
  ] as const;
  for (const [turn, [edited, update]] of turns.entries()) {
    writeFileSync(edited, readFileSync(edited, "utf8").replace(`= ${turn};`, `= ${turn + 1};`));
    await update();
    for (const form of [path, ipynb])
      assert.ok(readFileSync(form, "utf8").includes(`= ${turn + 1};`));
    assert.match(readFileSync(path, "utf8"), /^\/\/ ---\n\/\/ jupyter:[^]*formats: ipynb,ts/);
    assert.equal((await readPair(path.slice(0, -".ts".length))).stale, undefined);
  }
});

for (const [from, to] of [
  [".ipynb", "ts:percent"],
  [".ts", "ipynb"],
]) {
  test(`every notebook still agrees after Jupytext has rewritten it from its ${from}`, async () => {
    const copy = join(folder, `from${from}`);
    const names = readdirSync(packagePath("notebooks")).filter((name) => /^\d/.test(name));
    mkdirSync(copy);
    for (const name of names) cpSync(packagePath("notebooks", name), join(copy, name));
    const sources = names.filter((name) => name.endsWith(from)).map((name) => join(copy, name));
    jupytext("--to", to, ...sources);
    assert.ok(sources.length > 15);
    for (const source of sources)
      assert.equal((await readPair(source.slice(0, -from.length))).stale, undefined, source);
  });
}
