// The hypersphere paper's part: a sphere around each type's known names finds more of them.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { discover, type Candidate } from "../spheres/discover.js";
import { fitSpheres } from "../spheres/fit.js";
import { TUNE } from "../tagging/linear/train.js";
import { stateCount } from "../tagging/crf.js";
import { likelyNames } from "../tagging/linear/usage.js";
import { formOf } from "../tagging/linear/word-form.js";
import { commonest, tally, type Tokens, tokenTypes } from "../text/corpus.js";
import { embed } from "../vectors/embed/embed.js";
import { WordVectors } from "../vectors/word-vectors.js";
import type { PartialLabel } from "./labels.js";
import type { Student } from "./student.js";

/** By word, as `vectorKey` writes it. */
export type SphereFinds = ReadonlyMap<string, Candidate>;

/** A capitalised word and the same word in small letters have different vectors. */
function vectorKey(word: string): string {
  const { stem, capitalised } = formOf(word);
  return capitalised ? `^${stem}` : stem;
}

/** Each word's mean state over its mentions. */
function meanStates(student: Student, sentences: readonly Tokens[]): WordVectors | undefined {
  const read = sentences.filter((tokens) => student.observe(tokens).states);
  if (read.length === 0) return undefined;
  const size = (student.observe(read[0]).states?.length ?? 0) / read[0].length;
  const words = [...tally(read.flatMap((tokens) => tokens.map(vectorKey)))]
    .filter(([word, n]) => word[0] === "^" || n > 3)
    .map(([word]) => word);
  const rows = new Map(words.map((word, row) => [word, row]));
  const sums = new Float32Array(words.length * size);
  for (const tokens of read) {
    const { states = [] } = student.observe(tokens);
    tokens.forEach((word, i) => {
      const row = rows.get(vectorKey(word));
      if (row !== undefined)
        for (let j = 0; j < size; j++) sums[row * size + j] += states[i * size + j];
    });
  }
  return new WordVectors(words, size, sums);
}

async function skipGram(sentences: readonly Tokens[], seed: number): Promise<WordVectors> {
  const folder = await mkdtemp(join(tmpdir(), "namesphere-"));
  try {
    const path = join(folder, "text.txt");
    await writeFile(
      path,
      sentences.map((tokens) => `${tokens.map(vectorKey).join(" ")}\n`).join(""),
    );
    return await embed([path], {
      dimensions: 48,
      epochs: 8,
      window: 2,
      minCount: 2,
      phrases: false,
      tokenised: true,
      subwords: true,
      threads: 1,
      seed,
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The words inside the spheres that no label has, each with the type of its best sphere. */
export async function sphereFinds(
  student: Student,
  sentences: readonly Tokens[],
  labels: readonly PartialLabel[],
  seed: number,
): Promise<Map<string, Candidate>> {
  const vectors =
    (TUNE.sg ? undefined : meanStates(student, sentences)) ?? (await skipGram(sentences, seed));
  const seen = new Map<string, string[]>();
  for (const label of labels) {
    tokenTypes(label).forEach((type, i) => {
      const key = vectorKey(label.tokens[i]);
      if ((type !== "O" || !label.unknown[i]) && !seen.get(key)?.push(type)) seen.set(key, [type]);
    });
  }
  const names = new Map(student.types.map((type) => [type, [] as string[]]));
  for (const [word, types] of seen)
    if (vectors.find(word) >= 0) names.get(commonest(types))?.push(word);
  for (const [type, list] of names) if (list.length < 10) names.delete(type);
  const finds = new Map<string, Candidate>();
  if (names.size === 0) return finds;
  for (const find of discover(
    vectors,
    fitSpheres(vectors, names, { seed, method: TUNE.centre ? "centre" : "metric" }),
  ))
    if (!seen.has(find.word) && !finds.has(find.word)) finds.set(find.word, find);
  return finds;
}

/** Scores to add for a sentence: a likely name inside a sphere leans towards that sphere's type. */
export function sphereBonus(
  tokens: Tokens,
  finds: ReadonlyMap<string, Candidate>,
  student: Student,
): Float32Array {
  const columns = stateCount(student.types.length);
  const bonus = new Float32Array(tokens.length * columns);
  const likely = likelyNames(tokens, student.usage);
  tokens.forEach((word, i) => {
    const find = finds.get(vectorKey(word));
    if (!find || !likely[i]) return;
    const first = i * columns + 4 * student.types.indexOf(find.type) + 1;
    bonus.fill(TUNE.bonus ?? 1, first, first + 4);
  });
  return bonus;
}
