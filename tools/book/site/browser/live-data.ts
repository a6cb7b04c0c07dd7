// What a live page keeps outside its text: its chunks, inside it or beside it, and its reader's work.
import { chunkPath, type Entry, RECEIVER, unpackChunk } from "../../live/format.js";
import { runScript, withStorage } from "./dom.js";

export const pageEntry = (): Entry =>
  JSON.parse(document.getElementById("live-data")?.dataset.entry ?? "") as Entry;

/** Whether the page is one file, and not part of a site. */
export const standsAlone = (): boolean => pageEntry().shell === undefined;

const received = new WeakMap<Element, string>();
const receive = (_: string, text: string): void => {
  if (document.currentScript) received.set(document.currentScript, text);
};

/** A chunk as it is stored: gzipped, in base64. */
export async function chunkText(name: string): Promise<string> {
  const inside = document.querySelector(`#live-data > [data-chunk="${CSS.escape(name)}"]`);
  if (inside) return inside.textContent;
  if (standsAlone()) throw new Error(`This file lacks its chunk ${name}.`);
  Object.assign(window, { [RECEIVER]: receive });
  const text = received.get(await runScript(chunkPath(name)));
  if (text === undefined) throw new Error(`${chunkPath(name)} is damaged.`);
  return text;
}

export async function chunkBlob(name: string, type = ""): Promise<Blob> {
  return new Blob([await unpackChunk(await chunkText(name))], { type });
}

/** The address of a chunk that is a script. */
export async function scriptUrl(name: string): Promise<string> {
  return URL.createObjectURL(await chunkBlob(name, "text/javascript;charset=utf-8"));
}

/** Pages may share one storage, so each address has its own key for its reader's work. */
export const storageKey = (): string => `namesphere-live-1:${location.pathname}`;

export const storedText = (): string | undefined =>
  withStorage((storage) => storage.getItem(storageKey())) ?? undefined;

/** Keeps the text, or forgets what was kept. False if the browser would not. */
export function storeText(text: string | undefined): boolean {
  const isStored = withStorage((storage) => {
    if (text === undefined) storage.removeItem(storageKey());
    else storage.setItem(storageKey(), text);
    return true;
  });
  return isStored ?? false;
}
