// After Ghaddar and Langlais, Robust Lexical Features for Improved Neural Network Named-Entity
// Recognition: words and fine-grained types in one space.
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../../lib/errors.js";
import { range, toUnit } from "../../../lib/numeric/arrays.js";
import type { Model } from "../../../lib/tagging/pretrained/model-shapes.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { matcher } from "../../../lib/text/match.js";
import { isWord } from "../../../lib/text/tokenise.js";
import { withTemporary } from "../../io/files/leftovers.js";
import { embed } from "../embedding/embed.js";

const DIMENSIONS = 64;
const WORDS = 50_000;
/** A type's token shares no run of characters with any word or other type. */
const tokenOf = (type: number): string => String.fromCodePoint(0xf0000 + type);

/** Each sentence as it is; and again with its names replaced by their types, if it has any. */
function* annotated(sentences: readonly Tokens[], names: Gazetteer): Generator<string> {
  const find = matcher(names);
  const types = [...names.keys()];
  for (const tokens of sentences) {
    const matches = find(tokens);
    const typed = tokens.map((token) => (isWord(token) ? token : ""));
    yield `${typed.join(" ")}\n`;
    for (const { start, end, types: matchedTypes } of matches)
      typed.fill("", start, end)[start] = tokenOf(types.indexOf(matchedTypes[0]));
    if (matches.length > 0) yield `${typed.join(" ")}\n`;
  }
}

/** Marks the names in a text, and trains skip-gram vectors on it with and without the marks. */
export async function trainTypeVectors(
  sentences: readonly Tokens[],
  names: Gazetteer,
  options: { epochs?: number; seed?: number; onProgress?: (text: string) => void } = {},
): Promise<Model<"ls">> {
  const folder = await mkdtemp(join(tmpdir(), "namesphere-"));
  return withTemporary(folder, async () => {
    const text = join(folder, "annotated.txt");
    await writeFile(text, annotated(sentences, names));
    const { epochs, seed, onProgress } = options;
    const vectors = await embed([text], {
      epochs,
      seed,
      onProgress,
      dimensions: DIMENSIONS,
      window: 5,
      threads: 1,
      tokenised: true,
      phrases: false,
      lowerCase: true,
      subwords: false,
    });
    const types = [...names.keys()]
      .map((type, i) => ({ type, row: vectors.find(tokenOf(i)) }))
      .filter(({ row }) => row >= 0);
    if (types.length < 2)
      throw new InputError("the text has too few of the listed names: two types need five each");
    const rows = range(vectors.words.length)
      .filter((row) => isWord(vectors.words[row]))
      .slice(0, WORDS);
    const weights = new Float32Array((types.length + rows.length) * DIMENSIONS);
    [...types.map(({ row }) => row), ...rows].forEach((row, i) =>
      weights.set(
        toUnit(vectors.vector(row)).map((value) => 4 * value),
        i * DIMENSIONS,
      ),
    );
    const shape = {
      types: types.map(({ type }) => type),
      words: rows.map((row) => vectors.words[row]),
      dimensions: DIMENSIONS,
    };
    return { shape: { kind: "ls", ...shape }, weights, history: [] };
  });
}
