import { type Html, markup } from "../html.js";
import { formatNumber } from "./numbers.js";
import { display } from "./session.js";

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

export function bannerHtml(heading: string, text: string): Html {
  const style =
    "border-left: 5px solid #d55e00; background: #fff3e6; color: #222; padding: 10px 14px";
  return markup`<div class="banner" style="${style}"><strong>${heading}</strong> ${text}</div>`;
}

/** A notice that cannot be missed, in Jupyter as on the site. */
export function banner(heading: string, text: string): void {
  display({ "text/html": bannerHtml(heading, text).markup, "text/plain": `${heading} ${text}` });
}
