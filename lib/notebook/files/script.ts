// A notebook's text form: a TypeScript module in Jupytext's "percent" format.
import type { Cell } from "./ipynb.js";

const MARK = /^\/\/ %%(?: \[(markdown|raw)\])?(?: tags=(\[(?:"[^"\\]*",? ?)*\]))?[ \t]*$/;

/** A cell's source without the blank lines around it, which the text form cannot keep. */
export function trimmed(source: string): string {
  return source.replace(/^\s*\n/, "").trimEnd();
}

export function parseScript(text: string): Cell[] {
  const blocks: { kind: Cell["kind"]; tags: string[]; lines: string[] }[] = [
    { kind: "code", tags: [], lines: [] },
  ];
  for (const line of text.split("\n")) {
    const mark = MARK.exec(line);
    if (mark)
      blocks.push({
        kind: (mark.at(1) ?? "code") as Cell["kind"],
        tags: JSON.parse(mark.at(2) ?? "[]") as string[],
        lines: [],
      });
    else blocks[blocks.length - 1].lines.push(line.replace(/^\/\/ \\(?=\\*%%)/, "// "));
  }
  return blocks
    .map(({ kind, tags, lines }) => {
      const plain = kind === "code" ? lines : lines.map((line) => line.replace(/^\/\/ ?/, ""));
      return { kind, tags, source: trimmed(plain.join("\n")), outputs: [] };
    })
    .filter(({ source }) => source !== "");
}

export function scriptText(cells: readonly Cell[]): string {
  return cells
    .filter(({ source }) => trimmed(source) !== "")
    .map(({ kind, tags, source }) => {
      const mark = `// %%${kind === "code" ? "" : ` [${kind}]`}${tags.length > 0 ? ` tags=${JSON.stringify(tags)}` : ""}`;
      const lines = trimmed(source)
        .split("\n")
        .map((line) => (kind === "code" ? line : `// ${line}`.replace(/^\/\/ $/, "//")))
        // A line that would read as the start of a cell gets a backslash.
        .map((line) => line.replace(/^\/\/ (?=\\*%%)/, "// \\"));
      return `${mark}\n${lines.join("\n")}\n`;
    })
    .join("\n");
}
