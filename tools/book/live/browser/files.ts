// The reader's own files: dropped on the page or picked, read by the worker, and named in a setting.
import { markup } from "../../../io/formats/html.js";
import { button, elementOf, find, messageOf, showDialog } from "../../site/browser/dom.js";
import type { DropKind } from "../format.js";
import type { Drop, DroppedFile } from "../protocol.js";
import { CodeView } from "./cell-view.js";
import type { AcceptedDrop, Runner } from "./runner.js";
import { textSettings, withSetting } from "./settings.js";

const KINDS: Record<Exclude<DropKind, "tagger">, string> = {
  vectors: "word vectors",
  names: "a name list",
  corpus: "a tagged corpus",
  pairs: "translated pairs",
  spheres: "spheres",
  text: "plain text",
};

const fileRequest = (file: File): Drop => ({
  name: file.name,
  files: [{ path: file.name, content: file }],
});

async function filesIn(folder: FileSystemDirectoryEntry, prefix = ""): Promise<DroppedFile[]> {
  const reader = folder.createReader();
  const files: DroppedFile[] = [];
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return files;
    for (const entry of batch) {
      const path = prefix + entry.name;
      if (entry.isDirectory)
        files.push(...(await filesIn(entry as FileSystemDirectoryEntry, `${path}/`)));
      else {
        const file = entry as FileSystemFileEntry;
        files.push({ path, content: await new Promise<File>(file.file.bind(file)) });
      }
    }
  }
}

/** The items must be taken at once, since they are gone when the event has been handled. */
function droppedRequests({ items }: DataTransfer): Promise<Drop[]> {
  const requests = Array.from(items).flatMap((item): Promise<Drop>[] => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return file ? [Promise.resolve(fileRequest(file))] : [];
    const read = filesIn(entry as FileSystemDirectoryEntry);
    return [read.then((files) => ({ name: entry.name, files, as: "tagger" }))];
  });
  return Promise.all(requests);
}

function pickedFolder(picked: File[]): Drop[] {
  if (picked.length === 0) return [];
  const [name] = picked[0].webkitRelativePath.split("/");
  const files = picked.map((content) => ({
    path: content.webkitRelativePath.slice(name.length + 1),
    content,
  }));
  return [{ name, files, as: "tagger" }];
}

export class Files {
  private readonly form = elementOf(markup`<div>
<p>Drop vectors, a name list, a corpus or a tagger’s folder anywhere on the page, or choose them here. They are read in this browser, and sent nowhere. A reload forgets them.</p>
<p class="row" id="live-pickers"><label>Read a file as <select><option value="">whatever it seems to be</option>${Object.entries(KINDS).map(([kind, label]) => markup`<option value="${kind}">${label}</option>`)}</select></label></p>
<input type="file" id="live-file" multiple hidden><input type="file" id="live-folder" webkitdirectory hidden>
<div class="drops" aria-live="polite"></div></div>`);
  private readonly reports = new Map<string, HTMLElement>();
  private dialog?: HTMLDialogElement;

  constructor(
    private readonly runner: Runner,
    private readonly cells: () => CodeView[],
  ) {
    find(this.form, "#live-pickers").prepend(
      this.picker("Choose files", "#live-file", (picked) => picked.map(fileRequest)),
      this.picker("Choose a tagger’s folder", "#live-folder", pickedFolder),
    );
    for (const drop of runner.drops.values()) this.report(drop.name, this.acceptance(drop));
    // Before an editor gets the event, which would paste the file.
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, (event) => this.onDrag(event), { capture: true });
  }

  show(): void {
    if (!this.dialog?.isConnected) this.dialog = showDialog("Your files", this.form);
  }

  private picker(
    label: string,
    selector: string,
    requestsOf: (picked: File[]) => Drop[],
  ): HTMLElement {
    const input = find(this.form, selector) as HTMLInputElement;
    input.addEventListener("change", () => {
      void this.read(requestsOf(Array.from(input.files ?? [])));
      // So that a file that was mended can be chosen again.
      input.value = "";
    });
    return button(label, () => input.click());
  }

  private onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    this.show();
    droppedRequests(event.dataTransfer).then(
      (requests) => this.read(requests),
      (error: unknown) =>
        this.refuse("", `The folder could not be read (${messageOf(error)}). Choose it instead.`),
    );
  }

  private async read(requests: Drop[]): Promise<void> {
    const chosen = (find(this.form, "select") as HTMLSelectElement).value as DropKind | "";
    for (const { name, files, as = chosen || undefined } of requests) {
      this.report(name, elementOf(markup`<p>Reading ${name}…</p>`));
      const refusal = await this.runner.drop({ name, files, as });
      const drop = this.runner.drops.get(name);
      if (refusal !== undefined) this.refuse(name, refusal);
      else if (drop) this.report(name, this.acceptance(drop));
    }
  }

  private refuse(name: string, message: string): void {
    this.report(name, elementOf(markup`<p class="refused">${message}</p>`));
  }

  private report(name: string, element: HTMLElement): void {
    this.reports.get(name)?.remove();
    this.reports.set(name, element);
    find(this.form, ".drops").prepend(element);
  }

  private acceptance({ name, as, summary, code }: AcceptedDrop): HTMLElement {
    const element =
      elementOf(markup`<div class="accepted"><p><strong>${name}</strong>: ${summary}.</p>
<p>Write <code>${JSON.stringify(name)}</code> in the settings, or <code>${code}</code> in a cell.</p></div>`);
    const cell = this.cells().find(({ source }) => textSettings(source).length > 0);
    if (!cell) return element;
    const keys = textSettings(cell.source);
    const likeliest = keys.find((key) => key.toLowerCase().includes(as));
    const options = keys.map(
      (key) => markup`<option ${key === likeliest ? "selected" : ""}>${key}</option>`,
    );
    const row = elementOf(
      markup`<p class="row"><label>Use it as the setting <select>${options}</select></label></p>`,
    );
    const apply = (): Promise<void> => {
      const key = (find(row, "select") as HTMLSelectElement).value;
      cell.setSource(withSetting(cell.source, key, name));
      this.dialog?.close();
      cell.focus();
      return this.runner.runAll();
    };
    row.append(button("Set it and run all", apply, "primary"));
    element.append(row);
    return element;
  }
}
