import { headingOf, ipynbText, type Notebook, type RunRecord } from "../files/ipynb.js";
import { type Html, markup } from "../html.js";
import { inlineAssets } from "./assets.js";
import { cellHtml, type Linker } from "./cells.js";

export function documentText(title: string, head: Html[], body: Html): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>${title}</title>${head}</head>
<body>${body}</body></html>
`.markup;
}

/** One line for the files that share a credit, which opens to show their hashes. */
function sources(data: RunRecord["data"]): Html[] {
  return [...new Set(data.map(({ credit }) => credit))].map((credit) => {
    const files = data.filter((file) => file.credit === credit);
    const label =
      files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;
    const hashes = files.map(
      ({ name, sha256 }) => markup`${name}<br><code>SHA-256 ${sha256}</code><br>`,
    );
    return markup`<li><details><summary>${label}${credit ? `: ${credit}` : ""}</summary>${hashes}</details></li>`;
  });
}

function provenance({ size, backend, seed, versions, data, missing }: RunRecord): Html {
  const files = sources(data);
  return markup`<footer class="provenance"><h2>This run</h2><dl>
<dt>Size</dt><dd>${size}</dd>
<dt>Back end</dt><dd>${backend}</dd>
<dt>Seed</dt><dd>${seed ?? "none declared"}</dd>
<dt>Versions</dt><dd>${Object.entries(versions)
    .map((entry) => entry.join(" "))
    .join(", ")}</dd>
<dt>Data</dt><dd>${files.length > 0 ? markup`<ul>${files}</ul>` : "none"}</dd>
${missing.length > 0 ? markup`<dt>Missing</dt><dd>${missing.join(", ")}; a sample stood in</dd>` : ""}
</dl></footer>`;
}

/** A notebook's cells and the record of its run, under a link to the `.ipynb` at `download`. */
export function articleHtml(
  name: string,
  notebook: Notebook,
  download: string,
  linkTo: Linker,
): Html {
  const { cells, run } = notebook;
  const sample = run?.missing.length
    ? markup`<a class="badge warning" href="#run">sample data: not a reproduction</a>`
    : "";
  return markup`<p class="toolbar">${run ? markup`<a class="badge" href="#run">${run.size} run</a>` : ""}${sample}
<a class="download" href="${download}" download="${name}.ipynb">${name}.ipynb ↓</a></p>
<article>${cells.map((cell, i) => cellHtml(cell, i, linkTo))}</article><div id="run">${run ? provenance(run) : ""}</div>`;
}

/** One page that needs no other file. It holds its own notebook. */
export function standalonePage(name: string, notebook: Notebook): string {
  const download = `data:application/x-ipynb+json;base64,${Buffer.from(ipynbText(notebook)).toString("base64")}`;
  const body = markup`<main>${articleHtml(name, notebook, download, () => undefined)}</main>`;
  return documentText(headingOf(notebook).title ?? name, inlineAssets(), body);
}
