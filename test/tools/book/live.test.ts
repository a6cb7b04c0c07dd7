import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { packVectors, unpackVectors } from "../../../tools/book/live/packs.js";
import { range } from "../../../tools/index.js";
import { cli, file, folder, forSeeds, normals, refuses } from "../../support.js";

test("vectors reach a page bit for bit, whether or not they are short decimals", () =>
  forSeeds(20, (random) => {
    const exact = normals(random, 60).map((value, i) => value * 10 ** ((i % 9) - 5));
    const short = exact.map((value) => Number(value.toPrecision(5)));
    short.set([0, -0]);
    const words = range(24).map((i) => `w${i}\n"`);
    const packs = [exact, short].map((values, block) =>
      packVectors(words.slice(12 * block, 12 * block + 12), values),
    );
    const arrived = unpackVectors(packs);
    assert.deepEqual(arrived.words, words);
    assert.deepEqual([...arrived.matrix], [...exact, ...short]);
  }));

file("secret.tsv", "Quixotl\tPER\n");
const corpus = JSON.stringify(file("private.conll", "Quixotl B-PER\nleft O\n"));
const toy = JSON.stringify(join(__dirname, "../sweeps/toy.js"));
const notebook = file(
  "01-mine.ts",
  `// %%
import { openCorpus, openNames } from "namesphere";
import { runTrials } from "namesphere/notebook";
const pool = await openNames("wordnet");
const mine = await openNames("secret.tsv");
const corpus = await openCorpus(${corpus});

// %% tags=["local"]
const { toy } = require(${toy});
const quick = [{ n: 2, data: "secret.tsv", log: ${JSON.stringify(file("log", ""))}, word: corpus[0].tokens[0] }];

// %%
await runTrials(toy, { name: "toy", quick, full: [] });

// %% tags=["quotes-corpus"]
console.log(mine.get("PER")?.[0].toUpperCase());
`,
);

/** A page or a chunk's script, with what its chunks hold. */
function unpacked(path: string): string {
  const text = readFileSync(join(folder, path), "latin1");
  const chunks = Array.from(text.matchAll(/[">](H4sI[\w+/=]*)/g), ([, chunk]) => chunk);
  return [text, ...chunks.map((chunk) => gunzipSync(Buffer.from(chunk, "base64")))].join();
}

/** The files of a site that hold some text. */
const holding = (site: string, text: string) =>
  readdirSync(join(folder, site), { recursive: true, encoding: "utf8" }).filter(
    (path) => path.includes(".") && unpacked(join(site, path)).includes(text),
  );

test("a site holds nothing that cells read from one's own files, nor what earlier runs left", () => {
  mkdirSync(join(folder, "site/live"), { recursive: true });
  const old = gzipSync("Quixotl").toString("base64");
  file(
    "site/live/names-0123456789abcdef.js",
    `namespherePart("names-0123456789abcdef", "${old}");`,
  );
  file("site/live/mine-0123456789abcdef.js", "// Mine");
  const { status, stderr } = cli("run", notebook, "--out", "site", "--store");
  assert.equal(status, 0, stderr);
  assert.deepEqual(holding("site", "Quixotl"), []);
  const labels = readdirSync(join(folder, "site/live")).map((name) => name.split("-")[0]);
  const packs = labels.filter((label) => !/english|live|page|shell|worker/.test(label));
  assert.deepEqual(packs, ["data", "mine"]);
});

test("an export embeds one's own files only if asked, and says which data it holds", () => {
  const exported = (...flags: string[]) => {
    const args = ["site/01-mine.ipynb", "--live", "--out", "alone.html", ...flags];
    const { status, stderr } = cli("export", ...args);
    assert.equal(status, 0, stderr);
    return { stderr, text: unpacked("alone.html") };
  };
  const usual = exported();
  assert.match(usual.stderr, /WordNet.*licence: WordNet 3\.1 licence/);
  assert.match(usual.stderr, /secret\.tsv; licence: unknown; left out/);
  assert.match(usual.text, /<aside id="live-terms".*WordNet 3\.1/);
  assert.deepEqual([usual.text.includes("Quixotl"), usual.text.includes("QUIXOTL")], [false, true]);
  assert.ok(exported("--embed-own").text.includes("Quixotl"));
});

test("a public site quotes no file of one's own, and needs an empty folder", () => {
  assert.equal(cli("run", notebook, "--out", "public", "--public").status, 0);
  assert.deepEqual(holding("public", "QUIXOTL"), []);
  refuses(["run", notebook, "--out", "public", "--public"], /new or empty folder/);
});

for (const [source, cause] of [
  ["console.log(process.pid);", /cell 2 uses process/],
  ['import { existsSync } from "node:fs";\nexistsSync("a");', /cell 2 .*node:fs/],
] as const)
  test(`a notebook that needs Node is refused: ${cause.source}`, () => {
    cli("sync", file("02-local.ts", `// %%\nconst a = 1;\n\n// %%\n${source}\n`));
    const { status, stderr } = cli("export", "02-local.ipynb", "--live", "--out", "local.html");
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.ok(!existsSync(join(folder, "local.html")));
  });
