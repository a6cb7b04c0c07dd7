import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { range } from "../../../tools/index.js";
import { csvLine, CsvReader } from "../../../tools/io/formats/table.js";
import { forSeeds } from "../../support.js";

function ours(text: string, trimStart: boolean) {
  const reader = new CsvReader({ delimiter: ",", trimStart });
  const records = text
    .split("\n")
    .slice(0, -1)
    .flatMap((line) => {
      const cells = reader.read(line);
      return cells ? [cells] : [];
    });
  return reader.unfinishedLength > 0 ? "unclosed" : records;
}

function theirs(text: string, ltrim: boolean) {
  try {
    return parse(text, { ltrim, relax_quotes: true, relax_column_count: true });
  } catch {
    return "unclosed";
  }
}

test("any text is read as csv-parse reads it", () =>
  forSeeds(3000, (random) => {
    const text = `x,${range(random.below(14))
      .map(() => 'ab"",, \n'[random.below(8)])
      .join("")}z\n`;
    for (const trimStart of [false, true])
      assert.deepEqual(ours(text, trimStart), theirs(text, trimStart), JSON.stringify(text));
  }));

test("csv-parse reads back any cells that we write", () =>
  forSeeds(300, (random) => {
    const cells = range(3).map(() =>
      range(random.below(5))
        .map(() => 'a",\n \t'[random.below(6)])
        .join(""),
    );
    assert.deepEqual(parse(csvLine(cells, ",")), [cells]);
  }));
