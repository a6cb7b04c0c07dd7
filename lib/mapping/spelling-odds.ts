/** How far each trait is believed: the shape, the length, and the three affixes, which overlap. */
const TRUST = [1, 0.5, 0.4, 0.4, 0.4];

function traitsOf(word: string): string[] {
  const letters = Array.from(word.toLowerCase());
  const shape = word
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
    .replace(/\p{Lu}+/gu, (run) => (run.length > 1 ? "AA" : "A"))
    .replace(/\p{N}+/gu, "0");
  const ending = letters.slice(-3).join("");
  const traits = [shape, Math.min(letters.length, 8), letters[0], letters.at(-1), ending];
  return traits.map((trait, kind) => `${kind} ${trait ?? ""}`);
}

/**
 * For any chosen words, the log odds that each word is spelled like them. Nothing is assumed of the
 * script: capitals, a surname's first character or a town's last count only as far as they recur.
 */
export function spellingOdds(
  words: readonly string[],
): (chosen: ReadonlySet<number>) => Float32Array {
  const numbers = new Map<string, number>();
  const traits = words.map((word) =>
    traitsOf(word).map((trait) => numbers.get(trait) ?? numbers.set(trait, numbers.size).size - 1),
  );
  const counted = (rows: Iterable<number>): Int32Array => {
    const counts = new Int32Array(numbers.size);
    for (const row of rows) for (const trait of traits[row]) counts[trait]++;
    return counts;
  };
  const all = counted(words.keys());
  return (chosen) => {
    const seen = counted(chosen);
    const share = chosen.size / words.length;
    // A word is no evidence about itself.
    const logOdds = (trait: number, row: number): number =>
      Math.log((seen[trait] - Number(chosen.has(row)) + 2) / ((all[trait] - 1) * share + 2));
    return Float32Array.from(traits, (ofWord, row) =>
      ofWord.reduce((total, trait, kind) => total + TRUST[kind] * logOdds(trait, row), 0),
    );
  };
}
