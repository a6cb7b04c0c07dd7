import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { fitSpheres, range, rotatedCopy, saveSpheres, WordVectors } from "../../../tools/index.js";
import { cli, file, folder, planted, refuses, vectorsText } from "../../support.js";

const { vectors, names } = planted();
/** Another language, whose words are only their rows' numbers. */
const foreign = ({ words, dimensions, matrix }: WordVectors) =>
  vectorsText(
    new WordVectors(
      words.map((_, row) => `w${row}`),
      dimensions,
      matrix,
    ),
  );
const pairs = (each: number) =>
  range(each)
    .map((i) => `person${i}\tw${i}\tPER\nplace${80 + i}\tw${80 + i}\tLOC\n`)
    .join("");
const map = (target: string, ...rest: string[]) => [
  "map",
  "--spheres",
  "s.json",
  "--source-vectors",
  "source",
  "--target-vectors",
  target,
  "--out",
  `${target}.json`,
  ...rest,
];
before(async () => {
  file("source", vectorsText(vectors));
  await saveSpheres(join(folder, "s.json"), fitSpheres(vectors, names));
});

function assertFindsNames(target: string) {
  const found = cli("discover", "--vectors", target, "--spheres", `${target}.json`, "--top", "60")
    .stdout.trim()
    .split("\n");
  const right = found
    .map((line) => line.split("\t"))
    .filter(([word, type]) => ["PER", "LOC"][Math.floor(Number(word.slice(1)) / 80)] === type);
  assert.ok(right.length >= 114, `${right.length} of 120`);
}

test("a few pairs map to a space of another dimension, and missing ones are listed", () => {
  file("wide", foreign(rotatedCopy(planted(2, 20).vectors, 0.1)));
  // Without one plain word, "person0" and the like would be a column of ids.
  const { status, stderr } = cli(
    ...map("wide", "--pairs", file("pairs", `${pairs(12)}nobody\tabsent\tPER\n`)),
  );
  assert.equal(status, 0, stderr);
  assert.match(stderr, /1 of (the )?25 .*(absent|nobody)/s);
  assertFindsNames("wide");
});

test("a rotated copy is mapped without pairs", () => {
  file("turned", foreign(rotatedCopy(vectors, 0.02)));
  assert.equal(cli(...map("turned")).status, 0);
  assertFindsNames("turned");
});

test("too few pairs, unlike dimensions and no convergence are refused", () => {
  file("other", foreign(planted(3).vectors.head(120)));
  file("narrow", foreign(planted(3, 8).vectors));
  refuses(map("other", "--pairs", file("few", pairs(1))), /too few/);
  refuses(map("narrow"), /source has 12 and the target 8/);
  const { status, stderr } = cli(...map("other", "--limit", "120"));
  assert.notEqual(status, 0);
  assert.match(stderr, /did not converge/);
  assert.ok(!existsSync(join(folder, "other.json")));
});
