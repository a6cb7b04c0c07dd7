// A saved tagger is `tagger.json`, and files of floats that are named by their hashes.
import { z } from "zod";
import { InputError, requireFinite } from "../../../lib/errors.js";
import { sphereSchema } from "../../../lib/spheres/sphere-set.js";
import { asBiLstm, BiLstmTagger, designSchema } from "../../../lib/tagging/bilstm-tagger.js";
import { hashed } from "../../../lib/tagging/corrections/apply.js";
import { type Correction, faultOf } from "../../../lib/tagging/corrections/format.js";
import { type FeatureSources, plainSpecs, userSpec } from "../../../lib/tagging/features.js";
import { encoderSchema } from "../../../lib/tagging/linear/encoder.js";
import { LinearTagger } from "../../../lib/tagging/linear/linear-tagger.js";
import { LinearCrf } from "../../../lib/tagging/linear/model.js";
import { Recaser } from "../../../lib/tagging/linear/recase.js";
import { FeatureIndex } from "../../../lib/tagging/linear/templates.js";
import { MentionReader } from "../../../lib/tagging/open/mention-reader.js";
import { OpenTypes } from "../../../lib/tagging/open/open-types.js";
import { pretrainedSpecs } from "../../../lib/tagging/pretrained/features.js";
import { noResources, type TaggerResources } from "../../../lib/tagging/resources.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { check, type Format, parseStored, storedText } from "../../io/formats/json.js";
import { wholeText } from "../../io/formats/lines.js";
import { sourceOf } from "../../io/formats/source.js";

/**
 * Version 2 adds the linear kind, and 3 standardised states and users' own features. Version 4 adds
 * listed names, holds corrections by their hashes, and may name a model inside the tagger's folder.
 * Version 5 adds the restoring of capitals, and an encoder's pooling.
 */
const taggerFile: Format<Pick<SequenceTagger, "trainedOn">> = {
  format: "namesphere-tagger",
  version: 5,
  what: "a tagger",
  schema: z.looseObject({ trainedOn: z.array(z.int()).optional() }),
};
export const JSON_NAME = "tagger.json";
export const FLOATS_NAME = /^floats-[0-9a-f]{24}\.bin$/;
const floatsFile = z.string().regex(FLOATS_NAME);

const pretrained = pretrainedSpecs(z.object({ file: floatsFile, size: z.int() }));
const featureSchema = z.discriminatedUnion("kind", [...plainSpecs, userSpec, ...pretrained]);
const biLstmSchema = z.object({
  design: designSchema.extend({ features: z.array(featureSchema) }),
  weights: floatsFile,
  vectors: z.object({
    dimensions: z.int().positive(),
    matrix: floatsFile,
    words: z.array(z.string()),
  }),
});

const span = z.object({ start: z.int(), end: z.int(), type: z.string() });
const linearSchema = z.object({
  kind: z.literal("linear"),
  types: z.array(z.string()).min(1),
  threshold: z.number(),
  encoder: encoderSchema.optional(),
  /** The transitions, then a row for each column of the states, then one for each feature. */
  weights: floatsFile,
  features: z.array(z.string()),
  usage: z.array(z.tuple([z.string(), z.tuple([z.string()], z.string())]).readonly()),
  openTypes: z
    .object({
      encoder: encoderSchema,
      finder: floatsFile,
      space: floatsFile,
      spheres: z.array(sphereSchema).min(1),
      wordSpheres: z.array(sphereSchema),
    })
    .optional(),
  recaser: z
    .object({
      prefixes: z.array(z.tuple([z.string(), z.number()]).readonly()),
      acronyms: z.array(z.string()),
      features: z.array(z.string()),
      weights: floatsFile,
    })
    .optional(),
  names: z.array(z.object({ words: z.array(z.string()).min(1), type: z.string() })).default([]),
  corrections: z.array(
    z.union([
      z.object({ hash: z.int(), length: z.int(), spans: z.array(span), from: z.int().optional() }),
      // Version 2 holds their text.
      z.custom<Correction>((value) => faultOf(value) === undefined).transform(hashed),
    ]),
  ),
});

export type OpenTaggerOptions = FeatureSources;

/** Where a tagger's files are kept: a folder, or a map. */
export interface Store {
  /** What messages call a file. */
  pathOf: (name: string) => string;
  /** Undefined if the file does not hold just so many floats. */
  read: (name: string, size: number) => Promise<Float32Array | undefined>;
  /** In hexadecimal. */
  sha256: (values: Float32Array) => string | Promise<string>;
}
type AddFloats = (values: Float32Array) => Promise<string>;
type ReadFloats = (name: string, size: number) => Promise<Float32Array>;

const nameOf = async (values: Float32Array, { sha256 }: Store): Promise<string> =>
  `floats-${(await sha256(values)).slice(0, 24)}.bin`;

async function biLstmFields(
  { design, network, vectors }: BiLstmTagger,
  add: AddFloats,
): Promise<object> {
  const weights = await add(network.parameters.weights.slice());
  const { dimensions, matrix, words } = vectors;
  const features = [];
  for (const spec of design.features) {
    const stored = "weights" in spec && {
      file: await add(spec.weights),
      size: spec.weights.length,
    };
    features.push(stored ? { ...spec, weights: stored } : spec);
  }
  return {
    design: { ...design, features },
    weights,
    vectors: { dimensions, matrix: await add(matrix), words },
  };
}

async function readBiLstm(
  stored: z.infer<typeof biLstmSchema>,
  read: ReadFloats,
  sources: FeatureSources,
): Promise<BiLstmTagger> {
  const { words, dimensions, matrix } = stored.vectors;
  const features = [];
  for (const spec of stored.design.features) {
    if (!("weights" in spec)) features.push(spec);
    else features.push({ ...spec, weights: await read(spec.weights.file, spec.weights.size) });
  }
  const vectors = new WordVectors(words, dimensions, await read(matrix, words.length * dimensions));
  const tagger = new BiLstmTagger({ ...stored.design, features }, vectors, sources);
  const { weights } = tagger.network.parameters;
  weights.set(await read(stored.weights, weights.length));
  return tagger;
}

async function linearFields({ parts }: LinearTagger, add: AddFloats): Promise<object> {
  const { types, threshold, encoder, model, index, recaser, openTypes, names, corrections } = parts;
  return {
    kind: "linear",
    types,
    threshold,
    encoder: encoder?.spec,
    weights: await add(model.weights.slice()),
    features: index.names,
    // In the order in which they were met, the words would spell out the text.
    usage: [...index.usage].sort(([a], [b]) => (a < b ? -1 : 1)),
    openTypes: openTypes && {
      encoder: openTypes.reader.encoder.spec,
      finder: await add(openTypes.reader.finder.weights.slice()),
      space: await add(openTypes.reader.space.weights.slice()),
      spheres: openTypes.spheres,
      wordSpheres: openTypes.wordSpheres,
    },
    recaser: recaser && {
      ...recaser.habits,
      features: recaser.features,
      weights: await add(recaser.model.weights.slice()),
    },
    names,
    corrections,
  };
}

async function readCrf(
  { features, weights }: { features: string[]; weights: string },
  types: number,
  stateSize: number,
  read: ReadFloats,
): Promise<LinearCrf> {
  const model = new LinearCrf({ types, features: features.length, stateSize });
  model.weights.set(await read(weights, model.weights.length));
  model.updateMoves();
  return model;
}

async function readOpenTypes(
  stored: NonNullable<z.infer<typeof linearSchema>["openTypes"]>,
  read: ReadFloats,
  { openEncoder }: TaggerResources,
): Promise<OpenTypes> {
  const reader = new MentionReader(await openEncoder(stored.encoder));
  for (const part of ["finder", "space"] as const)
    reader[part].weights.set(await read(stored[part], reader[part].weights.length));
  return new OpenTypes(reader, stored.spheres, stored.wordSpheres);
}

async function readLinear(
  stored: z.infer<typeof linearSchema>,
  read: ReadFloats,
  { resources = noResources }: FeatureSources,
): Promise<LinearTagger> {
  const { types, threshold, features, names, corrections } = stored;
  const encoder = stored.encoder && (await resources.openEncoder(stored.encoder));
  const stateSize = stored.encoder?.means.length ?? 0;
  const model = await readCrf(stored, types.length, stateSize, read);
  const usage = new Map(stored.usage);
  const index = new FeatureIndex(usage, features);
  let recaser: Recaser | undefined;
  if (stored.recaser) {
    const { prefixes, acronyms, features: cues } = stored.recaser;
    recaser = new Recaser(
      usage,
      { prefixes, acronyms },
      cues,
      await readCrf(stored.recaser, 1, 0, read),
    );
  }
  const openTypes = stored.openTypes && (await readOpenTypes(stored.openTypes, read, resources));
  openTypes?.reader.encoder.follow?.(encoder);
  return new LinearTagger({
    types,
    index,
    model,
    encoder,
    recaser,
    openTypes,
    threshold,
    names,
    corrections,
  });
}

/** The text of `tagger.json`, and the floats that it names. Nothing is written. */
export async function taggerFiles(
  tagger: SequenceTagger,
  store: Store,
): Promise<[json: string, floats: Map<string, Float32Array>]> {
  const floats = new Map<string, Float32Array>();
  const add: AddFloats = async (values) => {
    requireFinite(`${store.pathOf(JSON_NAME)}: not saved, since the tagger's numbers`, values);
    const name = await nameOf(values, store);
    floats.set(name, values);
    return name;
  };
  const fields =
    tagger instanceof LinearTagger
      ? linearFields(tagger, add)
      : biLstmFields(asBiLstm(tagger), add);
  return [storedText(taggerFile, { ...(await fields), trainedOn: tagger.trainedOn }), floats];
}

export async function taggerFromJson(
  json: string,
  store: Store,
  sources: FeatureSources,
): Promise<SequenceTagger> {
  const read: ReadFloats = async (name, size) => {
    const values = await store.read(name, size);
    if (values && (await nameOf(values, store)) === name) return values;
    const cause = `this file is not the one that ${JSON_NAME} describes`;
    throw new InputError(`${store.pathOf(name)}: the tagger is damaged: ${cause}`);
  };
  const path = store.pathOf(JSON_NAME);
  const fields = parseStored(path, json, taggerFile);
  const tagger =
    "kind" in fields
      ? await readLinear(check(path, "a tagger", linearSchema, fields), read, sources)
      : await readBiLstm(check(path, "a tagger", biLstmSchema, fields), read, sources);
  return Object.assign(tagger, { trainedOn: fields.trainedOn });
}

const bytesOf = (values: Float32Array): Uint8Array<ArrayBuffer> =>
  new Uint8Array(new Float32Array(values).buffer);

function fileIn(files: ReadonlyMap<string, Uint8Array>, name: string): Uint8Array<ArrayBuffer> {
  const bytes = files.get(name);
  if (!bytes) throw new InputError(`${name}: this file of the tagger is missing`);
  return new Uint8Array(bytes);
}

const mapStore = (files: ReadonlyMap<string, Uint8Array>): Store => ({
  pathOf: (name) => name,
  read(name, size) {
    const { buffer, length } = fileIn(files, name);
    return Promise.resolve(length === 4 * size ? new Float32Array(buffer) : undefined);
  },
  async sha256(values) {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(values)));
    return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  },
});

/** The files of a tagger's folder, by name. */
export async function formatTagger(tagger: SequenceTagger): Promise<Map<string, Uint8Array>> {
  const [json, floats] = await taggerFiles(tagger, mapStore(new Map()));
  const files = new Map(Array.from(floats, ([name, values]) => [name, bytesOf(values)]));
  return files.set(JSON_NAME, new TextEncoder().encode(json));
}

/** Makes a tagger from the files of its folder, by name. */
export async function parseTagger(
  files: ReadonlyMap<string, Uint8Array>,
  options: OpenTaggerOptions = {},
): Promise<SequenceTagger> {
  const json = await wholeText(sourceOf(fileIn(files, JSON_NAME), JSON_NAME));
  return taggerFromJson(json, mapStore(files), options);
}
