// A saved tagger is a folder: `tagger.json`, and files of floats that are named by their hashes.
// The JSON is written last, so whenever a save stops, the folder holds one whole tagger.
import { createHash } from "node:crypto";
import { open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { fileError, InputError, requireFinite } from "../io/errors.js";
import { piecesOf } from "../io/floats.js";
import { type Format, readStored, storedText } from "../io/json.js";
import { withFolderLock } from "../io/lock.js";
import { requireOutputFolder, writeAtomic } from "../io/write.js";
import { WordVectors } from "../vectors/word-vectors.js";
import { asBiLstm, BiLstmTagger } from "./bilstm-tagger.js";
import { type FeatureSpec, plainSpecs } from "./features.js";
import { pretrainedSpecs } from "./pretrained/features.js";
import type { Tagger } from "./tagger.js";

const FLOATS = /^floats-[0-9a-f]{24}\.bin$/;
const floats = z.string().regex(FLOATS);
const schema = z.object({
  design: z.object({
    types: z.array(z.string()).min(1),
    alphabet: z.array(z.string()).nullable(),
    features: z.array(
      z.discriminatedUnion("kind", [
        ...plainSpecs,
        ...pretrainedSpecs(z.object({ file: floats, size: z.int() })),
      ]),
    ),
    units: z.int().positive().max(4096).multipleOf(4),
    byCharacter: z.boolean(),
    ties: z.boolean().optional(),
  }),
  weights: floats,
  vectors: z.object({ dimensions: z.int().positive(), matrix: floats, words: z.array(z.string()) }),
});
const taggerFile: Format<z.infer<typeof schema>> = {
  format: "namesphere-tagger",
  version: 1,
  what: "a tagger",
  schema,
};

function nameOf(values: Float32Array): string {
  return `floats-${piecesOf(values)
    .reduce((hash, piece) => hash.update(piece), createHash("sha256"))
    .digest("hex")
    .slice(0, 24)}.bin`;
}

async function readFloats(folder: string, name: string, size: number): Promise<Float32Array> {
  const path = join(folder, name);
  const damaged = new InputError(
    `${path}: the tagger is damaged: this file is not the one that tagger.json describes`,
  );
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

/** Refuses, before any training, a place where no tagger can be saved. */
export async function requireTaggerFolder(folder: string): Promise<void> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false)
    throw new InputError(`${folder}: this is a file, and a tagger is a folder`);
  await requireOutputFolder(folder);
}

/** Saves a tagger with its vectors and pretrained models, all but BERT. An earlier one there is replaced. */
export async function saveTagger(folder: string, tagger: Tagger): Promise<void> {
  const { design, network, vectors } = asBiLstm(tagger);
  const files = new Map<string, Float32Array>();
  function fileOf(values: Float32Array): string {
    requireFinite(`${folder}: not saved, since the tagger's numbers`, values);
    const name = nameOf(values);
    files.set(name, values);
    return name;
  }
  const [weights, matrix] = [network.parameters.weights.slice(), vectors.matrix].map(fileOf);
  const features = design.features.map((spec) =>
    "weights" in spec
      ? { ...spec, weights: { file: fileOf(spec.weights), size: spec.weights.length } }
      : spec,
  );
  await withFolderLock(folder, async () => {
    for (const [name, values] of files) await writeAtomic(join(folder, name), piecesOf(values));
    await writeAtomic(
      join(folder, "tagger.json"),
      storedText(taggerFile, {
        design: { ...design, features },
        weights,
        vectors: { dimensions: vectors.dimensions, matrix, words: [...vectors.words] },
      }),
    );
    for (const name of await readdir(folder))
      if (FLOATS.test(name) && !files.has(name)) await rm(join(folder, name));
  });
}

/** Reads what `saveTagger` wrote. */
export async function readTagger(folder: string): Promise<Tagger> {
  const { design, weights, vectors } = await readStored(join(folder, "tagger.json"), taggerFile);
  const { words, dimensions } = vectors;
  const features: FeatureSpec[] = [];
  for (const spec of design.features) {
    if (!("weights" in spec)) features.push(spec);
    else
      features.push({
        ...spec,
        weights: await readFloats(folder, spec.weights.file, spec.weights.size),
      });
  }
  const tagger = new BiLstmTagger(
    { ...design, features },
    new WordVectors(
      words,
      dimensions,
      await readFloats(folder, vectors.matrix, words.length * dimensions),
    ),
  );
  const own = tagger.network.parameters.weights;
  own.set(await readFloats(folder, weights, own.length));
  return tagger;
}
