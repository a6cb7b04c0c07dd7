import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cli, file, namesText, planted, refuses, vectorsText } from "../../support.js";

const data = planted();
const vectors = file("v.vec", vectorsText(data.vectors));
const names = file("n.tsv", namesText(data.names));

test("inspect counts what a file holds", () => {
  const counts = (...args: string[]): unknown =>
    JSON.parse(cli("inspect", ...args, "--json").stdout);
  assert.deepEqual(counts("vectors", vectors), { words: 1000, dimensions: 12 });
  assert.deepEqual(counts("names", names), { names: { PER: 60, LOC: 60 } });
  assert.deepEqual(counts("corpus", file("c", "Ada B-PER\nran O\n\nBo B-PER\n")), {
    sentences: 2,
    tokens: 3,
    entities: { PER: 2 },
  });
});

test("fit then discover lists the planted names, best first", () => {
  assert.match(
    cli("fit", "--vectors", vectors, "--names", names, "--out", "s.json", "--splits", "2").stdout,
    /^PER +60 +2 /m,
  );
  const rows = cli("discover", "--vectors", vectors, "--spheres", "s.json", "--top", "50")
    .stdout.trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  assert.equal(rows.length, 100);
  assert.ok(rows.every(([word, type]) => word.startsWith(type === "PER" ? "person" : "place")));
  assert.ok(rows.every((row, i) => i === 0 || Number(row[2]) <= Number(rows[i - 1][2])));
  refuses(
    ["discover", "--vectors", file("2d.vec", "a 1 2\n"), "--spheres", "s.json"],
    /s.json was fitted on other vectors/,
  );
});

test("bad input gets one message, and the old output stays", () => {
  const out = file("old.json", "old");
  const fit = (v: string, n: string) => [
    "fit",
    "--vectors",
    v,
    "--names",
    n,
    "--out",
    out,
    "--overwrite",
  ];
  refuses(fit("absent.vec", names), /absent.vec: no such file/);
  refuses(
    fit(vectors, file("foreign.tsv", "Ada\tPER\nBo\tPER\n")),
    /foreign.tsv.*none of the 2 names/,
  );
  refuses(
    fit(vectors, file("few.tsv", `${namesText(data.names)}word200\tORG\nword201\tORG\n`)),
    /"ORG" has too few names: 2/,
  );
  refuses(fit(file("nan.vec", "a 1 nan\n"), names), /nan.vec, line 1/);
  refuses(
    ["discover", "--vectors", vectors, "--spheres", out],
    /old.json: this is not a file of spheres/,
  );
  assert.equal(readFileSync(out, "utf8"), "old");
});

test("spheres are refused with other vectors of the same size", () => {
  const other = file("other.vec", vectorsText(planted(2).vectors));
  const message = /s.json was fitted on other vectors than .*other.vec/;
  refuses(["discover", "--vectors", other, "--spheres", "s.json"], message);
  const sides = ["--source-vectors", other, "--target-vectors", vectors];
  refuses(["map", "--spheres", "s.json", ...sides, "--out", "mapped.json"], message);
});
