import assert from "node:assert/strict";
import { test } from "node:test";
import type { SpanScore } from "../../../lib/text/score.js";
import type { ErrorSummary } from "../../../lib/text/span-errors.js";
import { cli, file } from "../../support.js";

const both = file(
  "both.conll",
  `Ada B-PER B-PER
Lagos B-LOC O
ran O B-ORG

Kano B-LOC B-ORG
New B-LOC O
York I-LOC B-LOC
Bank B-ORG B-LOC
Ltd I-ORG O

Lagos B-LOC O
May B-DATE O
`,
);
const score = (...args: string[]) =>
  JSON.parse(cli("score", ...args, "--json").stdout) as SpanScore & { errors: ErrorSummary };

test("one file's last two columns are scored, over the chosen types", () => {
  assert.equal(score(both).gold, 7);
  const { correct, found, gold, types } = score(both, "--types", "PER,loc");
  assert.deepEqual([correct, found, gold, Object.keys(types)], [1, 3, 5, ["LOC", "PER"]]);
});

test("errors are listed by kind, with their lines", () => {
  const { errors } = score(both, "--errors");
  assert.deepEqual(
    Object.entries(errors).map(([kind, { count }]) => `${kind} ${count}`),
    ["missed 3", "spurious 1", "type 1", "boundary 1", "both 1"],
  );
  assert.deepEqual(errors.missed.examples[0], {
    gold: { text: "Lagos", type: "LOC" },
    count: 2,
    lines: [2, 11],
  });
  assert.match(
    cli("score", both, "--errors").stdout,
    /New York \[LOC\] → York \[LOC\] +\(line 6\)/,
  );
});

test("--strict keeps to IOB1 where the gold does, and tells when it drops most entities", () => {
  const iob1 = file("iob1", "Ada I-PER\nEve B-PER\nran O\n");
  assert.equal(score(iob1, iob1, "--strict").f1, 100);
  const bio = file("bio", "Ada B-PER\nEve O\nran O\n");
  const { stdout, stderr } = cli("score", bio, file("i", "Ada I-PER\nEve O\nran O\n"), "--strict");
  assert.match(stdout, /all +0\.00/);
  assert.match(stderr, /drops 1 of 1 entities/);
});
