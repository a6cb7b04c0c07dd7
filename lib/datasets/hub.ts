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
  ["bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e"],
  ["bert-base-multilingual-cased", "3f076fdb1ab68d5b2880cb87a0886f315b8146f8"],
]);

/** A model's name in full: a folder's absolute path, or `owner/name@revision`. */
export function fullModelName(source: string): string {
  if (existsSync(join(source, "config.json"))) return resolve(source);
  const short = source.replace(/^google-bert\//, "");
  if (PINNED.has(short)) return `google-bert/${short}@${PINNED.get(short) ?? ""}`;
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

/** The folder that has a model's files. Those that the cache lacks are downloaded, if that is allowed. */
export async function modelFolder(
  source: string,
  files: readonly string[],
  { download: allowed = true, onProgress }: HubOptions = {},
): Promise<string> {
  const full = fullModelName(source);
  if (existsSync(join(full, "config.json"))) return full;
  const [name, revision] = full.split("@");
  const folder = cachePath("models", name.replace("/", "--"), revision);
  for (const file of files.filter((own) => !existsSync(join(folder, own)))) {
    if (!allowed) throw new MissingDataError(`${name} has not been downloaded`);
    if (process.env.NAMESPHERE_OFFLINE === "1" || process.env.HF_HUB_OFFLINE === "1")
      throw new MissingDataError(
        `${name} is not in the cache, and NAMESPHERE_OFFLINE or HF_HUB_OFFLINE forbids downloads`,
      );
    const host = process.env.HF_ENDPOINT || "https://huggingface.co";
    await download(`${host}/${name}/resolve/${revision}/${file}`, join(folder, file), (size) =>
      onProgress?.(`downloading ${name}: ${file}, ${Math.floor(size / 2 ** 20)} MB`),
    );
  }
  return folder;
}
