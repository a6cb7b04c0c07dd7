import { count } from "../io/errors.js";
import type { ProjectedSentence } from "../projection/project.js";
import type { Corpus } from "../text/corpus.js";
import { highlighted } from "./highlight.js";
import { markup } from "./html.js";

const STYLE = `body { max-width: 1100px; margin: 24px auto; padding: 0 16px; font: 15px/1.6 system-ui, sans-serif; color: #22262e }
table { border-collapse: collapse; width: 100% } th { text-align: left }
td, th { padding: 8px; border-bottom: 1px solid #dfe2e8; vertical-align: top } td:has(div) { width: 42% }`;

/**
 * One page with the `size` least certain spans beside their sources, and as many of the source's
 * entities that found no place. `lines` has the line of each target token in its file.
 */
export function reviewPage(
  source: Corpus,
  projected: readonly ProjectedSentence[],
  lines: readonly (readonly number[])[],
  size: number,
): string {
  const spans = projected.flatMap((sentence, s) => sentence.spans.map((span) => ({ s, span })));
  const doubtful = spans
    .sort((a, b) => a.span.confidence - b.span.confidence)
    .slice(0, size)
    .map(
      ({ s, span }) =>
        markup`<tr><td>${span.confidence.toFixed(2)}</td><td>${lines[s][span.start]}</td><td>${highlighted(source[s], span.source ?? span)}</td><td>${highlighted(projected[s], span)}</td></tr>\n`,
    );
  // The paper's network tags words, and links none to the source.
  const lost = spans.some(({ span }) => span.source)
    ? source.flatMap((sentence, s) =>
        sentence.spans
          .filter((own) => projected[s].spans.every((span) => span.source !== own))
          .map((span) => ({ s, span })),
      )
    : [];
  const unplaced = lost
    .slice(0, size)
    .map(
      ({ s, span }) =>
        markup`<tr><td>${lines[s][0]}</td><td>${highlighted(source[s], span)}</td><td>${highlighted(projected[s], span)}</td></tr>\n`,
    );
  const second = markup`<h2>Not projected</h2><p>The first ${count(unplaced.length)} of ${count(lost.length)} source entities that got no translation.</p>
<table><tr><th>line</th><th>source</th><th>target</th></tr>${unplaced}</table>`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>Spans to review</title><style>${STYLE}</style></head><body>
<h1>Spans to review</h1><p>The ${count(doubtful.length)} least certain of ${count(spans.length)} projected spans, shaded. Lines are those of the target file.</p>
<table><tr><th>confidence</th><th>line</th><th>source</th><th>target</th></tr>${doubtful}</table>
${lost.length > 0 ? second : ""}</body></html>
`.markup;
}
