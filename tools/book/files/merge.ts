// Puts a script's cells into a notebook, which has much that a script cannot hold.
import { type Cell, likeness } from "../notebook.js";
import { trimmed } from "./script.js";

/** For each cell, the old one that it was: the same text, or else a like text, or else its place. */
function originsOf(cells: readonly Cell[], old: readonly Cell[]): (Cell | undefined)[] {
  const origins: (Cell | undefined)[] = cells.map(() => undefined);
  const free = new Set(old);
  function link(i: number, origin?: Cell): void {
    if (!origins[i] && origin?.kind === cells[i].kind && free.delete(origin)) origins[i] = origin;
  }
  const copies = (among: readonly Cell[], text: string): Cell[] =>
    among.filter(({ source }) => trimmed(source) === text);
  for (const [i, { source }] of cells.entries()) {
    const twins = copies(old, source);
    if (twins.length === copies(cells, source).length) for (const twin of twins) link(i, twin);
  }

  const candidates = cells
    .flatMap(({ source }, i) =>
      Array.from(free, (origin) => ({
        i,
        origin,
        score: trimmed(origin.source) === source ? 2 : likeness(source, origin.source),
        distance: Math.abs(old.indexOf(origin) - i),
      })),
    )
    .filter(({ score }) => score >= 0.5)
    .sort((a, b) => b.score - a.score || a.distance - b.distance);
  for (const { i, origin } of candidates) link(i, origin);

  let place = 0;
  for (const i of cells.keys()) {
    link(i, old.at(place));
    const origin = origins[i];
    if (origin) place = old.indexOf(origin) + 1;
  }
  return origins;
}

/** A note's pictures: those that it had, and those whose links were moved into it. */
function attachmentsOf(cell: Cell, old: readonly Cell[], origin?: Cell): Cell["attachments"] {
  const linked = old
    .flatMap(({ attachments = {} }) => Object.entries(attachments))
    .filter(([name]) =>
      [name, encodeURI(name)].some((link) => cell.source.includes(`attachment:${link}`)),
    );
  return linked.length > 0
    ? { ...Object.fromEntries(linked), ...origin?.attachments }
    : origin?.attachments;
}

/**
 * The script's cells with the ids, pictures and metadata of the old ones, and the outputs of those
 * that have not changed. The script decides the metadata under `scriptKeys`.
 */
export function mergeCells(
  cells: readonly Cell[],
  old: readonly Cell[],
  scriptKeys: readonly string[],
): Cell[] {
  const isEmpty = ({ source }: Cell): boolean => trimmed(source) === "";
  const origins = originsOf(
    cells,
    old.filter((cell) => !isEmpty(cell)),
  );
  // A script has no empty cells, so they stay behind the cell that they followed.
  function emptyFrom(start: number): Cell[] {
    const end = old.findIndex((cell, i) => i >= start && !isEmpty(cell));
    return old.slice(start, end < 0 ? undefined : end);
  }
  const merged = cells.flatMap((cell, i) => {
    const origin = origins[i];
    const attachments = attachmentsOf(cell, old, origin);
    if (!origin) return { ...cell, attachments };
    const others = Object.entries(origin.metadata ?? {}).filter(
      ([key]) => !scriptKeys.includes(key),
    );
    const updated: Cell = {
      ...(trimmed(origin.source) === cell.source ? origin : cell),
      id: origin.id,
      tags: cell.tags,
      metadata: { ...Object.fromEntries(others), ...cell.metadata },
      attachments,
    };
    return [updated, ...emptyFrom(old.indexOf(origin) + 1)];
  });
  return [...emptyFrom(0), ...merged];
}
