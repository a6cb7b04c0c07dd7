import { type MapMethod, mapSpheres } from "../../lib/mapping/map.js";
import { drawPairs } from "../../lib/mapping/seeds.js";
import { discover } from "../../lib/spheres/discover.js";
import { corpusExamples } from "../../lib/spheres/examples.js";
import { fitSpheres, type SphereMethod } from "../../lib/spheres/fit.js";
import { openCorpus, openNames, openPairs, openVectors } from "../../tools/io/datasets/open.js";
import { type Experiment, rememberLast } from "../../tools/sweeps/experiment.js";

export interface CandidateSettings {
  source: { vectors: string; names: string };
  /** The target's vectors, and tagged text that only judges. */
  target: { vectors: string; corpora: readonly string[] };
  pairs: string;
  types: readonly string[];
  /** How the source's spheres are fitted. */
  spheres: SphereMethod;
  method: MapMethod;
  seed: number;
}

export interface CandidateResult {
  /** For each type: how many are right, of the best 100 candidates that the corpora contain. */
  precision: Record<string, number>;
}

const DEPTH = 100;

const open = rememberLast(async (data: Omit<CandidateSettings, "method" | "seed">) => {
  const source = await openVectors(data.source.vectors, { limit: 50_000 });
  const target = await openVectors(data.target.vectors, { limit: 50_000 });
  const names = [...(await openNames(data.source.names))];
  const wanted = new Map(names.filter(([type]) => data.types.includes(type)));
  const corpus = (await Promise.all(data.target.corpora.map(openCorpus))).flat();
  return {
    source,
    target,
    pool: await openPairs(data.pairs),
    fitted: fitSpheres(source, wanted, { method: data.spheres }),
    tagged: data.types.map((type) => corpusExamples(target, corpus, type)),
  };
});

/** Maps spheres with one draw of 24 pairs a type, and judges the words nearest their centres. */
export const candidateExperiment: Experiment<CandidateSettings, CandidateResult> = {
  name: "candidateExperiment",
  module: __filename,
  sources: ({ source, target, pairs }) => [
    source.vectors,
    source.names,
    target.vectors,
    ...target.corpora,
    pairs,
  ],
  async run({ method, seed, ...data }) {
    const { source, target, pool, fitted, tagged } = await open(data);
    const drawn = drawPairs(pool, 24, seed);
    const pairs = drawn.filter(({ type }) => !type || data.types.includes(type));
    const { spheres } = await mapSpheres(fitted, source, target, { pairs, method, seed });
    const without = new Map([["seeds", drawn.map((pair) => pair.target)]]);
    const precisions = tagged.map(({ type, names, others }) => {
      const right = new Set(names);
      const known = new Set([...names, ...others]);
      const ofType = spheres.filter((sphere) => sphere.type === type);
      const judged = discover(target, { spheres: ofType }, { top: 2000, without })
        .map(({ word }) => target.find(word))
        .filter((row) => known.has(row))
        .slice(0, DEPTH);
      return [type, judged.filter((row) => right.has(row)).length / DEPTH] as const;
    });
    return { precision: Object.fromEntries(precisions) };
  },
  check: {
    tolerances: { precision: 0.05 },
    kind: ({ method }) => method,
    cost: ({ method, types }) => (method === "grow" ? 5 : types.length),
  },
};
