import { margin, mean } from "../../numeric/statistics.js";
import { markup } from "../html.js";
import { display, session, sized } from "./session.js";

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

/** Shows what held and what did not. With sample data in use, nothing counts as tested. */
export function verdicts(claims: readonly Claim[], options: { size?: string } = {}): void {
  const rows = claims.map(({ holds, ...claim }) => {
    const outcome = session.missing.length > 0 ? "sample data" : holds;
    const verdict =
      typeof outcome === "string" ? `not tested: ${outcome}` : outcome ? "holds" : "does not hold";
    return { ...claim, verdict, sign: typeof outcome === "string" ? "?" : outcome ? "✓" : "✗" };
  });
  const body = rows.map(
    ({ claim, published = "(our claim)", measured, verdict, sign, section }) =>
      markup`<tr><td style="text-align: left"><a href="#${encodeURIComponent(section.replaceAll(" ", "-"))}">${claim}</a></td><td>${published}</td><td>${measured}</td><td><strong>${sign}&nbsp;${verdict}</strong></td></tr>\n`,
  );
  const caption = sized("Verdicts, computed from the results above", options.size);
  display({
    "text/html": markup`<table class="dataframe verdicts"><caption>${caption}</caption>
<thead><tr><th>claim</th><th>published</th><th>measured</th><th>verdict</th></tr></thead><tbody>${body}</tbody></table>`
      .markup,
    "text/plain": rows
      .map(({ claim, measured, verdict }) => `${claim}: ${verdict} (${measured})`)
      .join("\n"),
  });
}
