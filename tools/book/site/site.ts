// A site's folder: which pages it has, and their files.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { realpath, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";
import { claimOutputs, isOurs } from "../../io/files/outputs.js";
import { requireOutputFolder, writeAtomic } from "../../io/files/write.js";
import { readIpynb } from "../files/ipynb.js";
import type { Pair } from "../files/sync.js";
import { chunkText } from "../live/chunks.js";
import { liveInSite } from "../live/embed.js";
import { chunkPath, RECEIVER } from "../live/format.js";
import { forSharing } from "../live/sharing.js";
import { type Cell, ipynbText, type Notebook } from "../notebook.js";
import { PRINT_SCALE } from "../show/figure.js";
import { svgToPng } from "../show/static-image.js";
import { type Download, download, numberedDownloads } from "./downloads.js";
import { ASSETS, hrefOf, type Page, sitePage } from "./frame.js";
import { frontPage } from "./front.js";
import { articleHtml } from "./page.js";
import { type Passage, passagesOf } from "./search-index.js";

/** Refuses, before anything runs, a folder that cannot take the site. */
export async function requireSiteFolder(
  out: string,
  notebooks: readonly string[],
  isPublic = false,
): Promise<void> {
  await requireOutputFolder(out);
  if (!existsSync(out)) return;
  const homes = await Promise.all(notebooks.map((path) => realpath(dirname(path))));
  if (homes.includes(await realpath(out)))
    throw new InputError(
      `${out}: the site would overwrite the notebooks themselves; choose another folder`,
    );
  if (isPublic && filesIn(out).length > 0)
    throw new InputError(
      `${out}: --public needs a new or empty folder, since this one may hold data that must be left out`,
    );
}

const filesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** A page's state is kept in the metadata of the site's copy of its notebook, under this key. */
const STATE = "namesphere_page";
const stateSchema = z.object({ stored: z.boolean().optional(), failure: z.string().optional() });

/** The pages that earlier runs left in the site, so that running one notebook keeps the others. */
async function earlierPages(out: string): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>();
  for (const file of filesIn(out).filter((name) => name.endsWith(".html"))) {
    const name = basename(file, ".html");
    const notebook = await readIpynb(join(out, `${name}.ipynb`)).catch(() => undefined);
    const state = stateSchema.safeParse(notebook?.metadata?.[STATE]).data;
    if (notebook && state) pages.set(name, { name, notebook, ...state });
  }
  return pages;
}

/** All that a page shows of a cell, but its outputs. */
const textOf = ({ kind, source, tags, metadata, attachments = {} }: Cell): string =>
  JSON.stringify([kind, source, tags, metadata?.title, attachments]);
const cellsText = ({ cells }: Notebook): string => cells.map(textOf).join();

/** Files by their paths in the site. A content is made only if its file is written. */
type Files = Map<string, () => string | Buffer>;

/** A page's tables and figures, and the script from which a page at `file://` can save them. */
function downloadFiles(name: string, outputs: readonly Download[][]): Files {
  const bytesOf = ({ url }: Download): Buffer => Buffer.from(url.split(",")[1], "base64");
  const urls = Object.fromEntries(outputs.flat().map((file) => [file.name, file.url]));
  const files: Files = new Map();
  files.set(`files/${name}-files.js`, () => `window.namesphereFiles = ${JSON.stringify(urls)};\n`);
  for (const forms of outputs)
    for (const file of forms)
      // A figure's PNG is drawn again from its SVG, large enough for print.
      files.set(`files/${file.name}`, () =>
        file.label === "PNG" && forms.length > 1
          ? svgToPng(bytesOf(forms[0]).toString(), PRINT_SCALE)
          : bytesOf(file),
      );
  return files;
}

/** All the files of one page of a site. */
function pageFiles(page: Page, all: readonly Page[]): Files {
  const { name, notebook, stored, failure } = page;
  const live = liveInSite(name, notebook);
  const downloads = numberedDownloads(name, notebook);
  const linked = (file: Download): Download => ({
    ...file,
    url: `files/${encodeURIComponent(file.name)}`,
  });
  const article = articleHtml(page, {
    linkTo: (wanted) => (all.some((other) => other.name === wanted) ? hrefOf(wanted) : undefined),
    filesOf: (output) => downloads.get(output)?.map(linked) ?? [],
    ipynb: { ...download(name, "ipynb", ""), url: `${encodeURIComponent(name)}.ipynb` },
    isLive: live !== undefined,
  });
  const metadata = { ...notebook.metadata, [STATE]: { stored, failure } };
  const files = downloadFiles(name, [...downloads.values()])
    .set(`${name}.html`, () => sitePage(all, article, page, live?.tag))
    .set(`${name}.ipynb`, () => ipynbText({ ...notebook, metadata }));
  for (const chunk of live?.chunks ?? [])
    files.set(chunkPath(chunk), () => `${RECEIVER}("${chunk}", "${chunkText(chunk)}");\n`);
  return files;
}

/** The names of chunks and of downloads. */
const GENERATED = /-([\da-f]{16}\.js|files\.js|(table|figure)-\d+\.(csv|tex|svg|png))$/;

/** A site that works offline, and that is brought up to date as a run goes on. */
export class Site {
  /** Of each page that has been written, its files' paths and its text for the search. */
  private readonly written = new Map<string, { paths: string[]; passages: Passage[] }>();
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly out: string,
    private readonly pages: Map<string, Page>,
    private readonly isPublic: boolean,
  ) {}

  /** Writes the notebooks' stored outputs beside the pages that are there. A run of the same cells stays. */
  static async open(out: string, pairs: readonly Pair[], isPublic = false): Promise<Site> {
    const site = new Site(out, await earlierPages(out), isPublic);
    const changed: Page[] = [];
    for (const pair of pairs) {
      const name = basename(pair.basePath);
      const notebook = await forSharing(pair.notebook, dirname(pair.basePath), isPublic);
      const page = site.pages.get(name);
      if (!page || page.stored || cellsText(page.notebook) !== cellsText(notebook))
        changed.push({ name, notebook, stored: true });
      else if (page.failure) changed.push({ ...page, failure: undefined });
    }
    await site.write(changed);
    return site;
  }

  async showRun(path: string, executed: Notebook): Promise<void> {
    const notebook = await forSharing(executed, dirname(path), this.isPublic);
    await this.inTurn({ name: basename(path), notebook });
  }

  /** Shows a message above the outputs that the page has, without the folders of this machine. */
  async showFailure(path: string, message: string): Promise<void> {
    const page = this.pages.get(basename(path));
    const failure = message.replace(/(?<![\w:/.])([A-Z]:)?([\\/][^\s\\/'"]+)+[\\/]/g, "");
    if (page) await this.inTurn({ ...page, failure });
  }

  private inTurn(page: Page): Promise<void> {
    const done = this.writing.then(() => this.write([page]));
    this.writing = done.catch(() => undefined);
    return done;
  }

  private async write(changed: readonly Page[]): Promise<void> {
    for (const page of changed) this.pages.set(page.name, page);
    const all = [...this.pages.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    const isFirst = this.written.size === 0;
    const files: Files = new Map();
    if (isFirst)
      for (const [name, text] of Object.entries(ASSETS)) files.set(`assets/${name}`, text);
    // Every page shows the contents, which only the first writing can change.
    for (const page of isFirst ? all : changed) {
      const own = pageFiles(page, all);
      this.written.set(page.name, { paths: [...own.keys()], passages: passagesOf(page) });
      for (const [path, content] of own) {
        // A chunk is named by its content.
        const isNew = changed.includes(page) ? !path.startsWith("live/") : path.endsWith(".html");
        if (isNew || !existsSync(join(this.out, path))) files.set(path, content);
      }
    }
    const passages = all.flatMap(({ name }) => this.written.get(name)?.passages ?? []);
    // A script, since a page at `file://` could not fetch a file of JSON.
    files.set(
      "assets/search-index.js",
      () => `window.namespherePassages = ${JSON.stringify(passages)};\n`,
    );
    files.set("index.html", () => frontPage(all));
    // Our front page vouches for the files around it of which the cache has no record.
    const wasOurs = await isOurs(join(this.out, "index.html"), "a notebook's page");
    await this.save(files, wasOurs);
    await this.removeUnused(wasOurs);
  }

  private async save(files: Files, vouchedFor: boolean): Promise<void> {
    const paths = Array.from(files.keys(), (path) => join(this.out, path));
    await claimOutputs(
      paths.map((path) =>
        path.endsWith(".html")
          ? { path, kind: "a notebook's page" }
          : { path, kind: "a site's file", vouchedFor },
      ),
    );
    for (const [path, content] of files) await writeAtomic(join(this.out, path), content());
  }

  /** Chunks, tables and figures that no page has now may hold data of earlier runs. */
  private async removeUnused(wasOurs: boolean): Promise<void> {
    const used = new Set([...this.written.values()].flatMap(({ paths }) => paths));
    for (const folder of ["live", "files"])
      for (const name of filesIn(join(this.out, folder))) {
        const path = join(this.out, folder, name);
        if (used.has(`${folder}/${name}`) || !GENERATED.test(name)) continue;
        const isChunk = folder === "live" && readFileSync(path, "latin1").startsWith(RECEIVER);
        if (await isOurs(path, "a site's file", isChunk || (folder === "files" && wasOurs)))
          await rm(path);
      }
  }
}
