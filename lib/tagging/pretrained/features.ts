// The features that come from pretrained models.
import { z } from "zod";
import type { Tokens } from "../../text/corpus.js";
import { inRuns } from "../batch.js";
import type { FeatureColumns } from "../feature.js";
import { Elmo, ELMO_LAYERS } from "./elmo.js";
import { Flair } from "./flair.js";
import { type LanguageModel, setWeights } from "./language-model.js";
import { lexicalSimilarity } from "./ls.js";
import { type ModelKind, type ModelShape, modelShapes } from "./model-shapes.js";

const standardisation = z
  .object({ means: z.array(z.number()), scales: z.array(z.number()) })
  .refine(({ means, scales }) => means.length === scales.length, "its lists differ in length")
  .optional();

/** A tagger holds our own models whole, with a file of floats for the weights, and BERT by name. */
export const pretrainedSpecs = <T>(weights: z.ZodType<T>) =>
  [
    modelShapes.flair.extend({ weights, standardisation }),
    modelShapes.elmo.extend({ weights, standardisation }),
    modelShapes.ls.extend({ weights }),
    z.object({ kind: z.literal("bert"), model: z.string(), sha256: z.string(), size: z.int() }),
  ] as const;
export type PretrainedSpec = z.infer<ReturnType<typeof pretrainedSpecs<Float32Array>>[number]>;

export type PretrainedKind = ModelKind | "bert";

/** For each sentence, a row for each token, from the model of that name and hash. */
export type BertStates = (
  bert: { model: string; sha256: string },
  sentences: readonly Tokens[],
) => Promise<Float32Array[]>;

/** Taggers that were saved without a standardisation learned on states of these sizes. */
const GAIN = { flair: 1.5, elmo: 1 };

export const languageModelOf = (shape: ModelShape<"flair" | "elmo">): LanguageModel =>
  shape.kind === "flair" ? new Flair(shape) : new Elmo(shape);

export function pretrainedFeature(spec: PretrainedSpec, bertStates: BertStates): FeatureColumns {
  if (spec.kind === "ls") return lexicalSimilarity(spec, spec.weights);
  if (spec.kind === "bert") {
    return {
      size: spec.size,
      contextual: true,
      cacheKey: { name: `bert-${spec.sha256.slice(0, 16)}`, transformer: spec.model },
      of: (sentences) => bertStates(spec, sentences),
    };
  }
  const model = languageModelOf(spec);
  setWeights(model.parameters, spec.weights);
  return {
    size: model.size,
    standardisation: spec.standardisation,
    layers: spec.kind === "elmo" ? ELMO_LAYERS : undefined,
    contextual: true,
    cacheKey: { name: spec.kind, weights: spec.weights },
    of: (sentences) =>
      Promise.resolve(
        inRuns(sentences, ({ length }) => length, { tokens: 1000 }).flatMap((run) => {
          const states = model.states(run);
          for (let i = 0; i < states.length; i++) states[i] *= GAIN[spec.kind];
          let at = 0;
          return run.map(({ length }) => states.subarray(at, (at += length * model.size)));
        }),
      ),
  };
}
