import { markup } from "../html.js";
import { display } from "./session.js";

/** A number as we print it: whole with its thousands marked, or else to three digits. */
export function formatNumber(value: number): string {
  const digits = Number.isInteger(value) ? 0 : Math.abs(value) < 10 ? 2 : 1;
  return value
    .toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

type Value = string | number | readonly (string | number)[];

function wording(value: Value): string {
  const items = [value]
    .flat()
    .map((item) => (typeof item === "number" ? formatNumber(item) : item));
  return new Intl.ListFormat("en-GB").format(items) || "none";
}

/** Text that Markdown will leave as it is. */
export function literal(text: string): string {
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
export function banner(heading: string, text: string): void {
  const style =
    "border-left: 5px solid #d55e00; background: #fff3e6; color: #222; padding: 10px 14px";
  display({
    "text/html":
      markup`<div class="banner" style="${style}"><strong>${heading}</strong> ${text}</div>`.markup,
    "text/plain": `${heading} ${text}`,
  });
}
