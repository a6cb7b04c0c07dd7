import { counted } from "../../../../lib/errors.js";
import { overlap } from "../../../../lib/tagging/corrections/phrases.js";
import type { Span, Tokens } from "../../../../lib/text/corpus.js";
import type { PageGroup, PageMention } from "../page-data.js";
import type { Bench } from "./bench.js";

/** Tokens shown on either side of a name. The source has more, as its word order may differ. */
const CONTEXT = { sentence: 20, source: 80 };
/** What is hidden on a page without names. */
const NEEDS_NAMES = "progress, nav, main button, #jump, #mentions, .row, .keys";

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** Strings become text nodes, so a user's text is never parsed. */
export function element(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** By most of the words. The browser would go by the first, which may be a foreign name. */
export function directionOf(tokens: Tokens): "ltr" | "rtl" {
  const words = tokens.filter((token) => /\p{L}/u.test(token));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length > words.length ? "rtl" : "ltr";
}

interface Mark extends Span {
  look?: string;
}

function sentenceView(
  side: keyof typeof CONTEXT,
  tokens: Tokens,
  spans: Span[],
  focus?: Mark,
): HTMLElement {
  const from = Math.max(0, (focus?.start ?? 0) - CONTEXT[side]);
  const to = (focus?.end ?? 0) + CONTEXT[side];
  const others = spans.filter(
    (span) => span.start >= from && span.end <= to && !(focus && overlap(span, focus)),
  );
  const marks: Mark[] = focus ? [...others, focus] : others;
  // The text's language is unknown, and is not the page's.
  const attributes = { class: side, dir: directionOf(tokens), lang: "", translate: "no" };
  const view = element("p", attributes, from > 0 ? "… " : "");
  let reached = from;
  for (const { start, end, type, look = "" } of marks.sort((a, b) => a.start - b.start)) {
    const mark = element("mark", { class: look }, tokens.slice(start, end).join(" "));
    if (type) mark.dataset.type = type;
    view.append(`${tokens.slice(reached, start).join(" ")} `, mark, " ");
    reached = end;
  }
  view.append(tokens.slice(reached, to).join(" "), to < tokens.length ? " …" : "");
  return view;
}

function mentionView(bench: Bench, mention: PageMention, index: number): HTMLElement {
  const { tokens, source } = bench.data.sentences[mention.sentence];
  const { spans, entity, decided } = bench.stateOf(mention);
  const chosen = index === bench.mentionIndex;
  let focus: Mark = { ...mention, type: "", look: decided ? "focus rejected" : "focus untagged" };
  if (entity) focus = { ...entity, look: "focus" };
  if (chosen && bench.draft) focus = { ...bench.proposal, look: "focus untagged" };

  const verdict = decided
    ? element("span", { class: "decided" }, `✓ ${entity?.type ?? "not a name"}`)
    : mention.tagged
      ? `${mention.type}, ${mention.percent}% sure`
      : `untagged, ${mention.percent}% likely a name`;
  const places = mention.places.flatMap(({ file, line }) => [
    " · ",
    element("bdi", {}, file),
    `, line ${line}`,
  ]);
  const view = element(
    "div",
    { id: `mention-${index}`, role: "option", "aria-selected": String(chosen) },
    sentenceView("sentence", tokens, spans, focus),
  );
  view.dataset.mention = String(index);
  if (source) {
    const partner = source.spans.find(({ start }) => start === mention.sourceStart);
    view.append(
      sentenceView("source", source.tokens, source.spans, partner && { ...partner, look: "focus" }),
    );
  }
  view.append(element("p", { class: "facts" }, verdict, ...places));
  return view;
}

function summaryOf({ count, untagged, mentions }: PageGroup): string {
  const missed = untagged > 0 ? `, ${untagged === count ? "" : `${untagged} `}untagged` : "";
  const shown = mentions.length < count ? `; ${mentions.length} shown` : "";
  return `${counted(count, "mention")}${missed}${shown}`;
}

/** Makes the parts that stay: the lists of names and of types. */
export function build({ data }: Bench): void {
  data.groups.forEach(({ name }, i) => {
    const label = [element("bdi", { translate: "no" }, name), element("small", {})];
    byId("names").append(element("li", {}, element("button", { "data-group": `${i}` }, ...label)));
    byId("jump").append(element("option", {}));
  });
  data.types.forEach((type, i) => {
    const button = element("button", { "data-type": type }, element("bdi", {}, type));
    if (i < 9) {
      button.append(" ", element("kbd", {}, `${i + 1}`));
      button.setAttribute("aria-keyshortcuts", `${i + 1}`);
    }
    byId("types").append(button);
  });
}

function renderNames(bench: Bench): void {
  const { groups } = bench.data;
  const buttons = byId("names").querySelectorAll("button");
  const jump = byId("jump") as HTMLSelectElement;
  const options = Array.from(jump.options);
  let doneCount = 0;
  groups.forEach((group, i) => {
    const done = bench.isDone(group);
    doneCount += Number(done);
    const outcomes = done
      ? new Set(group.mentions.map((mention) => bench.stateOf(mention).entity?.type ?? "no"))
      : [];
    const note = done ? `✓ ${[...outcomes].join(", ")}` : `${group.count}`;
    const small = buttons[i].lastElementChild as HTMLElement;
    if (small.textContent !== note) {
      small.textContent = note;
      options[i].text = `${i + 1}. \u2068${group.name}\u2069 (${note})`;
    }
    buttons[i].classList.toggle("done", done);
    buttons[i].setAttribute("aria-current", String(i === bench.work.group));
    // One stop for the Tab key, however many names there are.
    buttons[i].tabIndex = i === bench.work.group ? 0 : -1;
  });
  jump.selectedIndex = bench.work.group;
  buttons[bench.work.group].scrollIntoView({ block: "nearest" });
  Object.assign(byId("progress"), { max: groups.length, value: doneCount });
  byId("done").textContent = `${doneCount} of ${counted(groups.length, "name")}`;
}

export function render(bench: Bench): void {
  const { data, work, scope } = bench;
  const disable = (id: string, disabled: boolean): void =>
    byId(id).setAttribute("aria-disabled", String(disabled));
  disable("undo", work.steps.length === 0);
  if (data.groups.length === 0) {
    byId("name").textContent = "There are no names to correct";
    for (const idle of Array.from(document.querySelectorAll<HTMLElement>(NEEDS_NAMES)))
      idle.hidden = true;
    return;
  }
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
  list.replaceChildren(...group.mentions.map((mention, i) => mentionView(bench, mention, i)));
  list.setAttribute("aria-activedescendant", `mention-${bench.mentionIndex}`);
  const chosen = list.children[bench.mentionIndex];
  chosen.scrollIntoView({ block: "nearest" });
  chosen.querySelector(".focus")?.scrollIntoView({ block: "nearest" });
}
