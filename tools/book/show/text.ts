// What a cell says in words: computed sentences, notices, and checks of values.
import { InputError } from "../../../lib/errors.js";
import { markup } from "../../io/formats/html.js";
import type { Bundle } from "../notebook.js";
import { formatNumber } from "./numbers.js";
import { display, frontend, richOutput } from "./session.js";

type Value = string | number | readonly (string | number)[];

function wording(value: Value): string {
  const items = [value]
    .flat()
    .map((item) => (typeof item === "number" ? formatNumber(item) : item));
  return new Intl.ListFormat("en-GB").format(items) || "none";
}

/** Text that Markdown will leave as it is. */
function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>&$~|#!\n]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A string with computed values in it: phrase`F1 ${f1}`. Numbers are rounded and lists joined. */
export function phrase(strings: TemplateStringsArray, ...values: Value[]): string {
  return strings.reduce((done, next, i) => done + wording(values[i - 1]) + next);
}

/** Shows a phrase as Markdown: say`F1 is **${f1}**.` Values stay text, whatever they hold. */
export function say(strings: TemplateStringsArray, ...values: Value[]): void {
  const escaped = values.map((value) => literal(wording(value)));
  display({
    "text/markdown": phrase(strings, ...escaped),
    "text/plain": phrase(strings, ...values),
  });
}

/** A notice that cannot be missed, in Jupyter as on the site. */
export function banner(heading: string, text: string): Bundle {
  const style =
    "border-left: 5px solid #d55e00; background: #fff3e6; color: #222; padding: 10px 14px";
  const html = markup`<div class="banner" style="${style}"><strong>${heading}</strong> ${text}</div>`;
  return richOutput(html, `${heading} ${text}`);
}

export const showBanner = (heading: string, text: string): void => display(banner(heading, text));

/** Where two values first differ, in words. Arrays of any kind compare alike. */
function difference(
  actual: unknown,
  expected: unknown,
  tolerance: number,
  path = "",
): string | undefined {
  if (actual === expected) return undefined;
  const bothNumbers = typeof actual === "number" && typeof expected === "number";
  if (bothNumbers && Math.abs(actual - expected) <= tolerance) return undefined;
  if (!actual || !expected || typeof actual !== "object" || typeof expected !== "object")
    return `${path || "it"} is ${frontend.inspect(actual)}, and should be ${frontend.inspect(expected)}`;
  const given = new Map<string, unknown>(Object.entries(itemsOf(actual)));
  const wanted = new Map<string, unknown>(Object.entries(itemsOf(expected)));
  for (const key of new Set([...wanted.keys(), ...given.keys()])) {
    const found = difference(given.get(key), wanted.get(key), tolerance, `${path}[${key}]`);
    if (found) return found;
  }
  return undefined;
}

function itemsOf(value: object): object {
  if (value instanceof Date) return [value.getTime()];
  return Symbol.iterator in value ? Array.from(value as Iterable<unknown>) : value;
}

/**
 * Shows a tick if `actual` equals `expected`, with numbers within `tolerance`, and else throws.
 * An `actual` that is undefined is an exercise that has not been answered yet.
 */
export function check(claim: string, actual: unknown, expected: unknown, tolerance = 1e-4): void {
  const isOpen = actual === undefined;
  const fault = isOpen ? undefined : difference(actual, expected, tolerance);
  if (fault) throw new InputError(`✗ ${claim}: ${fault}`);
  const text = isOpen ? `○ ${claim}: not answered yet` : `✓ ${claim}`;
  display(richOutput(markup`<p class="check ${isOpen ? "open" : "passed"}">${text}</p>`, text));
}
