/**
 * Finds the cells of one version of a notebook in another, by index. The pairs of highest `score` come
 * first, and equal ones in their order. Cells of two kinds, or that score 0, are no pair.
 */
export function pairUp<A extends { kind: string }, B extends { kind: string }>(
  cells: readonly A[],
  others: readonly B[],
  score: (cell: A, other: B, distance: number) => number,
): Map<number, number> {
  const pairs = cells.flatMap((cell, i) =>
    others.map((other, j) => [i, j, cell.kind === other.kind ? score(cell, other, j - i) : 0]),
  );
  const places = new Map<number, number>();
  const free = new Set(others.keys());
  for (const [i, j, scored] of pairs.sort((a, b) => b[2] - a[2]))
    if (scored > 0 && !places.has(i) && free.delete(j)) places.set(i, j);
  return places;
}
