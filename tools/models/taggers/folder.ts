// A tagger's folder. The JSON is written last, so whenever a save stops, it holds one whole tagger.
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, readdir, readFile, rm } from "node:fs/promises";
import { isAbsolute, join, resolve } from "node:path";
import { requireFinite } from "../../../lib/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { piecesOf } from "../../io/files/floats.js";
import { withFolderLock } from "../../io/files/lock.js";
import { readText } from "../../io/files/read.js";
import { writeAtomic } from "../../io/files/write.js";
import { WEIGHTS } from "../hub/hub.js";
import { identifyModel } from "../transformers/identity.js";
import {
  damagedFloats,
  FLOATS_NAME,
  floatsName,
  type FloatsReader,
  type FloatsWriter,
} from "./floats-files.js";

/** A transformer's name in the JSON: one on the hub, a path, or that of a copy in this folder. */
const MODEL_FIELD = /(?<="model":)"(?:[^"\\]|\\.)*"/g;
const MODEL_COPY = /^model-[0-9a-f]{16}$/;

/** Copies what a transformer needs to run. Its settings say where it was saved, which is left out. */
async function copyModel(from: string, to: string): Promise<void> {
  const withoutPaths = (key: string, value: unknown): unknown =>
    /name_or_path$|_file$/.test(key) ? undefined : value;
  for (const name of [
    "config.json",
    "tokenizer_config.json",
    "tokenizer.json",
    "vocab.txt",
    WEIGHTS,
  ]) {
    const path = join(from, name);
    if (!existsSync(path)) continue;
    const content = name.endsWith("config.json")
      ? JSON.stringify(JSON.parse(await readFile(path, "utf8"), withoutPaths))
      : createReadStream(path);
    await writeAtomic(join(to, name), content);
  }
}

function nameOf(values: Float32Array): string {
  const hash = createHash("sha256");
  for (const piece of piecesOf(values)) hash.update(piece);
  return floatsName(hash.digest("hex"));
}

export class TaggerFolder implements FloatsReader, FloatsWriter {
  readonly jsonPath: string;
  private readonly added = new Map<string, Float32Array>();

  constructor(private readonly path: string) {
    this.jsonPath = join(path, "tagger.json");
  }

  async readJson(): Promise<string> {
    return (await readText(this.jsonPath)).replace(MODEL_FIELD, (field) => {
      const name = field.slice(1, -1);
      return MODEL_COPY.test(name) ? JSON.stringify(resolve(this.path, name)) : field;
    });
  }

  async readFloats(name: string, size: number): Promise<Float32Array> {
    const path = join(this.path, name);
    const damaged = damagedFloats(path);
    const file = await open(path).catch((error: unknown) => {
      throw fileError(path, error);
    });
    try {
      if ((await file.stat()).size !== 4 * size) throw damaged;
      const values = new Float32Array(size);
      for (const piece of piecesOf(values)) await file.read(piece, 0, piece.length);
      if (nameOf(values) !== name) throw damaged;
      return values;
    } finally {
      await file.close();
    }
  }

  /** Gives the name of the file that `write` will put these in. */
  addFloats(values: Float32Array): string {
    requireFinite(`${this.path}: not saved, since the tagger's numbers`, values);
    const name = nameOf(values);
    this.added.set(name, values);
    return name;
  }

  /**
   * Writes the added floats, any model that the JSON names by a path, and then the JSON. What only an
   * earlier tagger needed is removed.
   */
  async write(json: string): Promise<void> {
    const { path, added } = this;
    await withFolderLock(path, async () => {
      const kept = new Set(added.keys());
      for (const [name, values] of added) await writeAtomic(join(path, name), piecesOf(values));
      for (const field of json.match(MODEL_FIELD) ?? []) {
        const model = JSON.parse(field) as string;
        if (!isAbsolute(model)) continue;
        const copy = `model-${(await identifyModel(model, {})).fingerprint}`;
        await copyModel(model, join(path, copy));
        kept.add(copy);
        json = json.replace(`"model":${field}`, `"model":"${copy}"`);
      }
      await writeAtomic(this.jsonPath, json);
      for (const name of await readdir(path)) {
        const isOurs = FLOATS_NAME.test(name) || MODEL_COPY.test(name);
        if (isOurs && !kept.has(name)) await rm(join(path, name), { recursive: true });
      }
    });
  }
}
