// Pretrained models from Hugging Face, by name.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, quote } from "../io/errors.js";
import { cachePath } from "../io/paths.js";
import { writeAtomic } from "../io/write.js";
import { MissingDataError } from "./locate.js";

export interface HubOptions {
  /** Default: true. */
  download?: boolean;
  onProgress?: (text: string) => void;
}

/** The commits that our figures come from. */
const PINNED = new Map([
  ["google-bert/bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e"],
  ["google-bert/bert-base-multilingual-cased", "3f076fdb1ab68d5b2880cb87a0886f315b8146f8"],
  ["FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"],
  ["FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"],
  ["dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"],
  ["dslim/bert-large-NER", "6fe43d9ec0bba0f67e367ecd74399216fc409c7f"],
  ["dslim/distilbert-NER", "dfa2838a127384aabb82ed7719e16dab84c42a2a"],
]);

/** A model's name in full: a folder's absolute path, or `owner/name@revision`. */
export function fullModelName(source: string): string {
  if (existsSync(join(source, "config.json"))) return resolve(source);
  for (const [name, commit] of PINNED)
    if (name === source || name.endsWith(`/${source}`)) return `${name}@${commit}`;
  if (!/^(\w[\w.-]*\/)?\w[\w.-]*(@\w[\w.-]*)?$/.test(source))
    throw new InputError(
      `${quote(source)} is neither a folder with config.json, nor a model's name such as bert-base-cased`,
    );
  return source.includes("@") ? source : `${source}@main`;
}

async function download(url: string, path: string, onBytes: (n: number) => void): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("no answer for two minutes")), 120_000);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    async function* pieces(): AsyncGenerator<Uint8Array> {
      let size = 0;
      for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
        timer.refresh();
        onBytes((size += piece.length));
        yield piece;
      }
    }
    await writeAtomic(path, pieces());
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new MissingDataError(`${url} could not be downloaded (${(error as Error).message})`);
  } finally {
    clearTimeout(timer);
  }
}

export interface ModelFiles {
  /** The folder's absolute path, or `owner/name@commit`. */
  name: string;
  /** A file's path, or undefined if the model has no such file. */
  find: (file: string) => Promise<string | undefined>;
  /** The path of a file that the model must have. */
  get: (file: string) => Promise<string>;
}

/** A model's files. Those that the cache lacks are downloaded, if that is allowed. */
export function openModelFiles(
  source: string,
  { download: allowed = true, onProgress }: HubOptions = {},
): Promise<ModelFiles> {
  const full = fullModelName(source);
  const isFolder = existsSync(join(full, "config.json"));
  const [name, revision] = full.split("@");
  const folder = isFolder ? full : cachePath("models", name.replace("/", "--"), revision);
  async function get(file: string): Promise<string> {
    const path = join(folder, file);
    if (isFolder || existsSync(path)) return path;
    if (!allowed) throw new MissingDataError(`${name} has not been downloaded`);
    if (process.env.NAMESPHERE_OFFLINE === "1" || process.env.HF_HUB_OFFLINE === "1")
      throw new MissingDataError(
        `${name} is not in the cache, and NAMESPHERE_OFFLINE or HF_HUB_OFFLINE forbids downloads`,
      );
    const host = process.env.HF_ENDPOINT || "https://huggingface.co";
    await download(`${host}/${name}/resolve/${revision}/${file}`, path, (size) =>
      onProgress?.(`downloading ${name}: ${file}, ${Math.floor(size / 2 ** 20)} MB`),
    );
    return path;
  }
  async function find(file: string): Promise<string | undefined> {
    // The weights come last, so with them the folder is whole.
    if (isFolder || existsSync(join(folder, "model.safetensors")))
      return existsSync(join(folder, file)) ? join(folder, file) : undefined;
    return get(file).catch((error: unknown) => {
      if (!(error as Error).message.includes("status 404")) throw error;
      return undefined;
    });
  }
  return Promise.resolve({ name: full, find, get });
}
