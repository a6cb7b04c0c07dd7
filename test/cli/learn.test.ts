import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { toyText, toyTranslations } from "../learning/toy.js";
import { cli, file, folder, refuses } from "../support.js";

const pairs = toyTranslations();
const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join("");
file("en.txt", lines(pairs.slice(0, 150).map(({ source }) => source)));
file("xx.txt", lines(pairs.slice(0, 150).map(({ target }) => target)));
file(
  "pairs.jsonl",
  lines(
    pairs
      .slice(150)
      .map(({ source, target }) => JSON.stringify({ translation: { en: source, xx: target } })),
  ),
);
file("raw.txt", lines(toyText().map((tokens) => tokens.join(" "))));
const gold =
  "Izingane\tO\nzibonge\tO\nuCebo\tB-PER\nDube\tI-PER\n.\tO\n\nLine\tO\neSoweto\tB-LOC\nisonto\tO\nlonke\tO\n.\tO\n";
file("dev.conll", gold);
const sides = ["--source", "en.txt", "--target", "xx.txt"];

test("offline, learn says what stands in, and leaves a tagger, a report and a review page", () => {
  const { status, stdout, stderr } = cli(
    "learn",
    ...sides,
    "--parallel",
    "pairs.jsonl",
    "--text",
    "raw.txt",
    "--out",
    "tagger",
  );
  assert.equal(status, 0, stderr);
  assert.equal(stdout, "");
  assert.match(stderr, /Read 300 translations/);
  assert.match(stderr, /"english" teaches instead[^]*without an encoder/);
  assert.doesNotMatch(stderr, /F1/);
  const names = readdirSync(join(folder, "tagger")).filter((name) => !name.startsWith("floats-"));
  assert.deepEqual(names.sort(), ["report.html", "review.html", "tagger.json"]);
  assert.match(readFileSync(join(folder, "tagger", "report.html"), "utf8"), /href="review.html"/);
  assert.equal(cli("tag", "--model", "tagger", "dev.conll").stdout.trim(), gold.trim());
});

test("--dev prints a true score beside the capitals rule, and corrections are taken back", () => {
  const corrections = [{ tokens: ["eSoweto"], spans: [{ start: 0, end: 1, type: "PER" }] }];
  file(
    "corrections.json",
    JSON.stringify({ format: "namesphere-corrections", version: 1, corrections }),
  );
  const { stdout } = cli(
    "learn",
    ...sides,
    "--corrections",
    "corrections.json",
    "--dev",
    "dev.conll",
    "--out",
    "corrected",
  );
  assert.match(stdout, /^tagger +50\.00 +50\.00 +50\.00\ncapitals rule +0\.00/m);
});

test("bad arguments are refused before any work", () => {
  refuses(["learn", "--out", "none"], /nothing to learn from/);
  refuses(["learn", "--source", "en.txt", "--out", "none"], /--source and --target go together/);
  refuses(["learn", ...sides, "--out", "raw.txt"], /raw.txt: this is a file/);
  refuses(["learn", "--bible", "raw.txt", "--out", "none"], /raw\.txt/);
  refuses(["learn", "--names", "absent.tsv", "--out", "none"], /absent\.tsv/);
  assert.ok(!existsSync(join(folder, "none", "tagger.json")));
});
