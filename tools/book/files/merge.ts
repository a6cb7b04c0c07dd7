// Puts a script's cells into a notebook, which has much that a script cannot hold.
import { type Cell, likeness } from "../notebook.js";
import { pairUp } from "./pairing.js";
import { trimmed } from "./script.js";

/** For each cell, the old one that it was: the same text, or else a like text, or else its place. */
function originsOf(cells: readonly Cell[], old: readonly Cell[]): (Cell | undefined)[] {
  const copies = (among: readonly Cell[], text: string): number =>
    among.filter(({ source }) => trimmed(source) === text).length;
  const places = pairUp(cells, old, ({ source }, origin, distance) => {
    const isSame = trimmed(origin.source) === source;
    // Twins pair up in order, unless one has come or gone. Other ties go to the nearest.
    if (isSame && copies(old, source) === copies(cells, source)) return 3;
    const score = isSame ? 2 : likeness(source, origin.source);
    return score >= 0.5 ? score - 1e-9 * Math.abs(distance) : 0;
  });
  const taken = new Set(places.values());
  let next = 0;
  return cells.map(({ kind }, i) => {
    const place = places.get(i) ?? (!taken.has(next) && old.at(next)?.kind === kind ? next : -1);
    if (place < 0) return undefined;
    taken.add(place);
    next = place + 1;
    return old[place];
  });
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
  const filled = old.filter((cell) => !isEmpty(cell));
  const origins = originsOf(cells, filled);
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
