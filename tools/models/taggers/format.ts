// Taggers of either kind as files, wherever those are kept.
import { z } from "zod";
import { InputError, requireFinite } from "../../../lib/errors.js";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import type { FeatureSources } from "../../../lib/tagging/features.js";
import { LinearTagger } from "../../../lib/tagging/linear/linear-tagger.js";
import { noResources } from "../../../lib/tagging/resources.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { type Format, parseStored, storedText } from "../../io/formats/json.js";
import { wholeText } from "../../io/formats/lines.js";
import { sourceOf } from "../../io/formats/source.js";
import { biLstmFields, readBiLstm } from "./bilstm-format.js";
import { damagedFloats, floatsName, type FloatsReader, type FloatsWriter } from "./floats-files.js";
import { linearFields, readLinear } from "./linear-format.js";

/**
 * Version 2 adds the linear kind, and 3 standardised states and users' own features. Version 4 adds
 * listed names, holds corrections by their hashes, and may name a model inside the tagger's folder.
 */
const taggerFile: Format<object> = {
  format: "namesphere-tagger",
  version: 4,
  what: "a tagger",
  schema: z.looseObject({}),
};
const JSON_NAME = "tagger.json";

export type OpenTaggerOptions = FeatureSources;

/** The text of `tagger.json`. */
export async function taggerJson(tagger: SequenceTagger, floats: FloatsWriter): Promise<string> {
  const fields =
    tagger instanceof LinearTagger
      ? linearFields(tagger, floats)
      : biLstmFields(asBiLstm(tagger), floats);
  return storedText(taggerFile, await fields);
}

export function taggerFromJson(
  json: string,
  floats: FloatsReader,
  options: OpenTaggerOptions,
): Promise<SequenceTagger> {
  const fields = parseStored(floats.jsonPath, json, taggerFile);
  return "kind" in fields
    ? readLinear(fields, floats, options.resources ?? noResources)
    : readBiLstm(fields, floats, options);
}

async function nameOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return floatsName(Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/** The files of a tagger's folder, by name. */
export async function formatTagger(tagger: SequenceTagger): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const json = await taggerJson(tagger, {
    async addFloats(values) {
      requireFinite("the tagger's numbers", values);
      const bytes = new Uint8Array(new Float32Array(values).buffer);
      const name = await nameOf(bytes);
      files.set(name, bytes);
      return name;
    },
  });
  return files.set(JSON_NAME, new TextEncoder().encode(json));
}

/** Makes a tagger from the files of its folder, by name. */
export async function parseTagger(
  files: ReadonlyMap<string, Uint8Array>,
  options: OpenTaggerOptions = {},
): Promise<SequenceTagger> {
  function bytesOf(name: string): Uint8Array<ArrayBuffer> {
    const bytes = files.get(name);
    if (!bytes) throw new InputError(`${name}: this file of the tagger is missing`);
    return new Uint8Array(bytes);
  }
  async function readFloats(name: string, size: number): Promise<Float32Array> {
    const bytes = bytesOf(name);
    if (bytes.length !== 4 * size || (await nameOf(bytes)) !== name) throw damagedFloats(name);
    return new Float32Array(bytes.buffer);
  }
  const json = await wholeText(sourceOf(bytesOf(JSON_NAME), JSON_NAME));
  return taggerFromJson(json, { jsonPath: JSON_NAME, readFloats }, options);
}
