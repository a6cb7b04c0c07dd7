// The review page's entry point: it joins keys, taps and files to the workbench.
import { counted } from "../../../../lib/errors.js";
import {
  correctionsText,
  FORMAT,
  parseCorrections,
  VERSION,
} from "../../../../lib/tagging/corrections/format.js";
import type { PageData } from "../page-data.js";
import { Bench, type Work } from "./bench.js";
import { byId, render } from "./view.js";

const data = JSON.parse(byId("data").textContent) as PageData;
/** Browsers give all local files one storage, so each page has its own key. */
const storageKey = `${FORMAT}-${VERSION}-${data.id}`;
let bench = restore();

/** The browser's storage may be empty, or switched off. */
function restore(): Bench {
  try {
    return new Bench(data, JSON.parse(localStorage.getItem(storageKey) ?? "") as Work);
  } catch {
    return new Bench(data, { steps: [], group: 0 });
  }
}

/** A move of the user's. It may give a message for the status line. */
type Action = () => unknown;

function perform(action: Action): void {
  const message = action();
  if (typeof message === "string") byId("status").textContent = message;
  try {
    localStorage.setItem(storageKey, JSON.stringify(bench.work));
  } catch {
    byId("status").textContent =
      `${typeof message === "string" ? message : ""} This browser cannot store your work: save it before you leave.`;
  }
  render(bench);
}

const quoted = (tokens: string[]): string => `“\u2068${tokens.join(" ")}\u2069”`;

function decide(type?: string): string {
  const { tokens, spans, mention } = bench.decide(type);
  const name = quoted(tokens.slice(spans.at(0)?.start, spans.at(0)?.end));
  const next = data.groups.every((group) => bench.isDone(group))
    ? "Every name is decided: save your work."
    : `Now ${quoted([bench.group.name])}.`;
  return `${name} is ${type ?? "not a name"} ${mention ? "here" : "everywhere"}. ${next}`;
}

function moveEnd(side: "start" | "end", by: number): string {
  bench.moveEnd(side, by);
  const { start, end } = bench.proposal;
  const { tokens } = data.sentences[bench.mention.sentence];
  return `Accept, or choose a type, to make it ${quoted(tokens.slice(start, end))}.`;
}

function save(): string {
  const file = new Blob([correctionsText(bench.corrections)], { type: "application/json" });
  const link = { href: URL.createObjectURL(file), download: "corrections.json" };
  Object.assign(document.createElement("a"), link).click();
  return "Downloading corrections.json. Give it to namesphere with --corrections.";
}

function load(name: string, text: string): string {
  try {
    const corrections = parseCorrections(name, text);
    bench.add(corrections);
    return `Loaded ${counted(corrections.length, "correction")} from ${name}.`;
  } catch (error) {
    return `Nothing was loaded. ${(error as Error).message}.`;
  }
}

/** By the id of their button. */
const actions: Record<string, Action> = {
  undo: () => (bench.undo() ? "Undone." : "There is nothing to undo."),
  save,
  load: () => byId("file").click(),
  previous: () => bench.open(bench.work.group - 1),
  next: () => bench.open(bench.work.group + 1),
  all: () => void (bench.scope = "all"),
  one: () => void (bench.scope = "one"),
  "start-out": () => moveEnd("start", -1),
  "start-in": () => moveEnd("start", 1),
  "end-in": () => moveEnd("end", -1),
  "end-out": () => moveEnd("end", 1),
  accept: () => decide(bench.proposal.type),
  reject: () => decide(),
};

function toggleScope(): string {
  bench.scope = bench.scope === "all" ? "one" : "all";
  return `A decision now applies to ${bench.scope === "all" ? "all mentions" : "this mention only"}.`;
}

function actionOfKey({ key, code, shiftKey, target }: KeyboardEvent): Action | undefined {
  // On a keyboard without Latin letters, a key counts as what a US keyboard has in its place.
  const isLatin = /^[a-z\d]$/i.test(key);
  const name = isLatin
    ? key.toLowerCase()
    : (/^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? key);
  if (name === "u") return actions.undo;
  if (name === "s") return actions.save;
  if (data.groups.length === 0) return undefined;
  const type = /^[1-9]$/.test(name) ? data.types.at(Number(name) - 1) : undefined;
  if (type) return () => decide(type);
  const side = shiftKey ? "start" : "end";
  const rightwards = byId("ends").dir === "rtl" ? -1 : 1;
  const keys: Partial<Record<string, Action>> = {
    a: actions.accept,
    Enter: target instanceof HTMLButtonElement ? undefined : actions.accept,
    x: actions.reject,
    o: toggleScope,
    p: actions.previous,
    n: actions.next,
    ArrowUp: () => bench.choose(bench.mentionIndex - 1),
    ArrowDown: () => bench.choose(bench.mentionIndex + 1),
    ArrowLeft: () => moveEnd(side, -rightwards),
    ArrowRight: () => moveEnd(side, rightwards),
    Escape: () => {
      bench.choose(bench.mentionIndex);
      return "";
    },
  };
  return keys[name];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("jump")) return;
  const action = actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down may move on, but must not decide name after name.
  if (!event.repeat || /^(Arrow|n$|p$)/.test(event.key)) perform(action);
});

document.addEventListener("click", ({ target }) => {
  const control = (target as Element).closest<HTMLElement>("button, [data-mention]");
  if (!control) return;
  const { type, group, mention } = control.dataset;
  if (type) perform(() => decide(type));
  else if (group) perform(() => bench.open(Number(group)));
  else if (!mention) perform(actions[control.id]);
  else if (Number(mention) !== bench.mentionIndex) perform(() => bench.choose(Number(mention)));
});

byId("jump").addEventListener("change", ({ target }) =>
  perform(() => bench.open((target as HTMLSelectElement).selectedIndex)),
);

byId("file").addEventListener("change", ({ target }) => {
  const input = target as HTMLInputElement;
  const file = input.files?.[0];
  void file?.text().then((text) => {
    input.value = "";
    perform(() => load(file.name, text));
  });
});

// The same page in another tab would otherwise overwrite this one's work.
addEventListener("storage", ({ key }) => {
  if (key !== storageKey) return;
  bench = restore();
  render(bench);
});

render(bench);
byId("mentions").focus();
