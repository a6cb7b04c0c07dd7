import { counted } from "../../../../lib/errors.js";
import { overlap } from "../../../../lib/tagging/corrections/phrases.js";
import type { Sentence, Tokens } from "../../../../lib/text/corpus.js";
import { type Html, markup } from "../../../io/formats/html.js";
import { type Mark, markedText } from "../../markup.js";
import type { PageGroup, PageMention } from "../page-data.js";
import type { Bench } from "./bench.js";

/** Tokens shown on either side of a name. The source has more, as its word order may differ. */
const CONTEXT = { sentence: 20, source: 80 };

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

function fill(id: string, content: Html[]): void {
  byId(id).innerHTML = markup`${content}`.markup;
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** By most of the words. The browser would go by the first, which may be a foreign name. */
function directionOf(tokens: Tokens): "ltr" | "rtl" {
  const words = tokens.filter((token) => /\p{L}/u.test(token));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length > words.length ? "rtl" : "ltr";
}

function sentenceView(side: keyof typeof CONTEXT, { tokens, spans }: Sentence, focus?: Mark): Html {
  const from = Math.max(0, (focus?.start ?? 0) - CONTEXT[side]);
  const to = (focus?.end ?? 0) + CONTEXT[side];
  const others = spans.filter(
    (span) => span.start >= from && span.end <= to && !(focus && overlap(span, focus)),
  );
  const marks = [...others, ...(focus ? [focus] : [])].sort((a, b) => a.start - b.start);
  // The text's language is unknown, and is not the page's.
  return markup`<p class="${side}" dir="${directionOf(tokens)}" lang="" translate="no">${markedText(tokens, marks, from, to)}</p>`;
}

function mentionView(bench: Bench, mention: PageMention, index: number): Html {
  const { tokens, source } = bench.data.sentences[mention.sentence];
  const { spans, entity, decided } = bench.stateOf(mention);
  const chosen = index === bench.mentionIndex;
  let focus: Mark = { ...mention, type: "", look: decided ? "focus rejected" : "focus untagged" };
  if (entity) focus = { ...entity, look: "focus" };
  if (chosen && bench.draft) focus = { ...bench.proposal, look: "focus untagged" };

  const verdict = decided
    ? markup`<span class="decided">✓ ${entity?.type ?? "not a name"}</span>`
    : mention.tagged
      ? `${mention.type}, ${mention.percent}% sure`
      : `untagged, ${mention.percent}% likely a name`;
  const places = mention.places.map(
    ({ file, line }) => markup` · <bdi>${file}</bdi>, line ${line}`,
  );
  const partner = source?.spans.find(({ start }) => start === mention.sourceStart);
  return markup`<div id="mention-${index}" role="option" aria-selected="${String(chosen)}" data-mention="${index}">
${sentenceView("sentence", { tokens, spans }, focus)}
${source ? sentenceView("source", source, partner && { ...partner, look: "focus" }) : ""}
<p class="facts">${verdict}${places}</p></div>`;
}

function summaryOf({ count, untagged, mentions }: PageGroup): string {
  const missed = untagged > 0 ? `, ${untagged === count ? "" : `${untagged} `}untagged` : "";
  const shown = mentions.length < count ? `; ${mentions.length} shown` : "";
  return `${counted(count, "mention")}${missed}${shown}`;
}

function renderNames(bench: Bench): void {
  const { data, work } = bench;
  const names = data.groups.map((group) => {
    const done = bench.isDone(group);
    const types = group.mentions.map((mention) => bench.stateOf(mention).entity?.type ?? "no");
    return { ...group, done, note: done ? `✓ ${[...new Set(types)].join(", ")}` : group.count };
  });
  // The list is one stop for the Tab key, however many names there are.
  const buttons = names.map(
    ({ name, done, note }, i) =>
      markup`<li><button data-group="${i}" class="${done ? "done" : ""}" aria-current="${String(i === work.group)}"
tabindex="${i === work.group ? 0 : -1}"><bdi translate="no">${name}</bdi><small>${note}</small></button></li>`,
  );
  const options = names.map(
    ({ name, note }, i) => markup`<option>${i + 1}. &#x2068;${name}&#x2069; (${note})</option>`,
  );
  const hadFocus = byId("names").contains(document.activeElement);
  fill("names", buttons);
  fill("jump", options);
  (byId("jump") as HTMLSelectElement).selectedIndex = work.group;
  const current = byId("names").querySelectorAll("button")[work.group];
  if (hadFocus) current.focus();
  current.scrollIntoView({ block: "nearest" });
  const value = names.filter(({ done }) => done).length;
  Object.assign(byId("progress"), { max: names.length, value });
  byId("done").textContent = `${value} of ${counted(names.length, "name")}`;
}

export function render(bench: Bench): void {
  const { data, work, scope } = bench;
  const disable = (id: string, disabled: boolean): void =>
    byId(id).setAttribute("aria-disabled", String(disabled));
  disable("undo", work.steps.length === 0);
  if (data.groups.length === 0) return;
  renderNames(bench);
  const { group } = bench;
  disable("previous", work.group === 0);
  disable("next", work.group === data.groups.length - 1);
  byId("name").textContent = group.name;
  byId("summary").textContent = summaryOf(group);
  byId("all").setAttribute("aria-pressed", String(scope === "all"));
  byId("one").setAttribute("aria-pressed", String(scope === "one"));
  byId("accept-label").textContent = `Accept as ${bench.proposal.type}`;
  byId("ends").dir = directionOf(data.sentences[bench.mention.sentence].tokens);

  const list = byId("mentions");
  const mentions = group.mentions.map((mention, i) => mentionView(bench, mention, i));
  fill("mentions", mentions);
  list.setAttribute("aria-activedescendant", `mention-${bench.mentionIndex}`);
  const chosen = list.children[bench.mentionIndex];
  chosen.scrollIntoView({ block: "nearest" });
  chosen.querySelector(".focus")?.scrollIntoView({ block: "nearest" });
}
