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

/**
 * Shows a Markdown sentence with computed values in it: say`F1 is ${f1}.` Numbers are rounded,
 * lists are joined, and values stay text whatever characters they hold.
 */
export function say(
  strings: TemplateStringsArray,
  ...values: (string | number | readonly (string | number)[])[]
): void {
  const plain = values.map((value) => {
    const items = [value]
      .flat()
      .map((item) => (typeof item === "number" ? formatNumber(item) : item));
    return new Intl.ListFormat("en-GB").format(items) || "none";
  });
  const escaped = plain.map((value) =>
    value.replace(/[\\`*_[\]<>&$~|#!\n]/g, (char) => `&#${char.charCodeAt(0)};`),
  );
  const weave = (parts: string[]): string =>
    strings.reduce((done, next, i) => done + parts[i - 1] + next);
  display({ "text/markdown": weave(escaped), "text/plain": weave(plain) });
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
