// The settings cell of a notebook, as far as its values are texts, such as the names of files.

const TEXT_SETTING = /^(\s+)(\w+)(:\s*)"(?:[^"\\\n]|\\.)*"/gm;

/** The keys of the settings whose values are texts. A cell that declares no `settings` has none. */
export function textSettings(source: string): string[] {
  if (!/^const settings\b/m.test(source)) return [];
  const keys = Array.from(source.matchAll(TEXT_SETTING), (match) => match[2]);
  // A key that repeats is in a nested object, and cannot be told from its namesake.
  return keys.filter((key) => keys.indexOf(key) === keys.lastIndexOf(key));
}

export function withSetting(source: string, key: string, value: string): string {
  return source.replace(TEXT_SETTING, (whole, indent: string, name: string, colon: string) =>
    name === key ? indent + name + colon + JSON.stringify(value) : whole,
  );
}
