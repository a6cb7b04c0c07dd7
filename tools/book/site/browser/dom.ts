// What a page's scripts need of the browser.
import { type Html, markup } from "../../../io/formats/html.js";

/** A new element with these properties and children. Strings stay text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element that is known to be under `root`. */
export function find(root: ParentNode, selector: string): HTMLElement {
  const found = root.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const button = (label: string, action: () => unknown, className = ""): HTMLButtonElement =>
  create("button", { type: "button", className, onclick: () => void action() }, label);

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Runs a script, and gives its element. Unlike `fetch` and `import`, this works from `file://`. */
export function runScript(src: string): Promise<HTMLScriptElement> {
  const script = document.head.appendChild(create("script", { src }));
  return new Promise<HTMLScriptElement>((resolve, reject) => {
    script.onload = () => resolve(script);
    script.onerror = () =>
      reject(new Error(`${src} could not be loaded. If the site was rebuilt, reload the page.`));
  }).finally(() => script.remove());
}

export function saveFile(name: string, content: Blob): void {
  create("a", { href: URL.createObjectURL(content), download: name }).click();
}

/** A picture, drawn as a PNG at some multiple of its size. */
export async function bitmapUrl(src: string, scale: number): Promise<string> {
  const image = create("img", { src });
  await image.decode();
  const canvas = create("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

/** A browser may refuse storage, or be full. The result is then undefined. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The element that some markup describes. */
export function elementOf(html: Html): HTMLElement {
  const template = document.createElement("template");
  template.innerHTML = html.markup;
  return document.adoptNode(template.content.firstElementChild as HTMLElement);
}

/** Shows a modal dialog, which is removed when it closes. */
export function showDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const dialog = elementOf(
    markup`<dialog class="live-dialog" aria-labelledby="live-title"><div class="heading"><h2 id="live-title">${title}</h2></div></dialog>`,
  ) as HTMLDialogElement;
  find(dialog, ".heading").append(button("Close", () => dialog.close()));
  dialog.append(...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector(".live-dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Changes the page, and scrolls so that what the reader is looking at stays where it is. */
export function keepingPlace<T>(change: () => T): T {
  const focused = document.activeElement?.closest(".outputs");
  const cells = Array.from(document.querySelectorAll(".cell"));
  const landmark = focused ?? cells.find((cell) => cell.getBoundingClientRect().top >= 0);
  const top = (): number => landmark?.getBoundingClientRect().top ?? 0;
  const before = top();
  const result = change();
  scrollBy({ top: top() - before, behavior: "instant" });
  return result;
}
