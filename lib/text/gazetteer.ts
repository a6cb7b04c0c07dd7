/** A dictionary of names: for each entity type, its names. A name may have several types. */
export type Gazetteer = Map<string, string[]>;

/** Gathers names by type, without repeats. */
export function gazetteerOf(entries: Iterable<readonly [name: string, type: string]>): Gazetteer {
  const sets = new Map<string, Set<string>>();
  for (const [name, type] of entries)
    sets.set(type, (sets.get(type) ?? new Set<string>()).add(name));
  return new Map([...sets].map(([type, names]) => [type, [...names]]));
}
