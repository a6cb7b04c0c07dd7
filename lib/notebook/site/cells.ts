import markdownKatex from "@vscode/markdown-it-katex";
import hljs from "highlight.js/lib/common";
import MarkdownIt from "markdown-it";
import { type Bundle, type Cell, type Output, PLOTLY } from "../files/ipynb.js";
import { Html, markup } from "../html.js";

/** Where a link to another notebook leads; undefined if that notebook has no page here. */
export type Linker = (name: string) => string | undefined;

const VOICES = {
  "The paper says": "paper",
  Reconstructed: "reconstructed",
  "Our addition": "ours",
};

function highlight(code: string, language: string): string {
  return hljs.getLanguage(language) ? hljs.highlight(code, { language }).value : "";
}

const markdown = new MarkdownIt({ html: true, highlight }).use(markdownKatex, {
  throwOnError: false,
});

markdown.core.ruler.push("namesphere", ({ tokens, env }) => {
  tokens.forEach((token, i) => {
    if (token.type === "heading_open") {
      // Jupyter's own anchors, so that one link works in both places.
      token.attrSet("id", tokens[i + 1].content.replaceAll(" ", "-"));
    } else if (token.type === "blockquote_open") {
      const voice = Object.entries(VOICES).find(([words]) =>
        tokens.at(i + 2)?.content.startsWith(`**${words}`),
      );
      if (voice) token.attrSet("class", `voice ${voice[1]}`);
    }
    for (const link of token.children?.filter(({ type }) => type === "link_open") ?? []) {
      const local = /^([^:#]+?)(\.ipynb|\.md)(#.*)?$/.exec(link.attrGet("href") ?? "");
      if (!local) continue;
      const page = (env as { linkTo: Linker }).linkTo(decodeURI(local[1]));
      link.attrs = page ? [["href", page + (local.at(3) ?? "")]] : [];
    }
  });
});

export function markdownHtml(source: string, linkTo: Linker): Html {
  return new Html(markdown.render(source, { linkTo }));
}

/** A bundle's still, if it has one. */
export function stillHtml(data: Bundle): Html | undefined {
  const png = data["image/png"];
  if (typeof png !== "string") return undefined;
  const text = data["text/plain"];
  return markup`<img alt="${typeof text === "string" ? text : ""}" src="data:image/png;base64,${png}">`;
}

/** Turns an output's links to notebooks into links to their pages. */
function relinked(html: string, linkTo: Linker): Html {
  return new Html(
    html.replace(/<a href="([\w%.-]+)\.ipynb(#[^"]*)?"/g, (_, name: string, place?: string) => {
      const page = linkTo(decodeURIComponent(name));
      return page ? `<a href="${page}${place ?? ""}"` : "<a";
    }),
  );
}

function outputHtml(output: Output, linkTo: Linker): Html {
  if (output.output_type === "stream")
    return markup`<pre class="printed ${output.name}">${output.text}</pre>`;
  const { data } = output;
  const still = stillHtml(data);
  if (data[PLOTLY]) {
    const json = new Html(JSON.stringify(data[PLOTLY]).replaceAll("<", "\\u003c"));
    return markup`<figure class="plot">${still ?? ""}<script type="application/json">${json}</script></figure>`;
  }
  const [html, prose, plain] = ["text/html", "text/markdown", "text/plain"].map(
    (mime) => data[mime],
  );
  if (still) return markup`<figure>${still}</figure>`;
  if (typeof html === "string") return markup`<div class="shown">${relinked(html, linkTo)}</div>`;
  if (typeof prose === "string")
    return markup`<div class="said">${markdownHtml(prose, linkTo)}</div>`;
  return markup`<pre class="printed">${typeof plain === "string" ? plain : ""}</pre>`;
}

export function cellHtml(
  { kind, source, outputs }: Cell,
  index: number,
  linkTo: Linker,
  filesOf: (output: Output) => Html[],
): Html {
  const body =
    kind === "markdown"
      ? markdownHtml(source, linkTo)
      : markup`<pre class="source"><code>${kind === "code" ? new Html(highlight(source, "typescript")) : source}</code></pre>`;
  const shown = outputs.map((output) => {
    const files = filesOf(output);
    return markup`${files.length > 0 ? markup`<p class="files">${files}</p>` : ""}${outputHtml(output, linkTo)}`;
  });
  return markup`<section class="cell" id="cell-${index + 1}">${body}${shown}</section>\n`;
}
