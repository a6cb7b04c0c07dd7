// What surrounds the text of every page: the document, the bar at its top, and the navigation.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Html, markup } from "../../io/formats/html.js";
import { anchor, numberOf, partOf } from "../book.js";
import { headingOf, type Notebook } from "../notebook.js";
import { inlineHtml, sectionsIn } from "./markdown.js";

const read = (path: string): string => readFileSync(path, "utf8");
/** One of the browser's bundles. */
export const bundled = (name: string): string => read(join(__dirname, "..", "bundles", name));

/** KaTeX's styles with the fonts inside them, so that they load from `file://` in every browser. */
function katexStyles(): string {
  const path = require.resolve("katex/dist/katex.min.css");
  return read(path).replace(/src:url\((fonts\/[^)]+\.woff2)\)[^;}]*/g, (_, font: string) => {
    const bytes = readFileSync(join(dirname(path), font), "base64");
    return `src:url(data:font/woff2;base64,${bytes}) format("woff2")`;
  });
}

/** The files of a site's `assets` folder, by name. */
export const ASSETS = {
  "katex.css": katexStyles,
  "site.css": () => read(join(__dirname, "site.css")),
  "site.js": () => bundled("site.js"),
  "search.js": () => bundled("search.js"),
  "plotly.js": () => read(require.resolve("plotly.js-dist-min")),
};

/** A tag that holds an asset itself. */
export function inlineAsset(name: keyof typeof ASSETS): Html {
  const text = ASSETS[name]();
  return name.endsWith(".css")
    ? markup`<style data-asset="${name}">${new Html(text)}</style>`
    : markup`<script data-asset="${name}">${new Html(text.replace(/<(?=\/script|!--)/gi, "\\x3c"))}</script>`;
}

export interface Page {
  name: string;
  notebook: Notebook;
  /** Whether the outputs are those stored with the notebook, and not those of a run for this site. */
  stored?: boolean;
  /** Why the latest run of the notebook failed. */
  failure?: string;
}

export function documentText(title: string, head: Html, body: Html): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>${title}</title>${head}</head>
<body>${body}</body></html>
`.markup;
}

export const hrefOf = (name: string): string => `${encodeURIComponent(name)}.html`;
export const titleOf = ({ name, notebook }: Page): string => headingOf(notebook).title ?? name;

/** The notebook's number, and its title. */
const labelOf = (page: Page): Html =>
  markup`<span class="number">${numberOf(page.name)}</span> <span>${titleOf(page)}</span>`;

export const linkOf = (page: Page): Html =>
  markup`<a href="${hrefOf(page.name)}">${labelOf(page)}</a>`;

const icon = (path: string): Html =>
  markup`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
const ICONS = {
  contents: icon("M4 6h16M4 12h16M4 18h16"),
  search: icon("M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M14.5 14.5L20 20"),
  code: icon("M8 7l-5 5l5 5M16 7l5 5l-5 5M13.5 5l-3 14"),
  theme: icon("M20 14a8.2 8.2 0 1 1-10-10a7 7 0 0 0 10 10z"),
};

/** The bar at the top. A page that stands alone has the switches, and nothing that leads elsewhere. */
export function topBar({ alone = false, hasCode = true } = {}): Html {
  const home = markup`<button class="menu" popovertarget="contents" aria-label="Contents">${ICONS.contents}</button><a class="home" href="index.html">namesphere</a>`;
  const search = markup`<button id="search-button" aria-keyshortcuts="/">${ICONS.search}<span>Search</span></button>`;
  const code = markup`<button id="code-switch" aria-pressed="false">${ICONS.code}<span>Hide code</span></button>`;
  return markup`<header class="top"><a class="skip" href="#main">Skip to the text</a>${alone ? markup`<span class="home">namesphere</span>` : [home, search]}${hasCode ? code : ""}<button id="theme-switch" aria-pressed="false">${ICONS.theme}<span>Dark theme</span></button></header>`;
}

/** Pages in runs that belong to one part, or to none. */
export function byPart(pages: readonly Page[]): { part?: string; pages: Page[] }[] {
  const runs: { part?: string; pages: Page[] }[] = [];
  for (const page of pages) {
    const part = partOf(page.name);
    if (runs.length === 0 || runs.at(-1)?.part !== part) runs.push({ part, pages: [] });
    runs.at(-1)?.pages.push(page);
  }
  return runs;
}

function sectionLinks({ cells }: Notebook): Html[] {
  return cells
    .flatMap(({ kind, source }) => (kind === "markdown" ? sectionsIn(source) : []))
    .map((heading) => markup`<li><a href="${anchor(heading)}">${inlineHtml(heading)}</a></li>`);
}

/** The list of a page's sections, for where the navigation is not beside the text. */
export function sectionList(notebook: Notebook): Html | "" {
  const links = sectionLinks(notebook);
  return links.length > 0
    ? markup`<details class="sections"><summary>On this page</summary><ul>${links}</ul></details>`
    : "";
}

/** The contents: beside the text on a wide screen, and behind the bar's button on a narrow one. */
function navigation(pages: readonly Page[], current?: Page): Html {
  const item = (page: Page): Html =>
    page === current
      ? markup`<li><a href="${hrefOf(page.name)}" aria-current="page">${labelOf(page)}</a><ul>${sectionLinks(page.notebook)}</ul></li>`
      : markup`<li>${linkOf(page)}</li>`;
  const lists = byPart(pages).map(
    ({ part, pages: chapters }) =>
      markup`${part ? markup`<p class="part">${part}</p>` : ""}<ol>${chapters.map(item)}</ol>`,
  );
  return markup`<nav class="contents" id="contents" popover aria-label="Contents">${lists}</nav>`;
}

function pageTurns(pages: readonly Page[], current: Page): Html {
  const place = pages.indexOf(current);
  const turn = (rel: string, word: string, to?: Page): Html | "" =>
    to
      ? markup`<a rel="${rel}" href="${hrefOf(to.name)}"><small>${word}</small> ${labelOf(to)}</a>`
      : "";
  return markup`<nav class="turn" aria-label="Previous and next">${turn("prev", "← Previous", pages[place - 1])}${turn("next", "Next →", pages[place + 1])}</nav>`;
}

/** A page of a site: that of the `current` notebook, or else the front page. */
export function sitePage(pages: readonly Page[], main: Html, current?: Page, live?: Html): string {
  return documentText(
    current ? `${titleOf(current)} · namesphere` : "namesphere",
    // The script is not deferred, since it sets the theme. It loads the others when they are needed.
    markup`<link rel="stylesheet" href="assets/katex.css">
<link rel="stylesheet" href="assets/site.css"><script src="assets/site.js"></script>`,
    markup`${topBar({ hasCode: current !== undefined })}<div class="columns">${navigation(pages, current)}<main id="main">${main}${current ? pageTurns(pages, current) : ""}</main></div>${live ?? ""}`,
  );
}
