import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyNotebooks } from "../../../tools/book/files/copy.js";
import { parseScript, scriptText } from "../../../tools/book/files/script.js";
import { slimmed } from "../../../tools/book/files/sync.js";
import { type Cell, EXTRAS } from "../../../tools/book/notebook.js";
import { type Download, numberedDownloads } from "../../../tools/book/site/downloads.js";
import { range } from "../../../tools/index.js";
import { file, folder, forSeeds } from "../../support.js";
import { JUPYTEXT_SCRIPT } from "./support.js";

test("cells survive the text form, whatever their lines look like", () =>
  forSeeds(50, (random) => {
    const lines = [
      "// %%",
      "%% [markdown]",
      "// \\%%",
      "",
      "  indented",
      "// comment",
      "# Title",
      "//%%",
      "  // %%% a",
      "In[1]:",
      "// In[ ]",
      "// %d",
      "%d",
      "// // %d",
      "// \\d",
    ];
    const cells = range(4).map((): Cell => ({
      kind: random.sample(["code", "markdown", "raw"] as const)[0],
      tags: random.sample(["setup", "cover"], random.below(3)),
      source: ["first", ...random.sample(lines, 8), "last"].join("\n"),
      outputs: [],
      metadata: random.sample([
        {},
        { title: "A b" },
        { title: "a = [md]" },
        { "a b": [1], title: "%" },
      ])[0],
    }));
    assert.deepEqual(parseScript(scriptText(cells, ["title", "a b"]), "x.ts").cells, cells);
  }));

test("Jupytext's markers start cells, and its header is none", () => {
  const { cells, header, keys } = parseScript(JUPYTEXT_SCRIPT, "x.ts");
  assert.deepEqual(
    cells.map(({ kind, tags, metadata }) => [kind, metadata?.title, ...tags].join("|")),
    [
      "markdown|",
      "code|A title",
      "code|",
      "markdown|Notes|one two|x=y",
      "code|A subcell|setup",
      "raw|",
      "code|Try",
      "code|",
    ],
  );
  assert.ok(header.includes("kernelspec") && JUPYTEXT_SCRIPT.startsWith(header));
  assert.deepEqual(parseScript(scriptText(cells, keys), "x.ts").cells, cells);
});

test("code under a note's marker, and tags that are no list, are refused", () => {
  assert.throws(
    () => parseScript("// %% [md]\n// A\nrun();\n", "x.ts"),
    /x.ts, line 3: .*no comment/,
  );
  for (const tags of ['["a"', '"a"', "[1]"])
    assert.throws(() => parseScript(`1;\n// %% tags=${tags}\n2;\n`, "x.ts"), /x.ts, line 2: tags/);
});

test("init mends the command's path in a copy's scripts, and changes nothing else", async () => {
  const scripts = (path: string) =>
    `{"scripts": {\r\n\t"start": "node node_modules/namesphere/${path} run --full",
    "lab": "node node_modules/namesphere/${path} lab", "mine": "node node_modules/other/main.js"}}`;
  mkdirSync(join(folder, "copy"));
  const manifest = file("copy/package.json", scripts("dist/lib/cli/main.js"));
  const edited = ["copy/00-tour.ts", "copy/.gitignore"].map((name) => file(name, "// Mine"));
  await copyNotebooks(join(folder, "copy"));
  assert.equal(readFileSync(manifest, "utf8"), scripts("dist/tools/cli/main.js"));
  for (const path of edited) assert.equal(readFileSync(path, "utf8"), "// Mine");
  assert.equal(await copyNotebooks(join(folder, "copy")), 0);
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
  const [csv, latex] = numberedDownloads("07", notebook).get(output) ?? [];
  const textOf = ({ url }: Download) => Buffer.from(url.split(",")[1], "base64").toString();
  assert.equal(csv.name, "07-table-1.csv");
  assert.deepEqual(textOf(csv).split("\n").slice(0, 2), ["\ufeffword,n", "'=1+1,-1234.56"]);
  const lines = textOf(latex).split("\n");
  assert.deepEqual(lines.slice(7, 9), [
    String.raw`{[}a] \& b\_c 50\% \textbackslash{}input\{x\} & $-$1,234.6 \\`,
    String.raw`$-$1.2 $\pm$ 0.3 & $-$1,234.6 \\`,
  ]);
  assert.ok(lines.includes(String.raw`\caption{\#1}`));
});
