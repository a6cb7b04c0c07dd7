// The controls around a page's text: its switches, search, contents and scrolling boxes.
import { button, create, runScript, withStorage } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** The reader's two choices. A `name` is a key in the root's `dataset`, and starts its button's id. */
const SWITCHES = [
  { name: "theme", on: "dark", off: "light", isOnAtFirst: () => systemIsDark.matches },
  { name: "code", on: "hidden", off: "shown", isOnAtFirst: () => false },
];
const { dataset } = document.documentElement;

function set({ name, on }: (typeof SWITCHES)[0], value: string): void {
  dataset[name] = value;
  document.getElementById(`${name}-switch`)?.setAttribute("aria-pressed", String(value === on));
}

export function applyChoices(): void {
  for (const choice of SWITCHES) {
    const kept = withStorage((storage) => storage.getItem(`namesphere-${choice.name}`));
    set(choice, kept ?? (choice.isOnAtFirst() ? choice.on : choice.off));
  }
}

export function connectSwitches(): void {
  applyChoices();
  systemIsDark.addEventListener("change", applyChoices);
  for (const choice of SWITCHES) {
    const { name, on, off } = choice;
    document.getElementById(`${name}-switch`)?.addEventListener("click", () => {
      const value = dataset[name] === on ? off : on;
      set(choice, value);
      withStorage((storage) => storage.setItem(`namesphere-${name}`, value));
    });
  }
}

/** The search opens at once, and loads its index while the reader types. */
function newDialog(): HTMLDialogElement {
  const input = create("input", {
    placeholder: "Search the text and the code",
    ariaLabel: "Search",
    autocapitalize: "off",
    enterKeyHint: "go",
    spellcheck: false,
  });
  const close = button("Close", () => dialog.close());
  const dialog = create(
    "dialog",
    { className: "search", ariaLabel: "Search" },
    create("div", {}, input, close),
  );
  // The dialog's children cover it, so a click on itself is one on its backdrop.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  document.body.append(dialog);
  runScript("assets/search-index.js")
    .then(() => runScript("assets/search.js"))
    .catch((error: unknown) => dialog.append(create("p", { role: "alert" }, String(error))));
  return dialog;
}

export function connectSearch(): void {
  const opener = document.getElementById("search-button");
  if (!opener) return;
  let dialog: HTMLDialogElement | undefined;
  function open(): void {
    dialog ??= newDialog();
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
  }
  opener.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest(
      "input, textarea, select, [contenteditable]",
    );
    const hasModifier = event.ctrlKey || event.metaKey;
    if (isTyping || event.key !== (hasModifier ? "k" : "/")) return;
    event.preventDefault();
    open();
  });
}

function sectionOf(link: HTMLAnchorElement): HTMLElement | null {
  return document.getElementById(decodeURIComponent(link.hash.slice(1)));
}

/** The navigation marks the section that is being read. */
export function followReader(): void {
  const contents = document.getElementById("contents");
  if (!contents) return;
  const chapter = contents.querySelector<HTMLElement>('[aria-current="page"]');
  if (chapter) contents.scrollTop = chapter.offsetTop - contents.clientHeight / 4;
  contents.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a") && contents.matches(":popover-open"))
      contents.hidePopover();
  });
  const links = Array.from(contents.querySelectorAll<HTMLAnchorElement>("ul a"));
  function markSection(): void {
    const current = links.findLast(
      (link) => (sectionOf(link)?.getBoundingClientRect().top ?? Infinity) < innerHeight / 3,
    );
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }
  addEventListener("scroll", markSection, { passive: true });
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
  const sizes = new ResizeObserver((entries) => {
    // Marking changes the size, which an observer may not do in its own frame.
    requestAnimationFrame(() => {
      for (const { target } of entries) {
        if (target.isConnected) mark(target as HTMLElement);
        else sizes.unobserve(target);
      }
    });
  });
  function watchIn(node: Node): void {
    if (!(node instanceof HTMLElement)) return;
    if (node.matches(SCROLLERS)) sizes.observe(node);
    node.querySelectorAll(SCROLLERS).forEach((element) => sizes.observe(element));
  }
  watchIn(root);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach(watchIn);
  }).observe(root, { childList: true, subtree: true });
  root.addEventListener(
    "scroll",
    ({ target }) => {
      if (target instanceof HTMLElement && target.matches(SCROLLERS)) mark(target);
    },
    { capture: true, passive: true },
  );
}
