import { InputError } from "../../core/io/errors.js";
import { range } from "../../core/numeric/arrays.js";
import { featureChoices, type FeatureName } from "../../core/tagging/design.js";
import { pretrainedFeature } from "../../core/tagging/pretrained/features.js";
import type { Milestone } from "../../core/tagging/pretrained/model-shapes.js";
import { openModel } from "./model-file.js";
import { bertStates, pretrainedSpec } from "./specs.js";

/** A pretrained feature by itself. */
export interface Pretrained {
  /** What a tagger is given for each token of a sentence. ELMo's three layers lie side by side. */
  of: (tokens: readonly string[]) => Promise<Float32Array[]>;
  /** For Flair and ELMo: the perplexity on held-out text as training went on. */
  history: Milestone[];
  /** For LS: the type that each number stands for. */
  types: string[];
}

/**
 * Opens `"flair"`, `"elmo"`, `"ls"` or `"bert"`, or another model as in `"flair=FILE"`. A BERT that
 * cannot be had, or that is not cached while `download` is false, gives a `MissingDataError`.
 */
export async function openPretrained(
  name: FeatureName,
  options: { download?: boolean } = {},
): Promise<Pretrained> {
  const [[kind, source]] = featureChoices([name]);
  if (kind === "vectors" || kind === "characters" || kind === "shape")
    throw new InputError(`the feature ${kind} is not pretrained`);
  const spec = await pretrainedSpec(kind, source, options);
  const { size, of } = pretrainedFeature(spec, bertStates);
  return {
    async of(tokens) {
      const [rows] = await of([tokens]);
      return range(tokens.length).map((i) => rows.subarray(i * size, (i + 1) * size));
    },
    history: kind === "flair" || kind === "elmo" ? (await openModel(kind, source)).history : [],
    types: spec.kind === "ls" ? spec.types : [],
  };
}
