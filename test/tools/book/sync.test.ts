import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { collectionIn, findNotebooks } from "../../../tools/book/files/collection.js";
import { laterStamp } from "../../../tools/book/files/stamps.js";
import { type Form, readPair, writePair } from "../../../tools/book/files/sync.js";
import { range } from "../../../tools/index.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { cli, file, folder, forSeeds } from "../../support.js";
import { JUPYTEXT_SCRIPT, PICTURE, PYTHON_NOTEBOOK } from "./support.js";

const read = (path: string) => readFileSync(path, "utf8");
const sync = async (basePath: string, from?: Form) => writePair(await readPair(basePath, from));
const edit = (path: string, from: string | RegExp, to: string) =>
  writeFileSync(path, read(path).replace(from, to));
const filesBeside = (basePath: string) =>
  readdirSync(dirname(basePath)).filter((name) => name[0] !== ".");

let folders = 0;
/** A synced pair in a folder of its own. */
async function pair(text = "// %%\nconst a = 1;\n", form: Form = ".ts") {
  const home = `pair-${++folders}`;
  mkdirSync(join(folder, home));
  const basePath = file(`${home}/01-pair${form}`, text).slice(0, -form.length);
  await sync(basePath);
  return basePath;
}

test("an edit to either form reaches the other, and edits to both need --from", async () => {
  const basePath = await pair();
  edit(`${basePath}.ipynb`, "a = 1", "a = 2");
  await sync(basePath);
  assert.equal(read(`${basePath}.ts`), "// %%\nconst a = 2;\n");
  edit(`${basePath}.ts`, "a = 2", "a = 3");
  await sync(basePath);
  assert.match(read(`${basePath}.ipynb`), /a = 3/);
  edit(`${basePath}.ts`, "a = 3", "a = 4");
  edit(`${basePath}.ipynb`, "a = 3", "a = 5");
  await assert.rejects(sync(basePath), /both edited/);
  assert.equal(cli("sync", `${basePath}.ts`, "--from", "ts").status, 0);
  assert.match(read(`${basePath}.ipynb`), /a = 4/);
});

const note = (id: string, source: string) => ({
  cell_type: "markdown",
  id,
  metadata: { slideshow: { slide_type: id } },
  source: [source],
  attachments: { "image.png": { "image/png": PICTURE + id } },
});
const code = (id: string, source: string, count: number) => ({
  cell_type: "code",
  id,
  metadata: { jupyter: { source_hidden: true }, tags: ["cover"] },
  source: [source],
  execution_count: count,
  outputs: [
    {
      output_type: "execute_result",
      execution_count: count,
      data: { "application/json": ["a", "b"], "text/plain": id },
      metadata: { isolated: true },
    },
    { output_type: "error", ename: "Error", evalue: id, traceback: ["here"] },
  ],
});
const users = {
  cells: [
    note("first", "The map of Ghana ![](attachment:image.png)"),
    code("twin-1", "show();", 7),
    note("second", "A chart about Togo ![](attachment:image.png)"),
    code("twin-2", "show();", 3),
    { ...code("empty", "", 9), outputs: [] },
  ],
  metadata: {
    kernelspec: { display_name: "Mine", language: "typescript", name: "mine" },
    language_info: { name: "typescript", version: "3.7.2" },
    authors: [{ name: "Ama" }],
  },
  nbformat: 4,
  nbformat_minor: 5,
};
const ipynbOf = (basePath: string) => JSON.parse(read(`${basePath}.ipynb`)) as typeof users;

test("sync keeps all that a script cannot hold, through edits, moves and new cells", async () => {
  const basePath = await pair(JSON.stringify(users), ".ipynb");
  const { cells, metadata } = ipynbOf(basePath);
  assert.deepEqual(cells, users.cells);
  assert.deepEqual({ ...metadata, namesphere: 0 }, { ...users.metadata, namesphere: 0 });

  const [ghana, twin, togo] = read(`${basePath}.ts`).split(/^(?=\/\/ %%)/m);
  const added = "// %% [markdown]\n// New\n";
  const moved = [added, togo.replace("chart", "graph"), twin, ghana.replace("The", "A"), twin];
  writeFileSync(`${basePath}.ts`, moved.join(""));
  await sync(basePath);
  assert.deepEqual(ipynbOf(basePath).cells.slice(1), [
    note("second", "A graph about Togo ![](attachment:image.png)"),
    users.cells[1],
    note("first", "A map of Ghana ![](attachment:image.png)"),
    ...users.cells.slice(3),
  ]);

  edit(`${basePath}.ts`, "show();", "hide();");
  await sync(basePath);
  assert.deepEqual(ipynbOf(basePath).cells[2], {
    ...code("twin-1", "hide();", 0),
    execution_count: null,
    outputs: [],
  });
  assert.deepEqual(ipynbOf(basePath).cells[4], users.cells[3]);
});

test("a script's header and titles outlive an edit in Jupyter, and a title can be changed", async () => {
  const basePath = await pair(JUPYTEXT_SCRIPT);
  assert.equal(read(`${basePath}.ts`), JUPYTEXT_SCRIPT);
  edit(`${basePath}.ipynb`, "a = 1", "a = 2");
  await sync(basePath);
  assert.match(read(`${basePath}.ts`), /^\/\/ ---\n[^]*%% \[md\]\n[^]*%% A title\nconst a = 2/);
  edit(`${basePath}.ts`, "A title", "Another");
  await sync(basePath);
  assert.match(read(`${basePath}.ipynb`), /"title": "Another"/);
});

test("whatever an open editor saves, and whenever sync runs, the last edit stands", () =>
  forSeeds(12, async (random) => {
    const basePath = await pair();
    let inEditor = read(`${basePath}.ipynb`);
    for (const step of range(8)) {
      const value = `a = ${random.below(3)}`;
      const form = random.below(3) > 0 ? ".ipynb" : ".ts";
      if (form === ".ipynb") writeFileSync(basePath + form, inEditor.replace(/a = \d/, value));
      else edit(basePath + form, /a = \d/, value);
      utimesSync(basePath + form, 4e9 + step, 4e9 + step);
      await sync(basePath);
      for (const path of [`${basePath}.ts`, `${basePath}.ipynb`])
        assert.ok(read(path).includes(value));
      if (form === ".ts") inEditor = read(`${basePath}.ipynb`);
    }
  }));

test("a save that has missed an edit of the script is still a conflict", async () => {
  const basePath = await pair();
  const inEditor = read(`${basePath}.ipynb`);
  edit(`${basePath}.ts`, "a = 1", "a = 2");
  await sync(basePath);
  writeFileSync(`${basePath}.ipynb`, inEditor.replace("a = 1", "a = 3"));
  await assert.rejects(sync(basePath), /both edited/);
});

test("stamps of version 1 still open", async () => {
  cpSync(
    packagePath("test/stored/stamps-1.json"),
    join(folder, ".ipynb_checkpoints/old-stamps.json"),
  );
  assert.equal(await laterStamp(join(folder, "old"), "396e113358629390"), "5f0c1f7d9a3be214");
});

test("a chapter is chosen by its number or its name, and a piece of several names is refused", async () => {
  const found = await findNotebooks(["1.2", "1.2-the-papers-sphere.ipynb", "papers-sphere"]);
  assert.deepEqual(found, [packagePath("notebooks", "1.2-the-papers-sphere")]);
  await assert.rejects(findNotebooks(["sphere"]), /several notebooks match "sphere"/);
});

test("scratch, duplicated and Python notebooks are left out, and left alone", async () => {
  const basePath = await pair();
  const home = dirname(basePath);
  cpSync(`${basePath}.ipynb`, `${basePath}-Copy1.ipynb`);
  cpSync(`${basePath}.ipynb`, join(home, "scratch.ipynb"));
  writeFileSync(join(home, "Untitled.ipynb"), "{");
  writeFileSync(join(home, "02-python.ipynb"), PYTHON_NOTEBOOK);
  const files = filesBeside(basePath);
  assert.equal(cli("sync", home).status, 0);
  assert.deepEqual(filesBeside(basePath), files);
  assert.equal(read(join(home, "02-python.ipynb")), PYTHON_NOTEBOOK);
  assert.deepEqual(await findNotebooks([home]), [basePath]);
  await assert.rejects(sync(join(home, "02-python")), /a python notebook/);
  await sync(join(home, "scratch"));
  assert.deepEqual(
    (await collectionIn(home)).map((path) => basename(path)),
    ["01-pair", "scratch"],
  );
});

test("one pair that cannot be synced does not hold up the others", async () => {
  const basePath = await pair();
  writeFileSync(join(dirname(basePath), "00-broken.ipynb"), "{");
  edit(`${basePath}.ts`, "a = 1", "a = 2");
  const { status, stderr } = cli("sync", dirname(basePath));
  assert.equal(status, 1);
  assert.match(stderr, /00-broken.ipynb: this is not a Jupyter notebook/);
  assert.match(read(`${basePath}.ipynb`), /a = 2/);
});
