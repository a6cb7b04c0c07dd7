// The page as the reader left it: as a notebook, or as one file that can run live again.
import { counted } from "../../../../lib/errors.js";
import { Html, markup } from "../../../io/formats/html.js";
import {
  type Bundle,
  type Cell,
  displayed,
  formsOf,
  ipynbText,
  type Notebook,
  type Output,
  PLOTLY,
} from "../../notebook.js";
import { type Figure, FIGURE_WIDTH } from "../../show/figure.js";
import {
  bitmapUrl,
  button,
  elementOf,
  find,
  messageOf,
  saveFile,
  showDialog,
} from "../../site/browser/dom.js";
import { loadPlotly } from "../../site/browser/figure.js";
import { chunkBlob, chunkText, pageEntry } from "../../site/browser/live-data.js";
import { cellHtml } from "../../site/cells.js";
import { download, downloadLink } from "../../site/downloads.js";
import { pictureUrl } from "../../site/markdown.js";
import {
  BUTTONS,
  chunksOf,
  type Contents,
  dataTag,
  type LiveManifest,
  READER_TAG,
  termsFooter,
  termsList,
} from "../format.js";
import { CodeView } from "./cell-view.js";
import { IN_PAGE, noteHtml } from "./outputs.js";
import type { AcceptedDrop, Runner } from "./runner.js";
import type { Sheet } from "./sheet.js";

const PNG = "image/png";
const DIAGRAM_SCALE = 1.5;

const bitmapIn = (dataUrl: string): Bundle => ({ [PNG]: dataUrl.split(",")[1] });

/** A figure that Plotly cannot draw stays as it is. */
async function withFigurePicture(output: Output): Promise<Output> {
  const forms = formsOf(output);
  const figure = forms[PLOTLY] as Figure | undefined;
  if (!figure || PNG in forms) return output;
  const options = { format: "png", width: FIGURE_WIDTH, height: figure.layout.height };
  const url = await (await loadPlotly()).toImage(structuredClone(figure), options).catch(() => "");
  return url ? displayed({ ...forms, ...bitmapIn(url) }) : output;
}

async function withBitmapAttachments(cell: Cell): Promise<Cell> {
  if (!cell.attachments) return cell;
  const attachments = { ...cell.attachments };
  for (const [name, forms] of Object.entries(attachments)) {
    const url = pictureUrl(forms);
    if (url?.startsWith("data:image/svg"))
      attachments[name] = await bitmapUrl(url, DIAGRAM_SCALE).then(bitmapIn, () => forms);
  }
  // Jupyter finds an attached picture only under the scheme `attachment:`.
  const source = cell.source.replace(/(?<=\]\(|\ssrc=["'])[^\s)"']+/g, (target) =>
    Object.hasOwn(attachments, target) ? `attachment:${target}` : target,
  );
  return { ...cell, source, attachments };
}

/** JupyterLab shows a figure, and an attached diagram, only as a bitmap. */
async function notebookText(notebook: Notebook): Promise<string> {
  const cells = await Promise.all(notebook.cells.map(withBitmapAttachments));
  return ipynbText({
    ...notebook,
    cells: cells.map((cell) => ({ ...cell, executionCount: undefined })),
  });
}

interface Snapshot {
  manifest: LiveManifest;
  notebook: Notebook;
  /** The cells whose outputs are out of date. */
  stale: ReadonlySet<Cell>;
}

/** A page in one file, without the text and the data. */
async function emptyPage(): Promise<Document> {
  const { shell } = pageEntry();
  if (shell)
    return new DOMParser().parseFromString(await (await chunkBlob(shell)).text(), "text/html");
  const page = document.cloneNode(true) as Document;
  const additions = "head > style:not([data-asset]), body > :not(header, .columns, [data-asset])";
  page.querySelectorAll(additions).forEach((element) => element.remove());
  for (const name of page.documentElement.getAttributeNames())
    if (name !== "lang") page.documentElement.removeAttribute(name);
  return page;
}

function cellElement(cell: Cell, index: number, isStale: boolean): HTMLElement {
  const isReaders = cell.tags.includes(READER_TAG);
  const section = elementOf(cellHtml(cell, index, { ...IN_PAGE, linkTo: () => undefined }));
  section.classList.toggle("readers", isReaders);
  if (isReaders && cell.kind !== "code")
    section.innerHTML = markup`<div class="note" dir="auto">${noteHtml(cell.source)}</div>`.markup;
  const notice = markup`<p class="live-notice">Out of date: the code had changed when this was saved.</p>`;
  if (isStale) find(section, ".outputs").before(elementOf(notice));
  return section;
}

async function mainContent({ manifest, notebook, stale }: Snapshot): Promise<Node[]> {
  const { cells } = notebook;
  const link = downloadLink(download(manifest.notebook, "ipynb", await notebookText(notebook)));
  const toolbar = markup`<div class="toolbar"><span class="part">A reader’s copy, with their notes, edits and results</span>${link}${BUTTONS}</div>`;
  const article = document.createElement("article");
  article.append(...cells.map((cell, i) => cellElement(cell, i, stale.has(cell))));
  const copyOf = (selector: string): Node[] =>
    Array.from(document.querySelectorAll(selector), (element) => element.cloneNode(true));
  const [record] = copyOf("#run") as HTMLElement[];
  record.querySelector("h2")?.replaceChildren("The run that this copy started from");
  return [elementOf(toolbar), ...copyOf("main > .sections"), article, record];
}

/** The text of a chunk that holds this content. */
async function packChunk(content: Blob): Promise<string> {
  const packed = new Response(content.stream().pipeThrough(new CompressionStream("gzip")));
  const reader = new FileReader();
  reader.readAsDataURL(await packed.blob());
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return (reader.result as string).split(",")[1];
}

async function dataHtml(
  { manifest, notebook }: Snapshot,
  drops: readonly AcceptedDrop[],
): Promise<Html> {
  const { program } = pageEntry();
  const texts = new Map<string, string>();
  for (const name of [program, ...chunksOf(manifest)]) texts.set(name, await chunkText(name));
  const contents: Contents = { manifest, notebook, drops: [] };
  for (const { files, ...drop } of drops) {
    const packed = files.map(({ path }, i) => ({ path, chunk: `file-${texts.size + i}` }));
    for (const [i, { chunk }] of packed.entries())
      texts.set(chunk, await packChunk(files[i].content));
    contents.drops.push({ ...drop, files: packed });
  }
  texts.set("contents", await packChunk(new Blob([JSON.stringify(contents)])));
  const own = drops.map(({ name }) => name);
  return markup`${termsFooter(manifest, own)}${dataTag({ program, contents: "contents" }, texts)}`;
}

async function pageText(snapshot: Snapshot, drops: readonly AcceptedDrop[]): Promise<string> {
  const page = await emptyPage();
  page.title = document.title;
  find(page, "main").replaceChildren(...(await mainContent(snapshot)));
  page.body.insertAdjacentHTML("beforeend", (await dataHtml(snapshot, drops)).markup);
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

/** The cells as they are now. */
async function snapshotOf(
  manifest: LiveManifest,
  notebook: Notebook,
  sheet: Sheet,
): Promise<Snapshot> {
  const cells: Cell[] = [];
  const stale = new Set<Cell>();
  for (const view of sheet.views.filter(({ source, isReaders }) => source || !isReaders)) {
    const { current } = view;
    const outputs: Output[] = [];
    for (const output of current.outputs) outputs.push(await withFigurePicture(output));
    const cell = { ...current, outputs };
    cells.push(cell);
    if (view instanceof CodeView && view.showsStale) stale.add(cell);
  }
  return { manifest, notebook: { ...notebook, cells }, stale };
}

export function offerDownloads(contents: Contents, sheet: Sheet, runner: Runner): void {
  const recordings = contents.manifest.recordings.filter(
    ({ isOptional, parts }) => !isOptional || runner.chunksUsed.has(parts[0]),
  );
  const manifest = { ...contents.manifest, recordings };
  const drops = [...runner.drops.values()];
  const names = drops.map(({ name }) => name).join(", ");
  const stale = sheet.codeViews.filter((view) => view.showsStale).length;
  const form = elementOf(markup`<div>
${stale > 0 ? markup`<p class="live-notice">Out of date: the outputs of ${counted(stale, "cell")}. To renew them, run all first.</p>` : ""}
<p>Both forms hold your notes, your edits, and the outputs as they are now${drops.length > 0 ? ", which may quote your files" : ""}.</p>
<h3>A notebook</h3>
<p>It runs in Jupyter with tslab, or with <code>npx namesphere run</code>, and holds no data set.${drops.length > 0 ? ` Put ${names} beside it.` : ""}</p>
<p class="row" id="live-ipynb"></p>
<h3>One page</h3>
<p>It opens in any browser, with no network, and can run live. It embeds this data, whose terms go with it:</p>${termsList(manifest)}
${drops.length > 0 ? markup`<p><label><input type="checkbox"> Also embed my files: ${names}</label></p>` : ""}
<p class="row" id="live-html"></p><p role="status"></p></div>`);

  function offer(extension: string, textOf: (snapshot: Snapshot) => Promise<string>): void {
    const status = find(form, "[role=status]");
    async function save(): Promise<void> {
      status.textContent = "Preparing the file…";
      try {
        const name = `${manifest.notebook}-annotated.${extension}`;
        const text = await textOf(await snapshotOf(manifest, contents.notebook, sheet));
        const file = new Blob([text], { type: "application/octet-stream" });
        saveFile(name, file);
        status.textContent = `Downloaded ${name}, ${Math.max(0.1, file.size / 1e6).toFixed(1)} MB.`;
      } catch (error) {
        status.textContent = `Nothing was downloaded. ${messageOf(error)}`;
      }
    }
    find(form, `#live-${extension}`).append(button(`Download .${extension}`, save, "primary"));
  }
  offer("ipynb", ({ notebook }) => notebookText(notebook));
  offer("html", (snapshot) =>
    pageText(snapshot, form.querySelector("input")?.checked ? drops : []),
  );
  showDialog("Download", form);
}
