import { count, type InputError, lineError } from "../../../lib/errors.js";

/** An object of a JSON file, and the line on which it or its list starts. */
export interface JsonRecord {
  line: number;
  value: Record<string, unknown>;
  /** An error that points at it. */
  refuse: (cause: string) => InputError;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether a text starts as JSON lines or a JSON list of objects do. */
export const startsAsJson = (text: string): boolean =>
  /^\s*(\[\s*)?\{\s*"([^"\\\n]|\\.){0,200}"\s*:|^\s*\[\s*(\[\s*)?"[^\n]*",\s*\{/.test(text);

/** spaCy's training examples are pairs of a text and an object. */
function withPairJoined(value: unknown): unknown {
  const isPair = Array.isArray(value) && typeof value[0] === "string" && isObject(value[1]);
  return isPair ? { ...value[1], text: value[0] as string } : value;
}

/** The objects of JSON lines, or of one JSON list. */
export function jsonRecords(path: string, text: string): JsonRecord[] {
  const records: JsonRecord[] = [];
  const lines = text.split("\n");
  const parse = (json: string, line: number): void => {
    let parsed: unknown;
    try {
      parsed = JSON.parse(json);
    } catch (error) {
      const cause = (error as Error).message.replace(/\s+/g, " ");
      const position = Number(/at position (\d+)/.exec(cause)?.[1] ?? 0);
      const linesBefore = json.slice(0, position).split("\n").length - 1;
      throw lineError(path, line + linesBefore, `broken JSON (${cause})`);
    }
    const whole = withPairJoined(parsed);
    const items = Array.isArray(whole) ? whole.map(withPairJoined) : [whole];
    items.forEach((value, i) => {
      if (!isObject(value)) throw lineError(path, line, "expected a JSON object");
      const item = (): string => (Array.isArray(whole) ? `item ${count(i + 1)} of the list: ` : "");
      records.push({ line, value, refuse: (cause) => lineError(path, line, item() + cause) });
    });
  };
  if (!/^\s*[[{].*[\]}]\s*$/s.test(lines.find((line) => line.trim()) ?? "")) parse(text, 1);
  else lines.forEach((line, i) => line.trim() && parse(line, i + 1));
  return records;
}
