// What a notebook shows of the others in its folder: the contents, an index, and the scorecard.
import { basename } from "node:path";
import { InputError, quote } from "../../../lib/errors.js";
import { addTo } from "../../../lib/numeric/groups.js";
import { markup } from "../../io/formats/html.js";
import { anchor, numberOf, partOf } from "../book.js";
import { collectionIn } from "../files/collection.js";
import { keptVerdicts } from "../files/results.js";
import { readPair } from "../files/sync.js";
import { claimsOf, headingOf, type Notebook } from "../notebook.js";
import { display, richOutput, session } from "./session.js";
import { type Claim, CLAIM_COLUMNS, claimRow, claimTable, claimTexts } from "./verdicts.js";

const showMarkdown = (text: string): void => display({ "text/markdown": text, "text/plain": text });
const fileOf = (name: string): string => `${encodeURIComponent(name)}.ipynb`;
const numbered = (name: string, title: string): string =>
  partOf(name) ? `${numberOf(name)} ${title}` : title;

/** Lists the notebooks of the working folder by the book's parts, each with its title and its question. */
export async function contents(): Promise<void> {
  const entries = new Map<string, string[]>();
  for (const path of await collectionIn(".")) {
    const name = basename(path);
    // A neighbour that is being edited must not stop this notebook.
    const pair = await readPair(path).catch(() => undefined);
    const { title = name, question = "" } = pair ? headingOf(pair.notebook) : {};
    const part = partOf(name);
    const entry = `- **[${numbered(name, title)}](${fileOf(name)})**<br>${question.replaceAll("\n", " ")}`;
    addTo(entries, part ? `### ${part}\n\n` : "", entry);
  }
  showMarkdown([...entries].map(([heading, items]) => heading + items.join("\n")).join("\n\n"));
}

/** A row of a chapter's table. Its cells are Markdown. */
type Entry = Record<"paper" | "place" | "what" | "here", string>;

const NUMBERED = /(section|table|figure|equation|footnote)s? \(?(\d+|[IVX]+)\b/i;

/** @internal The rows of a chapter's table, with links that work from any other notebook. */
export function entriesOf(name: string, { cells }: Notebook): Entry[] {
  const notes = cells.filter(({ kind }) => kind === "markdown").map(({ source }) => source);
  const sections = notes.join("\n\n").split(/^## /m);
  const section = sections.find((text) => text.startsWith("In the papers\n")) ?? "";
  const rows = section.split("\n").filter((line) => line.startsWith("|"));
  return rows.slice(2).map((row) => {
    const texts = row.split(/(?<!\\)\|/).map((text) => text.trim());
    if (texts.length !== 6)
      throw new InputError(
        `${name}: a row under "In the papers" needs four cells (paper, place, what, here), but one is ${quote(row)}`,
      );
    const [, paper, place, what, links] = texts;
    const here = `${numberOf(name)} ${links.replaceAll("](#", `](${fileOf(name)}#`)}`;
    return { paper, place, what, here };
  });
}

/** The first numbered thing that a text cites, as "table iv" for "before Tables IV and V". */
const landmarkOf = (text: string): string | undefined =>
  NUMBERED.exec(text)?.slice(1).join(" ").toLowerCase();

/** @internal Entries by their places in `order`. Those with no place there come last. */
export function inOrder(entries: readonly Entry[], order: readonly string[]): Entry[] {
  function position({ place }: Entry): number {
    const landmark = landmarkOf(place);
    const index = order.findIndex((known) => landmarkOf(known) === landmark);
    if (index < 0) return order.length;
    const lead = place.split(NUMBERED)[0];
    return index + (/\bbefore\b/i.test(lead) ? -0.25 : /\bafter\b/i.test(lead) ? 0.25 : 0);
  }
  return [...entries].sort((a, b) => position(a) - position(b));
}

/**
 * Shows what the notebooks of the working folder reproduce of one paper, with links to their sections.
 * `order` has the paper's sections, tables, figures and equations, such as "Table IV", as they come in it.
 */
export async function paperIndex(paper: string, order: readonly string[]): Promise<void> {
  const entries: Entry[] = [];
  for (const path of await collectionIn("."))
    entries.push(...entriesOf(basename(path), (await readPair(path)).notebook));
  const ofPaper = entries.filter((entry) => entry.paper === paper);
  const rows = inOrder(ofPaper, order).map(
    ({ place, what, here }) => `| ${place} | ${what} | ${here} |`,
  );
  showMarkdown(["| in the paper | what | in this book |", "|---|---|---|", ...rows].join("\n"));
}

/** A claim, with the notebook that tested it and what that ran on. */
export interface TestedClaim extends Claim {
  notebook: string;
  title: string;
  size: string;
  data: string[];
}

/**
 * The claims of the notebooks in the working folder, as their pages show them: from this run, or else
 * as they were last saved. Only a notebook with neither is represented by a file of its verdicts.
 */
export async function collectClaims(): Promise<TestedClaim[]> {
  const all: TestedClaim[] = [];
  for (const path of await collectionIn(".")) {
    const name = basename(path);
    const { notebook } = await readPair(path);
    const set =
      session.verdicts?.[name] ?? claimsOf(notebook) ?? (await keptVerdicts(path, notebook));
    const { title = name } = headingOf(notebook);
    for (const claim of set?.claims ?? [])
      all.push({ ...claim, notebook: name, title, size: set?.size ?? "", data: set?.data ?? [] });
  }
  return all;
}

/** Shows claims under their notebooks, each linked to its evidence. */
export function scorecard(claims: readonly TestedClaim[], { caption }: { caption: string }): void {
  const body = claims.map((claim, i) => {
    const { notebook, title, size, data, section } = claim;
    const heading = markup`<tr class="group"><td colspan="4" style="text-align: left"><strong>${numbered(notebook, title)}</strong> <small>${[size, data.join(", ")].filter(Boolean).join("; ")}</small></td></tr>\n`;
    const first = i === 0 || claims[i - 1].title !== title;
    return markup`${first ? heading : ""}${claimRow(claim, fileOf(notebook) + anchor(section))}`;
  });
  const columns = [...CLAIM_COLUMNS, "size", "data", "notebook"];
  const shown = claims.map((tested) => [
    ...claimTexts(tested),
    tested.size,
    tested.data.join(", "),
    tested.notebook,
  ]);
  const text = shown.map((row) => row.join("\t")).join("\n");
  display(richOutput(claimTable(caption, body), text, { table: { caption, columns, shown } }));
}
