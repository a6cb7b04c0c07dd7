// A model's repository on Hugging Face, and its place in the cache that all the hub's clients share.
// Variables and paths are read as `huggingface_hub` reads them.
import { existsSync } from "node:fs";
import { mkdir, readFile, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { z } from "zod";
import { MissingDataError } from "../../../lib/errors.js";
import { download, type Remote, request, withRetries } from "../../io/datasets/download.js";
import { fileError } from "../../io/files/file-error.js";
import { cachePath } from "../../io/files/paths.js";
import { renameOver, writeAtomic } from "../../io/files/write.js";

export const COMMIT = /^[0-9a-f]{40}$/;

/** Hashes become the names of files, so they are checked. */
const entrySchema = z.object({
  size: z.int().nonnegative(),
  oid: z.string().regex(COMMIT),
  lfs: z.object({ size: z.int().nonnegative(), oid: z.string().regex(/^[0-9a-f]{64}$/) }).nullish(),
});

const ADVICE = {
  401: "no folder has this name either, so check it; a private or gated model needs HF_TOKEN",
  403: "a gated model needs its terms accepted, and HF_TOKEN",
  404: "no folder has this name either, so check it and its revision",
};

export const isTrue = (value = ""): boolean => /^(1|on|yes|true)$/i.test(value);

/** `~` and variables come unexpanded from a Dockerfile or a `.env` file. */
const expanded = (path: string): string =>
  path
    .replace(/^~(?=$|[/\\])/, homedir)
    .replace(
      /\$\{(\w+)\}|\$(\w+)/g,
      (whole, braced?: string, bare?: string) => process.env[braced ?? bare ?? ""] ?? whole,
    );

function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return expanded(HF_HOME || join(XDG_CACHE_HOME || "~/.cache", "huggingface"));
}

/** A model's folder in the cache. */
export function repositoryFolder(name: string): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, NAMESPHERE_CACHE } = process.env;
  const usual = NAMESPHERE_CACHE && !HF_HOME ? cachePath("hub") : join(hubHome(), "hub");
  const given = HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE;
  return join(given ? expanded(given) : usual, `models--${name.replace("/", "--")}`);
}

/** HF_TOKEN, or the one that `hf auth login` saved. */
async function accessToken(): Promise<string> {
  const { HF_TOKEN, HUGGING_FACE_HUB_TOKEN, HF_TOKEN_PATH } = process.env;
  if (isTrue(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN)) return "";
  const path = HF_TOKEN_PATH ? expanded(HF_TOKEN_PATH) : join(hubHome(), "token");
  const given = (HF_TOKEN || HUGGING_FACE_HUB_TOKEN)?.trim();
  const token = given || (await readFile(path, "utf8").catch(() => "")).trim();
  // The error for a bad header would print it.
  if (/[^!-~]/.test(token))
    throw new MissingDataError("the token for Hugging Face has a space or another odd character");
  return token;
}

const endpoint = (): string =>
  (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");

export class HubRepository {
  constructor(
    readonly name: string,
    readonly folder: string,
    private readonly onProgress?: (text: string) => void,
  ) {}

  /** Where a file of a commit is, once it is cached. */
  pathOf(commit: string, file: string): string {
    return join(this.folder, "snapshots", commit, file);
  }

  /** An empty file here records that a commit has no such file. */
  absencePath(commit: string, file: string): string {
    return join(this.folder, ".no_exist", commit, file);
  }

  /** A file here holds the commit that a branch or a tag had when it was last asked for. */
  revisionPath(revision: string): string {
    return join(this.folder, "refs", revision);
  }

  private async remote(url: string, name = this.name): Promise<Remote> {
    const token = new URL(url).origin === new URL(endpoint()).origin ? await accessToken() : "";
    return {
      name,
      url,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      stallSeconds: Math.max(0, Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT)) || undefined,
      advice: ADVICE,
      onProgress: this.onProgress,
    };
  }

  /** Makes a call of the hub's client, with our proxies and retries. */
  private async ask<T>(
    call: (
      client: typeof import("@huggingface/hub"),
      hub: { hubUrl: string; fetch: typeof fetch },
    ) => Promise<T>,
  ): Promise<T> {
    const client = await import("@huggingface/hub");
    const hubUrl = endpoint();
    const fetch = async (url: unknown): Promise<Response> =>
      request(await this.remote(String(url)));
    return withRetries(await this.remote(hubUrl), () =>
      call(client, { hubUrl, fetch }).catch((error: unknown) => {
        const isGarbled = error instanceof SyntaxError || error instanceof z.ZodError;
        throw isGarbled ? new Error("the answer is not a hub's") : error;
      }),
    );
  }

  fetchCommit(revision: string): Promise<string> {
    const { name } = this;
    return this.ask(async ({ modelInfo }, hub) => {
      const { sha } = await modelInfo({ ...hub, name, revision, additionalFields: ["sha"] });
      return z.string().regex(COMMIT).parse(sha);
    });
  }

  /**
   * Brings a file into the cache, or gives undefined if the commit has none. The client's own
   * download neither resumes nor checks what it gets.
   */
  async fetchFile(commit: string, file: string): Promise<string | undefined> {
    const { name } = this;
    const listed = await this.ask(async ({ listFiles }, hub) => {
      const entries = listFiles({ ...hub, repo: { type: "model", name }, revision: commit });
      for await (const entry of entries) if (entry.path === file) return entry;
      return undefined;
    });
    if (!listed) {
      // A cache that cannot be written to is still of use.
      await writeAtomic(this.absencePath(commit, file), "").catch(() => undefined);
      return undefined;
    }
    const { data: entry } = entrySchema.safeParse(listed);
    if (!entry)
      throw new MissingDataError(
        `${endpoint()} gives no hash for ${file} of ${name}; a gated model needs HF_TOKEN`,
      );
    const { size: bytes, oid: hex } = entry.lfs ?? entry;
    const blob = join(this.folder, "blobs", hex);
    const url = `${endpoint()}/${name}/resolve/${commit}/${file}`;
    const remote = await this.remote(url, `${name}: ${file}`);
    if (!existsSync(blob))
      await download({ ...remote, bytes, hash: { kind: entry.lfs ? "sha256" : "git", hex } }, blob);
    const path = this.pathOf(commit, file);
    try {
      await mkdir(dirname(path), { recursive: true });
      await symlink(relative(dirname(path), blob), path).catch(async () => {
        // Without links, as on Windows, the hub's clients move the file.
        if (!existsSync(path)) await renameOver(blob, path);
      });
    } catch (error) {
      throw fileError(path, error);
    }
    return path;
  }
}
