import type { Sentence } from "../../../lib/text/corpus.js";
import { type Html, markup } from "../../io/formats/html.js";
import { colour } from "./colours.js";
import { display, richOutput, sized } from "./session.js";
import { rowHtml, tableHtml } from "./table.js";

const EVEN_COLUMNS = "table-layout: fixed; width: 100%";

/** A sentence with its entities in their colours. */
function highlighted({ tokens, spans }: Sentence): Html {
  const text = (start: number, end?: number): string => tokens.slice(start, end).join(" ");
  const pieces = spans.map(({ start, end, type }, k) => {
    const look = `color: inherit; background: ${colour(type)}33; border-bottom: 2px solid ${colour(type)}`;
    return markup`${text(k > 0 ? spans[k - 1].end : 0, start)} <mark style="${look}">${text(start, end)}<sub style="font-size: 65%">&nbsp;${type}</sub></mark> `;
  });
  return markup`<div dir="auto" style="text-align: start">${pieces}${text(spans.at(-1)?.end ?? 0)}</div>`;
}

/** A sentence as text, with each entity in brackets: `[Mary PER] left`. */
function bracketed({ tokens, spans }: Sentence): string {
  const words = [...tokens];
  for (const { start, end, type } of spans) {
    words[start] = `[${words[start]}`;
    words[end - 1] += ` ${type}]`;
  }
  return words.join(" ");
}

/** Shows sentences side by side, a column for each key, with their entities highlighted. */
export function sentences(
  columns: Record<string, readonly Sentence[]>,
  options: { caption: string },
): void {
  const sides = Object.values(columns);
  const rows = sides[0].map((_, i) => sides.map((side) => side[i]));
  const names = Object.keys(columns);
  const caption = sized(options.caption);
  const body = rows.map((row) => rowHtml(row.map(highlighted)));
  const text = rows.map((row) => row.map(({ tokens }) => tokens.join(" ")).join("\t")).join("\n");
  const table = { caption, columns: names, shown: rows.map((row) => row.map(bracketed)) };
  display(richOutput(tableHtml(caption, names, body, { style: EVEN_COLUMNS }), text, { table }));
}
