// A reader's notes and edits, and how they find their places again on a page that was rebuilt.
import * as z from "zod";
import { type Cell, likeness } from "../../notebook.js";

/** A cell as the reader left it. */
const workCell = z.object({
  id: z.string(),
  kind: z.enum(["code", "markdown", "raw"]),
  source: z.string(),
  /** Its source on the page as it came. A cell that the reader added has none. */
  original: z.string().optional(),
});
export type WorkCell = z.infer<typeof workCell>;

type PageCell = Pick<Cell, "kind" | "source">;

/** The id of a cell of the page, which is also that of its element. */
export const idAt = (index: number): string => `cell-${index + 1}`;

export const isChanged = ({ source, original = "" }: WorkCell): boolean => source !== original;

/** The text to keep, if there is any work. Unchanged cells are kept too, as landmarks. */
export function workText(cells: readonly WorkCell[]): string | undefined {
  const kept = cells.filter((cell) => cell.original !== undefined || isChanged(cell));
  return kept.some(isChanged) ? JSON.stringify(kept) : undefined;
}

/** The cells in a kept text. A damaged one holds none. */
export function parseWork(text = "[]"): WorkCell[] {
  try {
    return (JSON.parse(text) as unknown[]).flatMap((cell) => workCell.safeParse(cell).data ?? []);
  } catch {
    return [];
  }
}

/** A cell that shares this much with another is taken to be its revision. */
const REVISION = 0.57;

/** For each kept cell that the page still has, as it was or revised, its index there. */
function findCells(work: readonly WorkCell[], page: readonly PageCell[]): Map<WorkCell, number> {
  const places = new Map<WorkCell, number>();
  const free = new Set(page.keys());
  function match(score: (cell: WorkCell, source: string) => number, least: number): void {
    const pairs = work
      .filter((cell) => !places.has(cell))
      .flatMap((cell) =>
        [...free]
          .filter((index) => page[index].kind === cell.kind)
          .map((index) => ({ cell, index, score: score(cell, page[index].source) })),
      )
      .filter((pair) => pair.score >= least);
    // The sort is stable, so equal cells pair up in their order.
    for (const { cell, index } of pairs.sort((a, b) => b.score - a.score))
      if (!places.has(cell) && free.delete(index)) places.set(cell, index);
  }
  match((cell, source) => Number(cell.original === source), 1);
  // A download that was saved over its own page has the reader's work in it already.
  match((cell, source) => Number(cell.source === source), 1);
  match((cell, source) => likeness(cell.original ?? "", source), REVISION);
  return places;
}

/** An edit is not laid over a cell that has changed since. It becomes a note, which does not run. */
function editAsNote({ kind, source }: WorkCell, id: string): WorkCell {
  const fence = "`".repeat(
    Math.max(2, ...(source.match(/`+/g) ?? []).map((run) => run.length)) + 1,
  );
  const version = kind === "code" ? `${fence}ts\n${source}\n${fence}` : source;
  const preface = "A cell that you had edited has since changed or gone. Your version was:";
  return { id, kind: "markdown", source: `${preface}\n\n${version}` };
}

/** The page's cells with the reader's edits, and each added cell after the one that it followed. */
export function restoreWork(
  work: readonly WorkCell[],
  page: readonly PageCell[],
  newId: () => string,
): WorkCell[] {
  const places = findCells(work, page);
  const runs = page.map(({ kind, source }, index): WorkCell[] => [
    { id: idAt(index), kind, source, original: source },
  ]);
  let run = runs[0];
  for (const cell of work) {
    const place = places.get(cell);
    const found = place === undefined ? undefined : (run = runs[place])[0];
    if (!isChanged(cell) || found?.source === cell.source) continue;
    if (cell.original === undefined) run.push(cell);
    else if (found?.original === cell.original) found.source = cell.source;
    else if (cell.source !== "") run.push(editAsNote(cell, newId()));
  }
  return runs.flat();
}
