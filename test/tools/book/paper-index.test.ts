import assert from "node:assert/strict";
import { test } from "node:test";
import type { Notebook } from "../../../tools/book/notebook.js";
import { entriesOf, inOrder } from "../../../tools/book/show/overviews.js";

const HEAD = "| paper | place | what | here |\n|---|---|---|---|";

const notebookOf = (...notes: string[]): Notebook => ({
  cells: notes.map((source) => ({ kind: "markdown", source, tags: [], outputs: [] })),
});

test("only the table under In the papers is indexed, and its links lead to its chapter", () => {
  const notebook = notebookOf(
    `# Title\n\n## In the papers\n\n${HEAD}\n| Luo et al. | Table IV | a \\| b | [One](#One), [Two](#Two) |`,
    `## One\n\n${HEAD}\n| Luo et al. | Table V | another table | [Two](#Two) |`,
  );
  assert.deepEqual(entriesOf("1.2-a sphere", notebook), [
    {
      paper: "Luo et al.",
      place: "Table IV",
      what: "a \\| b",
      here: "1.2 [One](1.2-a%20sphere.ipynb#One), [Two](1.2-a%20sphere.ipynb#Two)",
    },
  ]);
  assert.deepEqual(entriesOf("5.1-ours", notebookOf("## In the papers\n\nNothing.")), []);
});

test("a row that lacks a cell is refused, with its notebook's name", () => {
  const notebook = notebookOf(`## In the papers\n\n${HEAD}\n| Luo et al. | Table IV |`);
  assert.throws(() => entriesOf("1.2-sphere", notebook), /^InputError: 1\.2-sphere: .* four cells/);
});

test("entries come in the paper's order, whatever their kinds and numbers", () => {
  const places = [
    "Figures 2 and 3",
    "Equation (10)",
    "before Tables IV and V",
    "Tables IV and V",
    '"Evaluation", after Table IV',
    "before Table IX",
    "Table X",
    "Figure 9",
    "the abstract",
  ];
  const order = ["Figure 2", "Equation 10", "Table IV", "Table IX", "Table X", "Figure 9"];
  const entries = places.map((place) => ({ paper: "", place, what: "", here: "" })).reverse();
  assert.deepEqual(
    inOrder(entries, order).map(({ place }) => place),
    places,
  );
});
