// Pretrained models: a folder, or a model of Hugging Face by its name.
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, MissingDataError } from "../../../lib/errors.js";
import { cachePath } from "../../io/files/paths.js";
import { writeAtomic } from "../../io/files/write.js";
import { COMMIT, HubRepository, isTrue, repositoryFolder } from "./repository.js";

export interface HubOptions {
  /** Default: true. */
  download?: boolean;
  onProgress?: (text: string) => void;
}

export interface ModelFiles {
  /** The folder's absolute path, or `owner/name@commit`. */
  name: string;
  /** A file's path, or undefined if the model has no such file. */
  find: (file: string) => Promise<string | undefined>;
  /** The path of a file that the model must have: one of these, the first if there is a choice. */
  get: (...files: string[]) => Promise<string>;
}

/** The files that say how a model cuts and reads words. It may lack some. */
export const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt"];
/** This is asked for last, so a model that has it has all that it needs. */
export const WEIGHTS = "model.safetensors";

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

const pinnedName = (source: string): string | undefined =>
  [...PINNED.keys()].find((name) => source === name || source === basename(name));

/**
 * Whether something that is no path on this disk may be sent to the hub as a model's name. A
 * mistyped folder must not be: its name is the user's own business, and may be a stranger's model.
 */
export function isHubName(source: string): boolean {
  if (!/^(\w[\w.-]*\/)?\w[\w.-]*(@\w[\w.-]*(\/\w[\w.-]*)*)?$/.test(source)) return false;
  if (pinnedName(source) || source.includes("@") || existsSync(repositoryFolder(source)))
    return true;
  // "models/zulu" is a slip if there is a folder "models", or a "zulu" here or in another folder.
  const holdsIt = (folder: string): boolean => existsSync(join(folder, basename(source)));
  return !existsSync(dirname(source)) && ![".", ...readdirSync(".")].some(holdsIt);
}

function lacking(name: string, files: string[]): never {
  const advice = files.includes(WEIGHTS)
    ? "; save_pretrained of transformers writes one from other formats"
    : "";
  throw new InputError(`${name} has no ${files.join(" or ")}${advice}`);
}

function folderFiles(folder: string, name = folder): ModelFiles {
  const locate = (...files: string[]): Promise<string | undefined> =>
    Promise.resolve(files.map((file) => join(folder, file)).find(existsSync));
  return {
    name,
    find: locate,
    get: async (...files) => (await locate(...files)) ?? lacking(name, files),
  };
}

function requireDownloads(name: string, { download = true }: HubOptions): void {
  if (!download) throw new MissingDataError(`${name} has not been downloaded`);
  const { env } = process;
  const variable =
    env.NAMESPHERE_OFFLINE === "1"
      ? "NAMESPHERE_OFFLINE"
      : env.HF_HUB_OFFLINE
        ? "HF_HUB_OFFLINE"
        : "TRANSFORMERS_OFFLINE";
  if (isTrue(env[variable]))
    throw new MissingDataError(`${name} is not in the cache, and ${variable} forbids downloads`);
}

function commitFiles(
  repository: HubRepository,
  commit: string,
  options: HubOptions,
  revision = commit,
): ModelFiles {
  const isCached = (file: string): boolean => existsSync(repository.pathOf(commit, file));
  async function locate(files: string[]): Promise<string | undefined> {
    const cached = files.find(isCached);
    if (cached) return repository.pathOf(commit, cached);
    for (const file of files) {
      if (existsSync(repository.absencePath(commit, file))) continue;
      requireDownloads(repository.name, options);
      const path = await repository.fetchFile(commit, file);
      if (path) return path;
    }
    return undefined;
  }
  const name = `${repository.name}@${commit}`;
  return {
    name,
    find: (file) =>
      locate([file]).catch((error: unknown) => {
        // Another client may have cached the model, and not recorded what it lacks.
        if (error instanceof MissingDataError && isCached(WEIGHTS)) return undefined;
        throw error;
      }),
    async get(...wanted) {
      const path = (await locate(wanted)) ?? lacking(name, wanted);
      // Until a new commit is whole, the old one must serve offline. A cache may be read-only.
      if (wanted.includes(WEIGHTS) && revision !== commit)
        await writeAtomic(repository.revisionPath(revision), commit).catch(() => undefined);
      return path;
    },
  };
}

/**
 * A model's files, which are downloaded when they are asked for, if the cache lacks them. A branch
 * or a tag is looked up on the hub, or else stands for what it did last time.
 */
export async function openModelFiles(
  source: string,
  options: HubOptions = {},
): Promise<ModelFiles> {
  if (existsSync(join(source, "config.json"))) return folderFiles(resolve(source));
  if (!isHubName(source))
    throw new InputError(
      `${source}: there is no such folder with a config.json; if you mean a model of the hub, write it as OWNER/NAME@main`,
    );
  const [name, given] = (pinnedName(source) ?? source).split("@") as [string, string?];
  const fixed = given ?? PINNED.get(name);
  const revision = fixed ?? "main";
  // Version 0.1 kept models here, and its taggers name them by this revision, which may be a branch.
  const oldFolder = cachePath("models", name.replace("/", "--"), revision);
  const oldFiles =
    existsSync(join(oldFolder, WEIGHTS)) && folderFiles(oldFolder, `${name}@${revision}`);
  if (oldFiles && fixed) return oldFiles;

  // Python files a model under the name that it was asked for, which often has no owner.
  const [owned, ownerless] = [name, basename(name)].map(
    (asked) => new HubRepository(name, repositoryFolder(asked), options.onProgress),
  );
  if (COMMIT.test(revision)) {
    const holder = [owned, ownerless].find((one) => existsSync(one.pathOf(revision, WEIGHTS)));
    return commitFiles(holder ?? owned, revision, options);
  }
  try {
    requireDownloads(name, options);
    return commitFiles(owned, await owned.fetchCommit(revision), options, revision);
  } catch (error) {
    const cached = (await readFile(owned.revisionPath(revision), "utf8").catch(() => "")).trim();
    if (COMMIT.test(cached) && existsSync(owned.pathOf(cached, WEIGHTS)))
      return commitFiles(owned, cached, options);
    if (oldFiles) return oldFiles;
    throw error;
  }
}
