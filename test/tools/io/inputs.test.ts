// The files that users of other tools have had trouble with, where they are at hand.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { InputError } from "../../../lib/errors.js";
import { readers } from "../../../tools/cli/inspect.js";
import { packagePath } from "../../../tools/io/files/paths.js";

/** A report; or the words of a refusal, perhaps with a report that is right too; or null for any refusal of a line. */
type Expected = { refused?: string[]; either?: object } | null;

const inputs = process.env.NAMESPHERE_INPUTS ?? packagePath("..", "shared", "inputs");
const listing = join(inputs, "expected.json");
const cases = JSON.parse(existsSync(listing) ? readFileSync(listing, "utf8") : "{}") as Record<
  string,
  Expected
>;
const text = { type: "string" } as const;
const options = { column: text, language: text, "source-language": text };

for (const [words, expected] of Object.entries(cases)) {
  test(`inspect ${words}`, async () => {
    const { positionals, values } = parseArgs({
      args: words.split(" "),
      options,
      allowPositionals: true,
    });
    const files = positionals.map((name) => join(inputs, name)) as [string];
    const { column, language, "source-language": sourceLanguage } = values;
    const flags = { language, sourceLanguage, column: column ? Number(column) : undefined };
    const mayRefuse = expected === null || expected.refused !== undefined;
    const reading = mayRefuse ? expected?.either : expected;
    const summary = await readers[words.split("/")[0]](files, flags).catch((error: unknown) => {
      if (!mayRefuse || !(error instanceof InputError)) throw error;
      // A file's name may hold the very word that is looked for.
      const cause = files.reduce((message, file) => message.replaceAll(file, ""), error.message);
      for (const word of expected?.refused ?? ["line "]) assert.ok(cause.includes(word), cause);
    });
    if (!summary) return;
    const report = { ...summary.counts, last: summary.last };
    assert.ok(reading, `not refused, but read as ${JSON.stringify(report)}`);
    assert.deepEqual(report, { ...report, ...reading });
  });
}
