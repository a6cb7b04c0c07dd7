// Opens the pretrained models that a tagger's features come from.
import { InputError } from "../../../lib/errors.js";
import { range } from "../../../lib/numeric/arrays.js";
import { featureChoices, type FeatureName } from "../../../lib/tagging/design.js";
import {
  pretrainedFeature,
  type PretrainedKind,
  type PretrainedSpec,
} from "../../../lib/tagging/pretrained/features.js";
import type { Milestone } from "../../../lib/tagging/pretrained/model-shapes.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import { hashFile } from "../../io/files/read.js";
import type { HubOptions } from "../hub/hub.js";
import { openTransformer, type Transformer } from "../transformers/transformer.js";
import { openModel } from "./model-file.js";

export const DEFAULT_BERT = "bert-base-cased";

type Bert = Transformer & { source: string; sha256: string };
let last: Bert | undefined;
let lastUse: Promise<unknown> = Promise.resolve();

/**
 * The last BERT stays open, since a tagger's design and its feature both need it. Uses take turns,
 * so that none is closed while it runs.
 */
function withBert<T>(
  source: string,
  options: HubOptions | undefined,
  use: (bert: Bert) => T | Promise<T>,
): Promise<T> {
  const result = lastUse.then(async () => {
    if (last?.source !== source && last?.name !== source) {
      const bert = await openTransformer(source, options);
      await last?.close();
      last = { ...bert, source, sha256: await hashFile(bert.weightsPath) };
    }
    return use(last);
  });
  lastUse = result.catch(() => undefined);
  return result;
}

export async function pretrainedSpec(
  kind: PretrainedKind,
  source?: string,
  options?: HubOptions,
): Promise<PretrainedSpec> {
  if (kind !== "bert") {
    const { shape, weights } = await openModel(kind, source);
    return { ...shape, weights };
  }
  const { name, sha256, size } = await withBert(source ?? DEFAULT_BERT, options, (bert) => bert);
  return { kind, model: name, sha256, size };
}

export function bertStates(
  { model, sha256 }: { model: string; sha256: string },
  sentences: readonly Tokens[],
): Promise<Float32Array[]> {
  return withBert(model, undefined, (bert) => {
    if (bert.sha256 !== sha256)
      throw new InputError(`${model}: these are not the weights that the tagger learned on`);
    return bert.states(sentences);
  });
}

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
