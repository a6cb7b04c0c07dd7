/** Adds a value to the list under its key. */
export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!groups.get(key)?.push(value)) groups.set(key, [value]);
}
