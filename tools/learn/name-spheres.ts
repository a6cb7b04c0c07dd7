// The hypersphere paper's part: a sphere around each type's known names finds more of them.
import { counted } from "../../lib/errors.js";
import { addTo } from "../../lib/numeric/groups.js";
import { discover } from "../../lib/spheres/discover.js";
import { fitSpheres } from "../../lib/spheres/fit.js";
import { stateCount } from "../../lib/tagging/crf.js";
import { likelyNames } from "../../lib/tagging/linear/usage.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { commonest, tally, type Tokens, tokenTypes } from "../../lib/text/corpus.js";
import { WordVectors } from "../../lib/vectors/word-vectors.js";
import { embedLines, FEWEST_TOKENS } from "../models/embedding/embed.js";
import { fullLabel, type Labels, type PartialLabel } from "./labels.js";
import { record, type Stage } from "./stage.js";
import type { Student } from "./student.js";

/** Marks a capitalised word's key, so that the same word in small letters has another vector. */
const CAPITAL = "^";
/** A sphere needs so many names, among so many words. */
const FEWEST_NAMES = 10;
const FEWEST_WORDS = 100;
/** What lying in a sphere adds to a word's log-odds of having its type. */
const BONUS = 1;
const SKIP_GRAM_SENTENCES = 20_000;

function vectorKey(word: string): string {
  const { stem, capitalised } = formOf(word);
  return capitalised ? CAPITAL + stem : stem;
}

/** The sum of each word's states over its mentions. Rare words in small letters are left out. */
function stateVectors(student: Student, sentences: readonly Tokens[]): WordVectors {
  const size = (student.observe(sentences[0]).states?.length ?? 0) / sentences[0].length;
  const words = [...tally(sentences.flatMap((tokens) => tokens.map(vectorKey)))]
    .filter(([key, mentions]) => key.startsWith(CAPITAL) || mentions > 3)
    .map(([key]) => key);
  const rows = new Map(words.map((word, row) => [word, row]));
  const sums = new Float32Array(words.length * size);
  for (const tokens of sentences) {
    const { states = new Int8Array() } = student.observe(tokens);
    tokens.forEach((word, i) => {
      const row = rows.get(vectorKey(word));
      if (row === undefined) return;
      for (let j = 0; j < size; j++) sums[row * size + j] += states[i * size + j];
    });
  }
  return new WordVectors(words, size, sums);
}

/** A narrow window, since a name's type shows in its neighbours. */
async function skipGramVectors(
  sentences: readonly Tokens[],
  seed: number,
): Promise<WordVectors | undefined> {
  const keyed = sentences.slice(0, SKIP_GRAM_SENTENCES).map((tokens) => tokens.map(vectorKey));
  const keys = keyed.flat();
  const repeated = [...tally(keys).values()].filter((mentions) => mentions > 1);
  if (keys.length < FEWEST_TOKENS || repeated.length < FEWEST_WORDS) return undefined;
  const shape = { dimensions: 48, window: 2, subwords: true, phrases: false, tokenised: true };
  const lines = keyed.map((words) => words.join(" "));
  return embedLines([lines], "the text", { ...shape, epochs: 5, minCount: 2, threads: 1, seed });
}

/** By key: the commonest type of a word where a label is sure of it, which may be "O". */
function labelledTypes(labels: readonly PartialLabel[]): Map<string, string> {
  const seen = new Map<string, string[]>();
  for (const label of labels) {
    tokenTypes(label).forEach((type, i) => {
      if (type !== "O" || !label.unlabelled[i]) addTo(seen, vectorKey(label.tokens[i]), type);
    });
  }
  return new Map(Array.from(seen, ([key, types]) => [key, commonest(types)]));
}

/**
 * The capitalised words inside the spheres that no label has, each with the type of its best sphere.
 * Their vectors come from the encoder, or else are trained on the sentences.
 */
export async function sphereFinds(
  student: Student,
  sentences: readonly Tokens[],
  labels: readonly PartialLabel[],
  seed: number,
): Promise<Labels["words"]> {
  const finds = new Map<string, string>();
  const read = sentences.filter((tokens) => student.hasStates(tokens));
  const vectors =
    read.length > 0 ? stateVectors(student, read) : await skipGramVectors(sentences, seed);
  if (!vectors || vectors.words.length < FEWEST_WORDS) return finds;
  const labelled = labelledTypes(labels);
  const known = [...labelled.keys()].filter((key) => vectors.find(key) >= 0);
  const names = new Map<string, string[]>();
  for (const type of student.types) {
    const list = known.filter((key) => labelled.get(key) === type);
    if (list.length >= FEWEST_NAMES) names.set(type, list);
  }
  if (names.size === 0) return finds;
  const fitted = fitSpheres(vectors, names, { method: "unit" });
  for (const { word: key, type } of discover(vectors, fitted)) {
    const stem = key.slice(CAPITAL.length);
    if (key.startsWith(CAPITAL) && !labelled.has(key) && !finds.has(stem)) finds.set(stem, type);
  }
  return finds;
}

/** Its labels of words act through self-training. */
export const spheres: Stage = async (labels, context) => {
  const { inputs, text, student, seed, without } = context;
  if (text.length === 0 || without.includes("self-training")) return labels;
  context.onProgress?.("fitting spheres to the names");
  const sentences = [...text, ...labels.translations.map(({ tokens }) => tokens)];
  const known = [...labels.translations, ...labels.text, ...inputs.train.map(fullLabel)];
  const words = await sphereFinds(student, sentences, known, seed);
  const summary = `Spheres around the known names hold ${counted(words.size, "unlabelled word")}.`;
  record(context, "spheres", summary, [...words.values()], [...words.keys()]);
  return { ...labels, words };
};

/** Scores to add for a sentence: a likely name inside a sphere leans towards that sphere's type. */
export function sphereBonus(tokens: Tokens, { words }: Labels, student: Student): Float32Array {
  const columns = stateCount(student.types.length);
  const bonus = new Float32Array(tokens.length * columns);
  const likely = likelyNames(tokens, student.usage);
  tokens.forEach((word, i) => {
    const type = words.get(formOf(word).stem);
    if (type === undefined || !likely[i]) return;
    const first = i * columns + 4 * student.types.indexOf(type) + 1;
    bonus.fill(BONUS, first, first + 4);
  });
  return bonus;
}
