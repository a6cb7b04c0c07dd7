// Trains the vectors of data/vectors, or those named: `npm run recipe vectors [english-16 …]`.
// New vectors have new hashes, so the stored results that used them must be made again.
import { openNames } from "../../tools/io/datasets/open.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { saveVectors } from "../../tools/io/vectors/files.js";
import { embed } from "../../tools/models/embedding/embed.js";
import { recordInManifest } from "./manifest-entry.js";

const LANGUAGES = {
  english: { text: "text-en", names: "wordnet", words: 40_000, epochs: 6 },
  chinese: { text: "text-zh", names: "cedict", words: 25_000, epochs: 15 },
  indonesian: { text: "text-id", names: undefined, words: 25_000, epochs: 20 },
};

/** Our own size, and the two in which the hypersphere paper works. */
const SIZES = [64, 16, 24];

export async function make(chosen: string[]): Promise<void> {
  for (const [language, { text, names, words, epochs }] of Object.entries(LANGUAGES)) {
    for (const dimensions of SIZES) {
      const name = dimensions === 64 ? language : `${language}-${dimensions}`;
      if (chosen.length > 0 && !chosen.includes(name)) continue;
      const listed = names ? await openNames(names) : undefined;
      const vectors = await embed([text], { dimensions, epochs, threads: 1, names: listed });
      const file = `vectors/${name}.vec.gz`;
      await saveVectors(packagePath("data", file), vectors.head(words), { decimals: 2 });
      await recordInManifest(name, file);
    }
  }
}
