import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { JSDOM } from "jsdom";
import { cli, file, folder, refuses } from "../../support.js";

const pageOf = (path: string) =>
  new JSDOM(readFileSync(join(folder, path), "utf8")).window.document;

test("a run writes a site in which words stay text and a sample is announced", () => {
  process.env.NAMESPHERE_DATA = folder;
  const cells = String.raw`// %% [markdown]
// # A page
//
// Is $x^2$ drawn?

// %%
import { orSample, plot, say, table } from "namesphere/notebook";
const word = "</script><b id=word>*$x$*";
await orSample(["ewt/en_ewt-ud-dev.iob2"], ["english.conll"]);

// %%
table([{ word }], { caption: word });
await plot([{ x: [word], y: [1], type: "bar" }], { caption: word });
`;
  const run = cli("run", file("01-page.ts", `${cells}say\`A \${word}\`;\n`), "--out", "site");
  assert.equal(run.status, 0, run.stderr);
  assert.equal(cli("export", "site/01-page.ipynb", "--out", "alone.html").status, 0);
  for (const page of [pageOf("site/01-page.html"), pageOf("alone.html")]) {
    assert.equal(page.querySelector("#word"), null);
    assert.equal(page.querySelector("td")?.textContent, "</script><b id=word>*$x$*");
    assert.equal(page.querySelector(".said")?.textContent.trim(), "A </script><b id=word>*$x$*");
    assert.match(page.querySelector("figure script")?.textContent ?? "", /&lt;\/script&gt;/);
    assert.match(page.querySelector(".banner")?.textContent ?? "", /not a reproduction/);
    assert.match(page.querySelector(".provenance")?.textContent ?? "", /tfjs/);
    assert.equal(page.querySelectorAll(".katex").length, 1);
  }
  const saved = (name: string) =>
    readFileSync(join(folder, "site/files", `01-page-${name}`), "utf8");
  const svg = new JSDOM(saved("figure-1.svg"), { contentType: "image/svg+xml" }).window.document;
  assert.equal(svg.querySelector(".xtick text")?.textContent, "</script><b id=word>*$x$*");
  const png = readFileSync(join(folder, "site/files/01-page-figure-1.png"));
  assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 2340]);
  assert.equal(pageOf("alone.html").querySelectorAll('.files a[href^="data:"]').length, 4);
  assert.equal(pageOf("alone.html").querySelector("script[src], link[rel=stylesheet]"), null);
  assert.equal(
    pageOf("site/index.html").querySelector(".cards a")?.getAttribute("href"),
    "01-page.html",
  );
});

for (const [kind, source, cause] of [
  ["rejected promise", 'void Promise.reject(new Error("lost /home/ama/notes.txt"));', "lost"],
  ["exit", "process.exit(0);", "the kernel stopped"],
]) {
  test(`a cell's ${kind} fails the run, and is named`, () => {
    const { status, stderr } = cli(
      "run",
      file("02-bad.ts", `// %%\nconst fine = 1;\n\n// %%\n${source}\n`),
      "--out",
      "failed",
    );
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`02-bad, cell 2 .*${cause}`));
    const notice = pageOf("failed/02-bad.html").querySelector("#failure")?.textContent ?? "";
    assert.match(notice, new RegExp(`cell 2 .*${cause}`));
    assert.doesNotMatch(notice, /ama/);
  });
}

test("the site is there before a cell runs, and a failing notebook costs no page its outputs", () => {
  mkdirSync(join(folder, "two"));
  const signal = JSON.stringify(join(folder, "fail"));
  const start = '// %%\nimport { existsSync } from "fs";\n';
  file("two/1-first.ts", `${start}if (existsSync(${signal})) throw new Error("no");\n6 * 7;\n`);
  file("two/2-second.ts", `${start}existsSync("../early/2-second.html");\n`);
  const printed = (name: string) => pageOf(`early/${name}.html`).querySelector(".printed");
  assert.equal(cli("run", "two", "--store", "--out", "elsewhere").status, 0);
  file("fail", "");
  const { status, stdout, stderr } = cli("run", "two", "--out", "early", "--threads", "1");
  assert.equal(status, 1);
  assert.match(stdout, /^file:.*early\/index.html\n$/);
  assert.match(stderr, /✗ 1-first[^]*✓ 2-second[^]*1-first, cell 1 .*no/);
  assert.equal(printed("1-first")?.textContent, "42\n");
  assert.equal(printed("2-second")?.textContent, "true\n");
  assert.match(pageOf("early/1-first.html").querySelector("#failure")?.textContent ?? "", /cell 1/);

  // An edit brings the type check back.
  file("two/2-second.ts", `${start}existsSync(1);\n`);
  assert.match(cli("run", "two/2-second.ts", "--out", "early").stderr, /cell 1 .*not assignable/);
});

test("a run replaces nobody's file, and then runs nothing", () => {
  const notebook = file("03-any.ts", '// %%\nthrow new Error("it ran");\n');
  for (const [i, name] of ["index.html", "03-any.ipynb", "assets/site.css"].entries()) {
    mkdirSync(join(folder, `theirs-${i}/assets`), { recursive: true });
    const path = file(`theirs-${i}/${name}`, "Mine");
    refuses(["run", notebook, "--out", `theirs-${i}`], /this file exists/);
    assert.equal(readFileSync(path, "utf8"), "Mine");
  }
});

test("an unknown notebook, a site on top of the notebooks and unusable folders are refused", () => {
  refuses(["run", "no-such"], /there is no notebook "no-such"; choose from 00-tour/);
  refuses(
    ["run", file("03-here.ts", "// %%\n1;\n"), "--out", folder],
    /would overwrite the notebooks/,
  );
  const throwing = file("03-throws.ts", '// %%\nthrow new Error("it ran");\n');
  for (const option of ["--out", "--trials"])
    refuses(
      ["run", throwing, option, join(throwing, "below")],
      /below: part of this path is a file/,
    );
});

test("shards of a notebook run only its sweeps, and together leave nothing to run", () => {
  const log = file("log", "");
  const notebook = file(
    "04-sweep.ts",
    `// %% tags=["sweep"]
import { runTrials } from "namesphere/notebook";
const { toy } = require(${JSON.stringify(join(__dirname, "../sweeps/toy.js"))});
const quick = [0, 1, 2].map((n) => ({ n, data: ${JSON.stringify(file("data", "1"))}, log: ${JSON.stringify(log)} }));
await runTrials(toy, { name: "04-toy", quick, full: [] });

// %%
throw new Error("after the sweep");
`,
  );
  for (const shard of ["2/2", "1/2"])
    assert.equal(cli("run", notebook, "--shard", shard, "--trials", "trials").status, 0);
  assert.match(cli("run", notebook, "--trials", "trials").stderr, /after the sweep/);
  assert.match(readFileSync(log, "utf8"), /^1(02|20)$/);
});

test("--threads bounds the notebooks that run at a time, and their sweeps", () => {
  const log = file("threads.log", "");
  mkdirSync(join(folder, "bounded"));
  for (const first of [0, 10]) {
    file(
      `bounded/${first}-sweep.ts`,
      `// %% tags=["sweep"]
import { appendFileSync } from "fs";
const log = ${JSON.stringify(log)};
const { threadOf } = require(${JSON.stringify(join(__dirname, "../sweeps/toy.js"))});
const { sweep } = require(${JSON.stringify(join(__dirname, "../../../tools/sweeps/sweep.js"))});
appendFileSync(log, "start\\n");
await sweep(threadOf, [0, 1, 2, 3].map((n) => ({ n: n + ${first}, log })));
appendFileSync(log, "end\\n");
`,
    );
  }
  const run = cli("run", "bounded", "--shard", "1/1", "--threads", "1");
  assert.equal(run.status, 0, run.stderr);
  assert.match(readFileSync(log, "utf8"), /^(start\n(\d+:\d+\n)\2{3}end\n){2}$/);
});
