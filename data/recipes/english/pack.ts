import { constants, gzipSync } from "node:zlib";
import { InputError } from "../../../lib/errors.js";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { writeAtomic } from "../../../tools/io/files/write.js";
import { storedText } from "../../../tools/io/formats/json.js";
import { packedFile, plainDesign, ZERO } from "../../../tools/models/taggers/packed.js";

/** Word vectors hold whole numbers of at most this size. */
export const LARGEST_LEVEL = 12;
const WEIGHT_STEP = 1 / 128;

/** Writes a tagger as gzipped JSON, with its weights rounded. */
export async function savePacked(path: string, tagger: SequenceTagger): Promise<void> {
  const { design, network, vectors } = asBiLstm(tagger);
  if (!vectors.matrix.every((level) => Number.isInteger(level) && Math.abs(level) <= LARGEST_LEVEL))
    throw new InputError(`${path}: not written, since the word vectors are not quantised`);
  const letters = new Uint8Array(vectors.matrix.map((level) => level + ZERO));
  const text = storedText(packedFile, {
    design: plainDesign.parse(design),
    step: WEIGHT_STEP,
    weights: Array.from(network.parameters.weights, (weight) => Math.round(weight / WEIGHT_STEP)),
    vectors: {
      dimensions: vectors.dimensions,
      words: vectors.words.join(" "),
      levels: Buffer.from(letters).toString("latin1"),
    },
  });
  // Levels repeat only by accident, and pointing at such repeats costs more than it saves.
  await writeAtomic(path, gzipSync(text, { strategy: constants.Z_HUFFMAN_ONLY }));
}
