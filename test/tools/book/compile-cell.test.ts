import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { createExecutor } from "tslab/dist/executor.js";
import {
  type CellFunction,
  compileCell,
  type Variables,
} from "../../../tools/book/run/compile-cell.js";
import { typeChecker } from "../../../tools/book/run/executor.js";

async function run(source: string, variables: Variables): Promise<unknown> {
  const { code } = compileCell(source, Object.keys(variables));
  const cell = (0, eval)(code) as CellFunction;
  return (await cell(variables, createRequire(__filename)))?.value;
}

const CELLS = [
  `import { posix, type ParsedPath } from "node:path";
   import * as os from "node:os";
   import util, { format as formatted } from "node:util";`,
  `[posix.join("a", "b"), os.EOL, formatted("%d", 3), typeof util.inspect]`,
  // A function sees a later definition of an earlier cell's variable, and keeps its own cell's.
  `const rate: number = 2;`,
  `const offset = 1;
   function scaled(x: number): number { return rate * x + offset; }
   scaled(10)`,
  `const rate = 3, offset = 100;`,
  `scaled(10)`,
  // Changes reach other cells, from any depth.
  `let calls = 0, last = "";
   const note = (word: string): number => { [last] = [word]; return calls++; };`,
  `[note("a"), note("b"), calls, last]`,
  `calls += 10; calls`,
  `let total = 0
   for (const n of [1, 2, 3]) total += n
   total++`,
  `total`,
  `let tight=1;tight++`,
  // Names that only look like an earlier cell's.
  `const shadows = [1].map((rate) => rate + 1);
   const boxes = { offset: 5, get total() { return 7; } };
   try { throw 8; } catch (total) { shadows.push(total as number); }
   for (let rate = 0; rate < 2; rate++) shadows.push(rate);
   { shadows.push(((): number => { if (shadows) { var offset = 9; } return offset; })()); }
   [shadows, boxes.offset, boxes.total, \`\${rate}\`, { [last]: rate }]`,
  `const { a, b: [c = 4, ...rest] } = await Promise.resolve({ a: 1, b: [undefined, 5, 6] });
   const early = hoisted();
   function hoisted(): string { return "up"; }`,
  `[a, c, rest, early]`,
  `interface Shape { area(): number }
   enum Kind { Round, Square = 4 }
   class Disc implements Shape {
     static made = 0;
     constructor(readonly radius: number) { Disc.made++; }
     area(): number { return rate * this.radius ** 2; }
   }`,
  `[new Disc(2).area(), Disc.made, Kind.Square, Kind[0]] // a comment`,
  `(await import("node:path")).posix.sep;`,
  `const Map = "mine", name = "too";`,
  `[Map, name]`,
  `null`,
  `rate; const after = 1;`,
  `// nothing`,
];

test("cells give what they give under tslab", async () => {
  const converter = typeChecker();
  let printed: unknown;
  const tslab = createExecutor(
    process.cwd(),
    { node: converter, browser: converter, close: () => converter.close() },
    {
      log: (value: unknown) => (printed = value),
      error: (...parts: unknown[]) => assert.fail(parts.join(" ")),
    },
  );
  const variables: Variables = {};
  try {
    for (const source of CELLS) {
      printed = undefined;
      assert.ok(await tslab.execute(source), source);
      assert.deepEqual((await run(source, variables)) ?? undefined, printed, source);
    }
  } finally {
    tslab.close();
  }
});

test("an earlier cell's variable can be a shorthand property, to read or to assign", async () => {
  const variables: Variables = { seed: 1 };
  assert.deepEqual(await run("({ seed })", variables), { seed: 1 });
  await run("({ seed = 5 } = {});", variables);
  assert.equal(variables.seed, 5);
});

test("faults keep the cell's lines", async () => {
  assert.throws(() => compileCell("const a = 1;\nconst b = ;", []), {
    name: "SyntaxError",
    line: 2,
  });
  const source = `import {\n sep,\n} from "node:path";\ninterface A {\n a: 1;\n}\nthrow new Error(sep);`;
  await assert.rejects(run(source, {}), { stack: /<anonymous>:7:/ });
});

// Each of these is also one plain script, whose value is the truth.
const SCRIPTS: Record<string, string[]> = {
  "shorthands and patterns": ["const a = 1, { b: [c], ...d } = { b: [2], a };", "({ a, c, d })"],
  "a key or a property is no variable": ["const a = 1;", "const { a: b } = { a: 2 }; ({ a: b }).a"],
  "inner names hide earlier ones": [
    "const a = 1, b = 10;",
    "const f = (a, { c = b } = {}) => { for (const b of [a]) c += b; return c; };",
    "try { throw 5; } catch (a) { var e = a; } [f(2), a, e]",
  ],
  "a later cell changes a variable": ["let n = 1; n += 1;", "n++; [n] = [n * 2];", "n"],
  "a function changes what a later cell reads": [
    "let n = 0; function bump() { return ++n; }",
    "bump(); bump();",
    "n",
  ],
  "functions are hoisted, and classes kept": [
    "const a = twice(2); function twice(x) { return 2 * x; } class Box { a = a; }",
    "new Box().a",
  ],
  "lines without semicolons": ["let a = 1\nlet b = 2\na = b\nb = 3", "a * 10 + b"],
};
for (const [name, cells] of Object.entries(SCRIPTS))
  test(`cells give what one script would: ${name}`, async () => {
    const truth: unknown = (0, eval)(`"use strict"; ${cells.join(";\n")}`);
    const variables: Variables = {};
    let value: unknown;
    for (const cell of cells) value = await run(cell, variables);
    assert.deepEqual(value, truth);
  });
