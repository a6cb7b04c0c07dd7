// The reader's own files: dropped on the page or picked, read by the worker, and named in a setting.
import { markup } from "../../../io/formats/html.js";
import { button, elementOf, find, messageOf, showDialog } from "../../site/browser/dom.js";
import type { Acceptance, DropKind } from "../format.js";
import type { Drop } from "../protocol.js";
import { drops, giveDrop, runAll } from "./runner.js";
import { textSettings, withSetting } from "./settings.js";
import { codeViews } from "./sheet.js";

const KINDS: Record<Exclude<DropKind, "tagger">, string> = {
  vectors: "word vectors",
  names: "a name list",
  corpus: "a tagged corpus",
  pairs: "translated pairs",
  spheres: "spheres",
  text: "plain text",
};

const form = elementOf(markup`<div>
<p>Drop vectors, a name list, a corpus or a tagger’s folder anywhere on the page, or choose them here. They are read in this browser, and sent nowhere. A reload forgets them.</p>
<p class="row" id="live-pickers"><label>Read a file as <select><option value="">whatever it seems to be</option>${Object.entries(KINDS).map(([kind, label]) => markup`<option value="${kind}">${label}</option>`)}</select></label></p>
<input type="file" id="live-file" multiple hidden><input type="file" id="live-folder" webkitdirectory hidden>
<div class="drops" aria-live="polite"></div></div>`);
const reports = new Map<string, HTMLElement>();

const chosenIn = (part: Element): string => (find(part, "select") as HTMLSelectElement).value;
const fileDrop = (file: File): Drop => ({ name: file.name, files: [file] });
const folderDrop = (name: string, files: File[]): Drop => ({ name, files, as: "tagger" });

export function showFiles(): void {
  if (!form.isConnected) showDialog("Your files", form);
}

function report(name: string, element: HTMLElement): void {
  reports.get(name)?.remove();
  reports.set(name, element);
  find(form, ".drops").prepend(element);
}

const refusal = (text: string): HTMLElement => elementOf(markup`<p class="refused">${text}</p>`);

function acceptance(name: string, { as, summary, code }: Acceptance): HTMLElement {
  const element =
    elementOf(markup`<div class="accepted"><p><strong>${name}</strong>: ${summary}.</p>
<p>Write <code>${JSON.stringify(name)}</code> in the settings, or <code>${code}</code> in a cell.</p></div>`);
  const cell = codeViews().find(({ source }) => textSettings(source).length > 0);
  if (!cell) return element;
  const keys = textSettings(cell.source);
  const likeliest = keys.find((key) => key.toLowerCase().includes(as));
  const row = elementOf(
    markup`<p class="row"><label>Use it as the setting <select></select></label></p>`,
  );
  find(row, "select").append(...keys.map((key) => new Option(key, key, false, key === likeliest)));
  const apply = (): Promise<void> => {
    cell.setSource(withSetting(cell.source, chosenIn(row), name));
    form.closest("dialog")?.close();
    cell.focus();
    return runAll();
  };
  element.appendChild(row).append(button("Set it and run all", apply, "primary"));
  return element;
}

async function read(given: readonly Drop[]): Promise<void> {
  const chosen = (chosenIn(form) || undefined) as DropKind | undefined;
  for (const { name, files, as = chosen } of given) {
    report(name, elementOf(markup`<p>Reading ${name}…</p>`));
    const answer = await giveDrop({ name, files, as });
    report(name, typeof answer === "string" ? refusal(answer) : acceptance(name, answer));
  }
}

function picker(label: string, selector: string, dropsOf: (picked: File[]) => Drop[]): HTMLElement {
  const input = find(form, selector) as HTMLInputElement;
  input.addEventListener("change", () => {
    if (input.files?.length) void read(dropsOf(Array.from(input.files)));
    // So that a file that was mended can be chosen again.
    input.value = "";
  });
  return button(label, () => input.click());
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** An item must be taken before any `await`, since it is gone when the event has been handled. */
async function dropsIn(item: DataTransferItem): Promise<Drop[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (entry?.isDirectory) return [folderDrop(entry.name, await filesIn(entry))];
  return file ? [fileDrop(file)] : [];
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "drop") return;
  showFiles();
  Promise.all(Array.from(event.dataTransfer.items, dropsIn)).then(
    (given) => read(given.flat()),
    (error: unknown) =>
      report("", refusal(`The folder could not be read (${messageOf(error)}). Choose it instead.`)),
  );
}

export function acceptFiles(): void {
  find(form, "#live-pickers").prepend(
    picker("Choose files", "#live-file", (picked) => picked.map(fileDrop)),
    picker("Choose a tagger’s folder", "#live-folder", (picked) => [
      folderDrop(picked[0].webkitRelativePath.split("/")[0], picked),
    ]),
  );
  for (const [name, drop] of drops) report(name, acceptance(name, drop));
  // Before an editor gets the event, which would paste the file.
  for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, true);
}
