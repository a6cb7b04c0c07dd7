import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { readIpynb } from "../../../tools/book/files/ipynb.js";
import { claimsOf, extrasOf } from "../../../tools/book/notebook.js";
import { claimTexts } from "../../../tools/book/show/verdicts.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { cli, file, folder } from "../../support.js";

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

test("the scorecard has the verdicts that the pages show, and not those of an earlier full run", () => {
  mkdirSync(join(folder, "book"));
  file("book/01-card.ts", closing);
  file("book/02-claims.ts", claims('full ? "9" : "1"'));
  const row = ["<b>It works", "(our claim)"];
  assert.deepEqual(scorecardAfter("--full", "--store"), [...row, "9", "holds", "full run"]);
  assert.deepEqual(scorecardAfter(), [...row, "1", "refuted", "quick run"]);
  const page = readFileSync(join(folder, "site/01-card.html"), "utf8");
  assert.ok(page.includes('<a href="02-claims.html#The-proof">&lt;b&gt;It works</a>'));
});

test("each row of our scorecard is its page's, and its figure is in the section that it links to", async () => {
  const open = (name: string) => readIpynb(packagePath("notebooks", `${name}.ipynb`));
  const rows = (await open("6.1-scorecard")).cells
    .flatMap(({ outputs }) => outputs.flatMap((output) => extrasOf(output).table ?? []))
    .filter(({ columns }) => columns.includes("verdict"))
    .flatMap(({ shown }) => shown)
    .filter((row) => row.at(-1) !== "6.1-scorecard");
  assert.ok(rows.length > 50);
  for (const row of rows) {
    const notebook = await open(row[row.length - 1]);
    const claim = claimsOf(notebook)?.claims.find((own) => own.claim === row[0]);
    assert.ok(claim, row[0]);
    assert.deepEqual(row.slice(0, 4), claimTexts(claim));
    let heading: string | undefined;
    const shown = notebook.cells.flatMap(({ kind, source, outputs }) => {
      if (kind === "markdown") heading = [...source.matchAll(/^## (.*)/gm)].at(-1)?.[1] ?? heading;
      return heading === claim.section
        ? outputs
            .filter((output) => !extrasOf(output).claims)
            .map((output) => ("data" in output ? output.data["text/plain"] : ""))
        : [];
    });
    assert.ok(shown.join("").includes(claim.measured), `${claim.claim}: ${claim.measured}`);
  }
});
