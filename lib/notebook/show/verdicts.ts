import { basename, dirname, isAbsolute } from "node:path";
import { opened } from "../../datasets/open.js";
import { margin, mean } from "../../numeric/statistics.js";
import { type ClaimSet, EXTRAS } from "../files/extras.js";
import { anchor, type Html, markup } from "../html.js";
import { display, full, session, sized } from "./session.js";

/** A claim, of a paper or of ours, and what a notebook measured about it. */
export interface Claim {
  claim: string;
  /** The paper's own figure. Claims without one are ours. */
  published?: string;
  measured: string;
  /** Computed from the results; or the reason why the claim could not be tested. */
  holds: boolean | string;
  /** The heading of the section that has the evidence. */
  section: string;
}

/**
 * Whether the 95% interval of some paired gains lies above zero. An interval that holds both zero
 * and the `stated` gain decides nothing.
 */
export function aboveZero(gains: readonly number[], stated?: number): boolean | string {
  if (gains.length < 3) return "needs --full";
  const within = (value: number): boolean => Math.abs(mean(gains) - value) <= margin(gains);
  if (stated !== undefined && within(0) && within(stated)) return "needs more seeds";
  return mean(gains) > margin(gains);
}

export const CLAIM_COLUMNS = ["claim", "published", "measured", "verdict"];

export function claimTexts({ claim, published = "(our claim)", measured, holds }: Claim): string[] {
  const verdict =
    typeof holds === "string" ? `not tested: ${holds}` : holds ? "holds" : "does not hold";
  return [claim, published, measured, verdict];
}

export function claimRow(own: Claim, href: string): Html {
  const [claim, published, measured, verdict] = claimTexts(own);
  const sign = typeof own.holds === "string" ? "?" : own.holds ? "✓" : "✗";
  const cells = [
    markup`<a href="${href}">${claim}</a>`,
    published,
    measured,
    markup`<strong>${sign}&nbsp;${verdict}</strong>`,
  ];
  return markup`<tr>${cells.map((cell) => markup`<td style="text-align: left">${cell}</td>`)}</tr>\n`;
}

export function claimTable(caption: string, rows: Html[]): string {
  const head = CLAIM_COLUMNS.map((name) => markup`<th style="text-align: left">${name}</th>`);
  return markup`<table class="dataframe verdicts"><caption>${caption}</caption>
<thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`.markup;
}

/** A data set's files are named by their folder. The reader's own folders are their own business. */
const setOf = (file: string): string =>
  basename(isAbsolute(file) || dirname(file) === "." ? file : dirname(file));

/** Shows what held and what did not. With sample data in use, nothing counts as tested. */
export function verdicts(claims: readonly Claim[], options: { size?: string } = {}): void {
  const sample = session.missing.length > 0;
  const set: ClaimSet = {
    size: options.size ?? (full ? "full run" : "quick run"),
    data: [...new Set([...session.openedEarlier, ...opened.keys(), ...session.quoted].map(setOf))],
    sample,
    claims: claims.map((claim) => (sample ? { ...claim, holds: "sample data" } : claim)),
  };
  const caption = sized("Verdicts, computed from the results above", options.size);
  const shown = set.claims.map(claimTexts);
  display({
    "text/html": claimTable(
      caption,
      set.claims.map((claim) => claimRow(claim, anchor(claim.section))),
    ),
    "text/plain": shown
      .map(([claim, , measured, verdict]) => `${claim}: ${verdict} (${measured})`)
      .join("\n"),
    [EXTRAS]: { claims: set, table: { caption, columns: CLAIM_COLUMNS, shown } },
  });
}
