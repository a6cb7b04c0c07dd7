import { dictionaryExamples } from "../../lib/spheres/examples.js";
import { fitSphere } from "../../lib/spheres/fit.js";
import { sphereScores } from "../../lib/spheres/sphere.js";
import { InputError, quote } from "../../lib/errors.js";
import { openNames, openVectors } from "../../tools/io/datasets/open.js";
import { textFiles } from "../../tools/io/datasets/texts.js";
import { type Experiment, rounded } from "../../tools/sweeps/experiment.js";

export interface AmbiguitySettings {
  vectors: string;
  names: string;
  type: string;
}

export interface AmbiguityResult {
  /** For each name that another type lists too: the share of this type's names that it beats. Sorted. */
  standings: number[];
}

/** Fits the paper's sphere to all names of a type, and finds where its ambiguous names lie. */
export const ambiguityExperiment: Experiment<AmbiguitySettings, AmbiguityResult> = {
  name: "ambiguityExperiment",
  module: __filename,
  sources: ({ vectors, names }) => [vectors, ...textFiles(names)],
  async run({ type, ...data }) {
    const vectors = await openVectors(data.vectors, { limit: 50_000 });
    const all = dictionaryExamples(vectors, await openNames(data.names));
    const own = all.find((examples) => examples.type === type);
    if (!own) throw new InputError(`${data.names} has no names of type ${quote(type)}`);
    const elsewhere = new Set(all.flatMap((other) => (other === own ? [] : [...other.names])));
    const scores = sphereScores(fitSphere(own, { method: "paper" }), vectors);
    const worstFirst = [...own.names].sort((a, b) => scores[a] - scores[b]);
    return {
      standings: worstFirst.flatMap((row, beaten) =>
        elsewhere.has(row) ? rounded((beaten + 0.5) / worstFirst.length) : [],
      ),
    };
  },
  check: { tolerances: { standings: 0.02 }, kind: ({ names }) => names, cost: () => 1 },
};
