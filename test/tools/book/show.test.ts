import assert from "node:assert/strict";
import { test } from "node:test";
import { JSDOM } from "jsdom";
import { interval, phrase, spread, table } from "../../../tools/book/index.js";
import type { Bundle } from "../../../tools/book/notebook.js";
import { figureOf } from "../../../tools/book/show/plot.js";
import { frontend } from "../../../tools/book/show/session.js";
import { figureSvg } from "../../../tools/book/show/static-image.js";
import { forSeeds } from "../../support.js";

function printed(name: string, values: unknown[]) {
  let bundle: Bundle = {};
  frontend.display = (data) => (bundle = data);
  table(
    values.map((value) => ({ [name]: value })),
    { caption: "" },
  );
  return String(bundle["text/plain"]).split("\n").slice(2);
}

test("a table prints scores, settings, counts, years and dates as a reader would write them", () => {
  const columns: [string, unknown[], string[]][] = [
    ["F1", [0.8512, 1, 0.0734], ["0.85", "1.00", "0.07"]],
    ["F1", [85.12, 7, NaN], ["85.1", "7.0", "–"]],
    ["rate", [0.003, 0.015, 0.1, -2e-5, 0], ["0.003", "0.015", "0.10", "−2e−5", "0.00"]],
    ["words", [2019, 50_000, NaN], ["2,019", "50,000", "–"]],
    ["published", [2019, 1998], ["2019", "1998"]],
    ["year", [1066, 2019], ["1066", "2019"]],
    [
      "when",
      [new Date("2019-03-01"), new Date("2019-03-01T08:30Z")],
      ["2019-03-01", "2019-03-01 08:30:00"],
    ],
    ["other", [{ a: 1 }, ["x", 2], true, null], ["{ a: 1 }", "x, 2", "true", "–"]],
  ];
  for (const [name, values, expected] of columns) assert.deepEqual(printed(name, values), expected);
});

test("no number but zero prints as zero", () =>
  forSeeds(200, (random) => {
    const value = random.normal() * 10 ** (random.below(12) - 9);
    for (const text of [
      printed("x", [value, 12.5])[0],
      phrase`${value}`,
      spread([value]),
      interval([value]),
    ]) {
      const read = Number(text.replaceAll("−", "-").replaceAll(",", ""));
      assert.ok(read / value >= 0.5 && read / value <= 2, `${value} as ${text}`);
    }
  }));

test("sentences and summaries keep their usual digits", () => {
  assert.equal(phrase`${1223} in ${2019}: ${0.003} and ${80.44}`, "1,223 in 2019: 0.003 and 80.4");
  assert.equal(spread([80, 81]), "80.5 ± 0.7");
  assert.equal(spread([0.002, 0.004]), "0.003 ± 0.001");
  assert.equal(interval([1, 1.2, 1.4]), "+1.2 (+0.7, +1.7)");
});

test("a plot draws dates, and keeps close values apart", async () => {
  const x = ["2017", "2019", "2021"].map((year) => new Date(year));
  const y = [1000.001, 1000.002, 1000.003];
  const figure = figureOf([{ x, y, mode: "markers" }], {});
  assert.deepEqual(figure.data[0].y, y);
  const svg = JSDOM.fragment(await figureSvg(figure));
  assert.equal(svg.querySelectorAll(".point").length, 3);
  assert.ok(
    Array.from(svg.querySelectorAll(".xtick")).some((tick) => tick.textContent.endsWith("2019")),
  );
});

test("a heat map needs no labels, and has its colours without a canvas", async () => {
  const svg = await figureSvg(figureOf([{ type: "heatmap", z: [[0.003, 1]] }], {}));
  assert.match(svg, />0\.003</);
  assert.match(svg, /class="ycb\w*tick"/);
  const cells = atob(/base64,([^"]*)/.exec(svg)?.[1] ?? "");
  assert.deepEqual(cells.match(/rgba\(.*?\)/g), ["rgba(255,255,255,1)", "rgba(143,131,224,1)"]);
});
