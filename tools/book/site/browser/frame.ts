// The controls around a page's text: its switches, search, contents and scrolling boxes.
import { markup } from "../../../io/formats/html.js";
import { elementOf, find, runScript, withStorage } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** The reader's two choices, off and on. A key is one of the root's `dataset`, and starts its button's id. */
const SWITCHES = Object.entries({ theme: ["light", "dark"], code: ["shown", "hidden"] });
const { dataset } = document.documentElement;
/** What was chosen on this page, which holds even if the browser stores nothing. */
const chosen: Partial<Record<string, string>> = {};

export function applyChoices(): void {
  for (const [name, [off, on]] of SWITCHES) {
    const kept = chosen[name] ?? withStorage((storage) => storage.getItem(`namesphere-${name}`));
    dataset[name] = kept ?? (name === "theme" && systemIsDark.matches ? on : off);
    const button = document.getElementById(`${name}-switch`);
    button?.setAttribute("aria-pressed", String(dataset[name] === on));
  }
}

export function connectSwitches(): void {
  applyChoices();
  systemIsDark.addEventListener("change", applyChoices);
  for (const [name, [off, on]] of SWITCHES)
    document.getElementById(`${name}-switch`)?.addEventListener("click", () => {
      const value = (chosen[name] = dataset[name] === on ? off : on);
      withStorage((storage) => storage.setItem(`namesphere-${name}`, value));
      applyChoices();
    });
}

const SEARCH = markup`<dialog class="search" aria-label="Search"><div>
<input placeholder="Search the text and the code" aria-label="Search" autocapitalize="off" enterkeyhint="go" spellcheck="false">
<button>Close</button></div><p role="status"></p><ol></ol></dialog>`;

/** The search opens at once, and loads its index while the reader types. */
export function connectSearch(): void {
  const opener = document.getElementById("search-button");
  if (!opener) return;
  const dialog = elementOf(SEARCH) as HTMLDialogElement;
  // The dialog's children cover it, so a click on itself is one on its backdrop.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  });
  function open(): void {
    if (!dialog.isConnected) {
      document.body.append(dialog);
      runScript("assets/search-index.js")
        .then(() => runScript("assets/search.js"))
        .catch((error: unknown) => (find(dialog, "p").textContent = String(error)));
    }
    dialog.showModal();
    dialog.querySelector("input")?.select();
  }
  opener.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const field = (event.target as Element).closest("input, textarea, select, [contenteditable]");
    if (field || event.key !== (event.ctrlKey || event.metaKey ? "k" : "/")) return;
    event.preventDefault();
    open();
  });
}

/** Whether the section that a link leads to starts above the window's upper third. */
function isReached({ hash }: HTMLAnchorElement): boolean {
  const heading = document.getElementById(decodeURIComponent(hash.slice(1)));
  return heading !== null && heading.getBoundingClientRect().top < innerHeight / 3;
}

/** The navigation marks the section that is being read. */
export function followReader(): void {
  const contents = document.getElementById("contents");
  if (!contents) return;
  const chapter = contents.querySelector<HTMLElement>('[aria-current="page"]');
  if (chapter) contents.scrollTop = chapter.offsetTop - contents.clientHeight / 4;
  contents.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a")) contents.togglePopover(false);
  });
  const links = Array.from(contents.querySelectorAll<HTMLAnchorElement>("ul a"));
  addEventListener("scroll", () => {
    const current = links.findLast(isReached);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  });
}

const SCROLLERS = ".shown, pre, .katex-display, .plot .view, .still, .diagram";

function mark(element: HTMLElement): void {
  const hidden = element.scrollWidth - element.clientWidth;
  const scrolls = hidden > 2;
  if (scrolls) element.tabIndex = 0;
  else element.removeAttribute("tabindex");
  element.classList.toggle("scrolls", scrolls);
  element.classList.toggle("more", scrolls && Math.abs(element.scrollLeft) < hidden - 2);
}

/** Whatever is wider than the page scrolls sideways, says so, and can be reached by keyboard. */
export function watchScrollers(root: HTMLElement): void {
  let frame = 0;
  // Marking changes sizes, which an observer may not do in its own frame.
  function markSoon(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() =>
      root.querySelectorAll<HTMLElement>(SCROLLERS).forEach(mark),
    );
  }
  new ResizeObserver(markSoon).observe(root);
  new MutationObserver(markSoon).observe(root, { childList: true, subtree: true });
  root.addEventListener("scroll", markSoon, { capture: true });
}
