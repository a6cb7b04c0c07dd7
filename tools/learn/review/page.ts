import { createHash } from "node:crypto";
import type { Correction } from "../../../lib/tagging/corrections/format.js";
import type { Sentence } from "../../../lib/text/corpus.js";
import { Html, markup } from "../../io/formats/html.js";
import { standalonePage } from "../markup.js";
import type { Mention, NameGroup, ReviewSentence } from "./groups.js";
import type { PageData, PageMention, PageSentence } from "./page-data.js";
import { reviewScript } from "./script.js";
import { STYLE } from "./style.js";

/** How many of a name's mentions the page shows. A correction for all reaches the others too. */
const SHOWN_MENTIONS = 25;

const bare = ({ tokens, spans }: Sentence): Sentence => ({
  tokens,
  spans: spans.map(({ start, end, type }) => ({ start, end, type })),
});

/** Some of a name's mentions: the likeliest to be wrong, and always a few of the surest. */
function sampleOf(mentions: readonly Mention[]): Mention[] {
  return mentions.toSpliced(SHOWN_MENTIONS - 5, Math.max(0, mentions.length - SHOWN_MENTIONS));
}

function contentOf(groups: readonly NameGroup[]): Pick<PageData, "sentences" | "groups"> {
  const sentences: PageSentence[] = [];
  const numbers = new Map<ReviewSentence, number>();
  const pageMention = ({ sentence, span, tagged }: Mention): PageMention => {
    const number =
      numbers.get(sentence) ??
      sentences.push({ ...bare(sentence), source: sentence.source && bare(sentence.source) }) - 1;
    numbers.set(sentence, number);
    return {
      sentence: number,
      start: span.start,
      end: span.end,
      type: span.type,
      tagged,
      percent: Math.round(100 * span.confidence),
      sourceStart: span.source?.start,
      places: [sentence.outputPlace, sentence.place].flatMap((place) =>
        place ? { file: place.file, line: place.lines[span.start] } : [],
      ),
    };
  };
  return {
    sentences,
    groups: groups.map(({ name, type, mentions }) => ({
      name,
      type,
      count: mentions.length,
      untagged: mentions.filter(({ tagged }) => !tagged).length,
      mentions: sampleOf(mentions).map(pageMention),
    })),
  };
}

function typeButton(type: string, i: number): Html {
  const key = i < 9 ? i + 1 : "";
  return markup`<button data-type="${type}" aria-keyshortcuts="${key}"><bdi>${type}</bdi> <kbd>${key}</kbd></button>`;
}

const controls = (types: readonly string[]): Html => markup`<header>
<h1>Correct names</h1>
<p class="progress"><progress id="progress" aria-labelledby="done"></progress> <span id="done"></span></p>
<button id="undo" aria-keyshortcuts="U">Undo <kbd>U</kbd></button>
<button id="load">Load</button><input id="file" type="file" accept=".json,application/json" hidden>
<button id="save" class="primary" aria-keyshortcuts="S">Save <kbd>S</kbd></button>
</header>
<nav aria-label="Names"><ol id="names"></ol></nav>
<main>
<div class="title">
<button id="previous" aria-label="Previous name" aria-keyshortcuts="P">‹ <kbd>P</kbd></button>
<div><h2 id="name" dir="auto">There are no names to correct</h2><p id="summary"></p><select id="jump" aria-label="Go to a name"></select></div>
<button id="next" aria-label="Next name" aria-keyshortcuts="N"><kbd>N</kbd> ›</button>
</div>
<div id="mentions" role="listbox" tabindex="0" aria-label="Mentions"></div>
</main>
<footer id="actions">
<p id="status" role="status"></p>
<div class="row">
<div role="group" aria-label="What a decision applies to" class="joined">
<button id="all" aria-keyshortcuts="O">All mentions</button><button id="one" aria-keyshortcuts="O">This one <kbd>O</kbd></button>
</div>
<div role="group" aria-label="Move an end of the name" class="joined" id="ends">
<button id="start-out" aria-label="Start a word earlier">+</button><span>start</span><button id="start-in" aria-label="Start a word later">−</button>
<button id="end-in" aria-label="End a word earlier">−</button><span>end</span><button id="end-out" aria-label="End a word later">+</button>
</div>
</div>
<div class="row">
<button id="accept" class="primary" aria-keyshortcuts="A"><span id="accept-label"></span> <kbd>A</kbd></button>
<button id="reject" aria-keyshortcuts="X">Not a name <kbd>X</kbd></button>
<div id="types" role="group" aria-label="Accept with this type">${types.map(typeButton)}</div>
</div>
<p class="keys"><kbd>↑</kbd> <kbd>↓</kbd> choose a mention · <kbd>←</kbd> <kbd>→</kbd> move the end · with <kbd>Shift</kbd> the start · <kbd>Esc</kbd> put them back</p>
</footer>`;

export interface WorkbenchOptions {
  /** The types to choose from. Those of the groups are added. */
  types: readonly string[];
  /** Earlier corrections, which the saved file will include. */
  corrections?: readonly Correction[];
}

/** One offline HTML file in which the user corrects names, and saves a file of corrections. */
export function workbenchPage(
  groups: readonly NameGroup[],
  { types, corrections = [] }: WorkbenchOptions,
): string {
  const content = {
    ...contentOf(groups),
    types: [...new Set([...types, ...groups.map(({ type }) => type)])],
    corrections,
  };
  const id = createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 24);
  const data: PageData = { id, ...content };
  const body = markup`<noscript>This page needs JavaScript.</noscript>
${controls(data.types)}
<script id="data" type="application/json">${new Html(JSON.stringify(data).replaceAll("<", "\\u003c"))}</script>
<script>${new Html(reviewScript())}</script>`;
  return standalonePage("Correct names", STYLE, body);
}
