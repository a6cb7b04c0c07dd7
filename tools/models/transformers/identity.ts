import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { hashFile } from "../../io/files/read.js";
import { type HubOptions, openModelFiles } from "../hub/hub.js";
import { readConfig } from "./config.js";

export interface ModelIdentity {
  /** The folder's absolute path, or `owner/name@commit`. */
  name: string;
  /** It changes whenever the weights do. */
  fingerprint: string;
  width: number;
  layers: number;
}

/** Makes sure that a model is at hand, without loading it. */
export async function identifyModel(source: string, options: HubOptions): Promise<ModelIdentity> {
  const files = await openModelFiles(source, options);
  const { width, layers } = await readConfig(await files.get("config.json"));
  for (const file of ["tokenizer.json", "vocab.txt", "tokenizer_config.json"])
    await files.find(file);
  const weights = await files.get("model.safetensors");
  const hash = isAbsolute(files.name)
    ? await hashFile(weights)
    : createHash("sha256").update(files.name).digest("hex");
  return { name: files.name, fingerprint: hash.slice(0, 16), width, layers };
}
