// What every chapter promises its reader, checked on the notebooks' sources.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
import { basePathsIn } from "../../../tools/book/files/collection.js";
import { parseScript } from "../../../tools/book/files/script.js";
import { entriesOf } from "../../../tools/book/show/overviews.js";
import { packagePath } from "../../../tools/io/files/paths.js";

const markdown = new MarkdownIt({ html: true });
const PAPERS = ["Luo et al.", "Mbouopda and Melatagia"];

function chapterOf(basePath: string) {
  const { cells } = parseScript(readFileSync(`${basePath}.ts`, "utf8"), `${basePath}.ts`);
  const notes = cells.filter(({ kind }) => kind === "markdown").map(({ source }) => source);
  const blocks = notes.flatMap((note) => markdown.parse(note, {}));
  const addresses = (type: string, attribute: string) =>
    blocks
      .flatMap(({ children }) => children ?? [])
      .filter((token) => token.type === type)
      .map((token) => decodeURIComponent(token.attrGet(attribute) ?? ""));
  return {
    name: basename(basePath),
    cells,
    headings: blocks.flatMap(({ type }, i) =>
      type === "heading_open" ? blocks[i + 1].content : [],
    ),
    links: addresses("link_open", "href"),
    pictures: addresses("image", "src"),
  };
}

const book = basePathsIn(packagePath("notebooks"))
  .filter((basePath) => existsSync(`${basePath}.ts`))
  .map(chapterOf);
const chapters = book.filter(({ name }) => /^[1-5]\./.test(name));

test("parts 1 to 5 have chapters", () => {
  assert.deepEqual([...new Set(chapters.map(({ name }) => name[0]))], ["1", "2", "3", "4", "5"]);
});

for (const { name, cells, headings } of chapters) {
  test(`${name} opens with a diagram, cites the papers, and closes with a summary, exercises and sources`, () => {
    assert.match(cells[0].source.split(/^## /m)[0], /!\[[^\]]+\]\(diagrams\/.+\.svg\)/);
    assert.equal(headings[1], "In the papers");
    for (const { paper, here } of entriesOf(name, { cells })) {
      assert.ok(PAPERS.includes(paper), paper);
      assert.ok(here.includes(`${name}.ipynb#`), here);
    }
    const closing = ["What held", "Summary", "Exercises", "Sources"];
    assert.deepEqual(
      headings.filter((heading) => closing.includes(heading)),
      closing,
    );
    const tagged = (tag: string) => cells.filter(({ tags }) => tags.includes(tag)).length;
    assert.ok(tagged("exercise") >= 2);
    assert.ok(tagged("solution") >= tagged("exercise"));
  });
}

test("every diagram that is shown exists, and every one that exists is shown", () => {
  const files = readdirSync(packagePath("notebooks", "diagrams")).map((file) => `diagrams/${file}`);
  assert.deepEqual([...new Set(book.flatMap(({ pictures }) => pictures))].sort(), files.sort());
});

test("every link to a notebook or a section leads to one", () => {
  const broken = book.flatMap(({ name, links }) =>
    links
      .filter((link) => !link.startsWith("https://"))
      .filter((link) => {
        const [file, section = ""] = link.split("#");
        const target = book.find((other) => `${other.name}.ipynb` === (file || `${name}.ipynb`));
        if (!target) return !existsSync(packagePath("notebooks", file));
        const anchors = target.headings.map((heading) => heading.replaceAll(" ", "-"));
        return section !== "" && !anchors.includes(section);
      })
      .map((link) => `${name}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
