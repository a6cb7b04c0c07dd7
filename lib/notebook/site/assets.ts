import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Html, markup } from "../html.js";

const read = (path: string): string => readFileSync(path, "utf8");

/** KaTeX's styles with the fonts inside them, so that they load from `file://` in every browser. */
function katexStyles(): string {
  const path = require.resolve("katex/dist/katex.min.css");
  return read(path).replace(/src:url\((fonts\/[^)]+\.woff2)\)[^;}]*/g, (_, font: string) => {
    const bytes = readFileSync(join(dirname(path), font), "base64");
    return `src:url(data:font/woff2;base64,${bytes}) format("woff2")`;
  });
}

/** The files that every page needs, by name, in the order in which they load. */
export function assets(): Map<string, string> {
  return new Map([
    ["katex.css", katexStyles()],
    ["site.css", read(join(__dirname, "assets", "site.css"))],
    ["plotly.js", read(require.resolve("plotly.js-dist-min"))],
    ["figures.js", read(join(__dirname, "assets", "figures.js"))],
  ]);
}

/** Tags that load the assets from the site's `assets` folder. */
export function linkedAssets(names: Iterable<string>): Html[] {
  return Array.from(names, (name) =>
    name.endsWith(".css")
      ? markup`<link rel="stylesheet" href="assets/${name}">`
      : markup`<script defer src="assets/${name}"></script>`,
  );
}

/** Tags that hold the assets themselves. */
export function inlineAssets(): Html[] {
  return Array.from(assets(), ([name, text]) =>
    name.endsWith(".css")
      ? markup`<style>${new Html(text)}</style>`
      : markup`<script>${new Html(text.replace(/<(?=\/script|!--)/gi, "\\x3c"))}</script>`,
  );
}
