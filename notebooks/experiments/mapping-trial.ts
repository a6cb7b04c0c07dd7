import {
  ALIGN_METHODS,
  type AlignMethod,
  alignSpaces,
  nearestAlignment,
} from "../../lib/mapping/align.js";
import { FREQUENT } from "../../lib/mapping/carry.js";
import { classify, type Labelled } from "../../lib/mapping/classifiers.js";
import { type MapMethod, type MapOptions, mapSpheres } from "../../lib/mapping/map.js";
import { drawPairs, type Pair } from "../../lib/mapping/seeds.js";
import { procrustes, refined, unitPoints } from "../../lib/mapping/translate.js";
import { volumeOverlap } from "../../lib/mapping/volumes.js";
import { range, type Vector } from "../../lib/numeric/arrays.js";
import type { Points } from "../../lib/numeric/points.js";
import { Random } from "../../lib/numeric/random.js";
import {
  corpusExamples,
  dictionaryExamples,
  type Examples,
  onlyRows,
} from "../../lib/spheres/examples.js";
import { fitSphere, fitSpheres, type SphereMethod } from "../../lib/spheres/fit.js";
import { judge } from "../../lib/spheres/judge.js";
import { type Sphere, sphereScores } from "../../lib/spheres/sphere.js";
import type { SphereSet } from "../../lib/spheres/sphere-set.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openCorpus, openNames, openPairs, openVectors } from "../../tools/io/datasets/open.js";
import { type Experiment, rememberLast, roundedShare } from "../../tools/sweeps/experiment.js";

/** A language's vectors, and its names: a dictionary, or else the tags of some corpora. */
export interface Language {
  vectors: string;
  names?: string;
  corpora?: readonly string[];
}

export interface MappingSettings {
  source: Language & { names: string };
  target: Language;
  /** The pairs that seeds are drawn from; with `reversed`, they have the target first. */
  pairs: string;
  reversed?: boolean;
  /** How the source's spheres are fitted; for the ceiling, the target's. */
  spheres: SphereMethod;
  method: MapMethod | AlignMethod | "k-NN" | "SVM" | "ceiling";
  /** Pairs of each type, or for the two classifiers the target names in all. */
  size: number;
  /** Without pairs: how many runs are made, of which the nearest is kept. Default: one. */
  tries?: number;
  seed: number;
}

export interface MappingResult {
  /** On the target's words at odd rows, without the seeds. Methods were tuned on the even ones. */
  f1: Record<string, number>;
  /**
   * The paper's measure, for spheres like its own: F1 by the volume shared with the sphere that it
   * would fit on the target's names.
   */
  volume?: Record<string, number>;
}

async function examplesOf(
  vectors: WordVectors,
  { names, corpora = [] }: Language,
  types: string[],
): Promise<Examples[]> {
  if (names)
    return dictionaryExamples(vectors, await openNames(names)).filter(({ type }) =>
      types.includes(type),
    );
  const corpus = (await Promise.all(corpora.map(openCorpus))).flat();
  return types.map((type) => corpusExamples(vectors, corpus, type));
}

const open = rememberLast(async (from: MappingSettings["source"], to: Language) => {
  const source = await openVectors(from.vectors, { limit: 50_000 });
  const target = await openVectors(to.vectors, { limit: 50_000 });
  const names = await openNames(from.names);
  const fitted: Partial<Record<SphereMethod, SphereSet>> = {};
  const spheresBy = (method: SphereMethod): SphereSet =>
    (fitted[method] ??= fitSpheres(source, names, { method }));
  const gold = await examplesOf(target, to, [...names.keys()]);
  const ideal = rememberLast(() => gold.map((all) => fitSphere(all, { method: "paper" })));
  return { source, target, spheresBy, ideal, given: dictionaryExamples(source, names), gold };
});
type Data = Awaited<ReturnType<typeof open>>;

/** What may be learned from in the target. The odd rows judge. */
const even = (row: number): boolean => row % 2 === 0;

/** A classifier's scores, from a fifth of the source's names, `size` of the target's, and other words. */
function byClassifier(
  method: "k-NN" | "SVM",
  { source, target, given, gold }: Data,
  pairs: Pair[],
  { size, seed }: MappingSettings,
): Float32Array[] {
  const random = new Random(seed);
  const [xs, zs] = [source, target].map((side) => unitPoints(side, Infinity, true));
  const rows = pairs
    .map((pair) => [source.find(pair.source), target.find(pair.target)])
    .filter((both) => !both.includes(-1));
  const start = procrustes(xs.pick(rows.map(([row]) => row)), zs.pick(rows.map(([, row]) => row)));
  const mapped = xs.times(refined(xs.head(FREQUENT), zs.head(FREQUENT), start, 3));
  const draw = (type: string, side: Points, among: Vector, wanted: number): Labelled[] =>
    random.sample(among, Math.ceil(wanted)).map((row) => ({ type, point: side.row(row) }));
  const named = [
    ...given.flatMap(({ type, names }) => draw(type, mapped, names, names.length / 5)),
    ...gold.flatMap(({ type, names }) => draw(type, zs, names.filter(even), size / gold.length)),
  ];
  // The paper names no negatives. Without any, every word would be given a type.
  const listed = new Set(given.flatMap(({ names }) => [...names]));
  const unlisted = range(xs.size).filter((row) => !listed.has(row));
  const others = [
    ...draw("O", mapped, unlisted, named.length),
    ...draw("O", zs, range(zs.size).filter(even), named.length),
  ];
  const types = gold.map(({ type }) => type);
  return classify(method, [...named, ...others], zs, types, random);
}

const needsNoPairs = (method: string): method is AlignMethod => ALIGN_METHODS.includes(method);

/** The source's spheres mapped to the target, or for the ceiling, spheres fitted there. */
async function targetSpheres(
  method: MapMethod | AlignMethod | "ceiling",
  { source, target, gold, ...data }: Data,
  pool: Pair[],
  { spheres, size, tries, seed }: MappingSettings,
): Promise<Sphere[]> {
  if (method === "ceiling")
    return gold.map((all) => fitSphere(onlyRows(all, even), { method: spheres, seed }));
  const options: MapOptions = needsNoPairs(method)
    ? {
        alignment: await (tries
          ? nearestAlignment(source, target, { method, seed }, tries)
          : alignSpaces(source, target, { method, seed })),
        method: ["metric", "hybrid"].includes(spheres) ? "grow" : "paper",
      }
    : { pairs: drawPairs(pool, size, seed), method };
  return (await mapSpheres(data.spheresBy(spheres), source, target, { ...options, seed })).spheres;
}

/** Finds the target language's names by one method, from one draw of the seeds. */
export const mappingExperiment: Experiment<MappingSettings, MappingResult> = {
  name: "mappingExperiment",
  module: __filename,
  sources: ({ source, target, pairs }) => [
    pairs,
    ...[source, target].flatMap(({ vectors, names, corpora = [] }) => [
      vectors,
      ...(names ? [names] : corpora),
    ]),
  ],
  async run(settings) {
    const { method } = settings;
    const data = await open(settings.source, settings.target);
    const { target, gold } = data;
    const pool = (await openPairs(settings.pairs)).map((pair) =>
      settings.reversed ? { ...pair, source: pair.target, target: pair.source } : pair,
    );
    // All of the pool is left out, so that every method and size is judged on the same words.
    const seeds = new Set(pool.map((pair) => target.find(pair.target)));
    const held = gold.map((all) => onlyRows(all, (row) => !even(row) && !seeds.has(row)));
    const judged = (scores: (Float32Array | undefined)[]): Record<string, number> =>
      Object.fromEntries(
        held.map((all, t) => [all.type, scores[t] ? roundedShare(judge(scores[t], all).f1) : 0]),
      );
    if (method === "k-NN" || method === "SVM")
      return { f1: judged(byClassifier(method, data, pool, settings)) };

    const spheres = await targetSpheres(method, data, pool, settings);
    const found = gold.map(({ type }) => spheres.find((sphere) => sphere.type === type));
    const f1 = judged(found.map((sphere) => sphere && sphereScores(sphere, target)));
    const volume: Record<string, number> = {};
    for (const [t, sphere] of found.entries())
      if (sphere && !sphere.unit && method !== "ceiling")
        volume[sphere.type] = roundedShare(volumeOverlap(sphere, data.ideal()[t]).f1);
    return Object.keys(volume).length > 0 ? { f1, volume } : { f1 };
  },
  check: {
    tolerances: { f1: 0.02, volume: 0.01 },
    kind: ({ method }) => method,
    cost: ({ method, size }) =>
      ["SVM", "adversarial"].includes(method) ? 10 + size : 1 + 1 / size,
  },
};
