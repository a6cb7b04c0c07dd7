import { count, InputError, quote } from "../errors.js";
import { warn } from "../host.js";
import { Random } from "../numeric/random.js";
import { type Sphere, sphereDistance, sphereScores } from "../spheres/sphere.js";
import { commonType } from "../text/corpus.js";
import { simplified } from "../text/tokenise.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/** A name or word and its translation. Without a type, the source's spheres give it one. */
export interface Pair {
  source: string;
  target: string;
  type?: string;
}

/** A pair's two vectors, and the target's row, which is −1 for the mean of several words. */
export interface Seed {
  x: Float32Array;
  z: Float32Array;
  row: number;
  /** The type of one of the spheres, unless the pair is an ordinary word. */
  type?: string;
}

const FEWEST = 3;

function listed(pairs: readonly string[]): string {
  return pairs.slice(0, 50).map(quote).join(", ") + (pairs.length > 50 ? ", …" : "");
}

/**
 * Types untyped pairs by the sphere that ranks them best. In a list of names each gets a type;
 * in a lexicon, where most words are far from every sphere, only those inside one do.
 */
function guessTypes(seeds: Seed[], spheres: readonly Sphere[], source: WordVectors): void {
  if (seeds.length === 0) return;
  const sorted = spheres.map((sphere) =>
    sphereScores(sphere, source.head(20_000)).sort().reverse(),
  );
  const guesses = seeds.map(({ x }) => {
    const scores = spheres.map((sphere) => 1 - sphereDistance(sphere, x) / sphere.radius);
    const places = sorted.map(
      (all, s) => (all.findLastIndex((other) => other > scores[s]) + 1) / all.length,
    );
    const best = places.indexOf(Math.min(...places));
    return { type: spheres[best].type, score: scores[best], place: places[best] };
  });
  const names = guesses.filter(({ place }) => place < 0.12).length > 0.6 * seeds.length;
  guesses.forEach(({ type, score }, i) => (seeds[i].type = names || score >= 0 ? type : undefined));
}

/** The pairs that both vocabularies have. The others are counted and listed in a warning. */
export function seedsOf(
  pairs: readonly Pair[],
  spheres: readonly Sphere[],
  source: WordVectors,
  target: WordVectors,
): Seed[] {
  const missing: Record<string, string[]> = { source: [], target: [] };
  const untyped: Seed[] = [];
  const seeds = pairs.flatMap((pair) => {
    const written = target.embed(pair.target) ? pair.target : simplified(pair.target);
    const x = source.embed(pair.source);
    const z = target.embed(written);
    if (!x) missing.source.push(pair.source);
    if (!z) missing.target.push(pair.target);
    if (!x || !z) return [];
    const sphere =
      spheres.find(({ type }) => type === pair.type) ??
      spheres.find(({ type }) => commonType(type) === commonType(pair.type ?? ""));
    const seed = { x, z, row: target.find(written), type: sphere?.type };
    if (!pair.type) untyped.push(seed);
    return [seed];
  });
  const lost = Object.entries(missing)
    .filter(([, words]) => words.length > 0)
    .map(([side, words]) => `the ${side} vectors lack ${count(words.length)}: ${listed(words)}`);
  if (seeds.length < FEWEST) {
    const swapped = pairs.filter((pair) => source.embed(pair.target) && target.embed(pair.source));
    if (swapped.length >= FEWEST) lost.push("the columns seem to be swapped");
    const reasons = lost.map((reason) => `; ${reason}`).join("");
    throw new InputError(
      `too few pairs: ${seeds.length} of ${count(pairs.length)} are in both vocabularies, and mapping needs at least ${FEWEST} a type${reasons}`,
    );
  }
  if (lost.length > 0)
    warn(
      `${count(pairs.length - seeds.length)} of ${count(pairs.length)} pairs are missing from a vocabulary, and are left out; ${lost.join("; ")}`,
    );
  guessTypes(untyped, spheres, source);
  return seeds;
}

/** The spheres that the seeds can map. A large lexicon maps all; else a type needs its own pairs. */
export function seededSpheres(seeds: readonly Seed[], spheres: readonly Sphere[]): Sphere[] {
  if (seeds.filter(({ type }) => !type).length >= 100) return [...spheres];
  const sizes = spheres.map((sphere) => seeds.filter(({ type }) => type === sphere.type).length);
  const short = sizes.findIndex((size) => size < FEWEST && (size > 0 || Math.max(...sizes) === 0));
  if (short >= 0) {
    throw new InputError(
      `too few pairs of type ${quote(spheres[short].type)}: ${sizes[short]}, and mapping needs at least ${FEWEST}; give two dozen a type, with the type in a third column`,
    );
  }
  const unseeded = spheres.filter((_, s) => sizes[s] === 0);
  if (unseeded.length > 0)
    warn(
      `no pair has the type ${listed(unseeded.map(({ type }) => type))}, so that sphere is left out`,
    );
  return spheres.filter((_, s) => sizes[s] > 0);
}

/** An alignment's translations as seeds, typed by the spheres that their sources lie in. */
export function seedsFrom(
  translations: readonly number[],
  spheres: readonly Sphere[],
  source: WordVectors,
  target: WordVectors,
): Seed[] {
  const scores = spheres.map((sphere) => sphereScores(sphere, source.head(translations.length)));
  return translations.map((to, row) => {
    const ofRow = scores.map((all) => all[row]);
    const best = Math.max(...ofRow);
    const type = best >= 0 ? spheres[ofRow.indexOf(best)].type : undefined;
    return { x: source.vector(row), z: target.vector(to), row: -1, type };
  });
}

/** `size` pairs of each type, or all that there are. */
export function drawPairs(pairs: readonly Pair[], size: number, seed: number): Pair[] {
  const random = new Random(seed);
  return [...new Set(pairs.map(({ type }) => type))].flatMap((type) =>
    random.sample(
      pairs.filter((pair) => pair.type === type),
      size,
    ),
  );
}
