// Trains the vectors of data/vectors: `npm run recipe vectors`.
// New vectors have new hashes, so the stored results that used them must be made again.
import { openNames } from "../datasets/open.js";
import { packagePath } from "../io/paths.js";
import { embed } from "../vectors/embed/embed.js";
import { saveVectors } from "../vectors/write.js";
import { recordInManifest } from "./manifest-entry.js";

const LANGUAGES = {
  english: { text: "text-en", names: "wordnet", words: 40_000, epochs: 6 },
  chinese: { text: "text-zh", names: "cedict", words: 25_000, epochs: 15 },
  indonesian: { text: "text-id", names: undefined, words: 25_000, epochs: 20 },
};

export async function make(): Promise<void> {
  for (const [language, { text, names, words, epochs }] of Object.entries(LANGUAGES)) {
    const vectors = await embed([text], {
      dimensions: 64,
      epochs,
      threads: 1,
      names: names ? await openNames(names) : undefined,
    });
    const path = packagePath("data", "vectors", `${language}.vec.gz`);
    await saveVectors(path, vectors.head(words), { decimals: 2 });
    await recordInManifest(language, `vectors/${language}.vec.gz`);
  }
}
