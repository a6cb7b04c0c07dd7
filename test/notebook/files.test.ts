import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { range } from "../../lib/index.js";
import { EXTRAS } from "../../lib/notebook/files/extras.js";
import { downloadsOf } from "../../lib/notebook/site/downloads.js";
import type { Cell } from "../../lib/notebook/files/ipynb.js";
import { parseScript, scriptText } from "../../lib/notebook/files/script.js";
import { readPair, slimmed, writePair } from "../../lib/notebook/files/sync.js";
import { file, forSeeds } from "../support.js";

test("cells survive the text form, whatever their lines look like", () =>
  forSeeds(50, (random) => {
    const lines = ["// %%", "%% [markdown]", "// \\%%", "", "  indented", "// comment", "# Title"];
    const cells = range(4).map((): Cell => ({
      kind: random.sample(["code", "markdown", "raw"] as const)[0],
      tags: random.sample(["setup", "cover"], random.below(3)),
      source: ["first", ...random.sample(lines, 4), "last"].join("\n"),
      outputs: [],
    }));
    assert.deepEqual(parseScript(scriptText(cells)), cells);
  }));

test("an edit to either form reaches the other, and edits to both are refused", async () => {
  const stem = file("01-pair.ts", "// %%\nconst a = 1;\n").replace(/\.ts$/, "");
  const sync = async () => writePair(await readPair(stem));
  const edit = (form: string, from: string, to: string) =>
    writeFileSync(stem + form, readFileSync(stem + form, "utf8").replace(from, to));
  await sync();
  edit(".ipynb", "a = 1", "a = 2");
  await sync();
  assert.equal(readFileSync(`${stem}.ts`, "utf8"), "// %%\nconst a = 2;\n");
  edit(".ts", "a = 2", "a = 3");
  await sync();
  assert.match(readFileSync(`${stem}.ipynb`, "utf8"), /a = 3/);
  edit(".ts", "a = 3", "a = 4");
  edit(".ipynb", "a = 3", "a = 5");
  await assert.rejects(sync(), /both edited/);
});

test("outputs that quote a corpus are not stored", () => {
  const cell = (tags: string[]): Cell => ({
    kind: "code",
    source: "x",
    tags,
    outputs: [{ output_type: "stream", name: "stdout", text: "verse" }],
  });
  assert.deepEqual(
    slimmed({ cells: [cell(["quotes-corpus"]), cell([])] }).cells.map(
      ({ outputs }) => outputs.length,
    ),
    [0, 1],
  );
});

test("tables export with their numbers whole, and with words as text", () => {
  const words = ["=1+1", "[a] & b_c 50% \\input{x}", "−1.2 ± 0.3"];
  const table = {
    caption: "#1",
    columns: ["word", "n"],
    shown: words.map((word) => [word, "−1,234.6"]),
    exact: words.map((word) => [word, -1234.56]),
  };
  const output = {
    output_type: "display_data" as const,
    data: { [EXTRAS]: { table } },
    metadata: {},
  };
  const notebook = { cells: [{ kind: "code" as const, source: "", tags: [], outputs: [output] }] };
  const [csv, latex] = downloadsOf("07", notebook).get(output) ?? [];
  assert.equal(csv.name, "07-table-1.csv");
  assert.deepEqual(csv.content.toString().split("\n").slice(0, 2), [
    "\ufeffword,n",
    "'=1+1,-1234.56",
  ]);
  const lines = latex.content.toString().split("\n");
  assert.deepEqual(lines.slice(7, 9), [
    String.raw`{[}a] \& b\_c 50\% \textbackslash{}input\{x\} & $-$1,234.6 \\`,
    String.raw`$-$1.2 $\pm$ 0.3 & $-$1,234.6 \\`,
  ]);
  assert.ok(lines.includes(String.raw`\caption{\#1}`));
});
