import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { cli, file, folder } from "../support.js";

const claims = (figure: string) => `// %%
import { full, verdicts } from "namesphere/notebook";
verdicts([{ claim: "<b>It works", measured: ${figure}, holds: full, section: "The proof" }]);
`;
const closing = `// %% tags=["closing"]
import { collectClaims, scorecard } from "namesphere/notebook";
scorecard(await collectClaims(), { caption: "All" });
`;

function scorecardAfter(...args: string[]) {
  const { status, stderr } = cli("run", "book", "--out", "site", ...args);
  assert.equal(status, 0, stderr);
  return parse(readFileSync(join(folder, "site/files/01-card-table-1.csv")))[1].slice(0, 5);
}

test("the scorecard has this run's verdicts, or those of a full run of the same cells", () => {
  mkdirSync(join(folder, "book"));
  file("book/01-card.ts", closing);
  file("book/02-claims.ts", claims('full ? "9" : "1"'));
  const row = ["<b>It works", "(our claim)"];
  assert.deepEqual(scorecardAfter("--full", "--store"), [...row, "9", "holds", "full run"]);
  assert.deepEqual(scorecardAfter(), [...row, "9", "holds", "stored full run"]);
  file("book/02-claims.ts", claims('"2"'));
  assert.deepEqual(scorecardAfter(), [...row, "2", "does not hold", "quick run"]);
  const page = readFileSync(join(folder, "site/01-card.html"), "utf8");
  assert.ok(page.includes('<a href="02-claims.html#The-proof">&lt;b&gt;It works</a>'));
});
