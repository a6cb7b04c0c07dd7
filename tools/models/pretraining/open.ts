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
import type { HubOptions } from "../hub/hub.js";
import { type Bert, openBert } from "../transformers/bert.js";
import { openModel } from "./model-file.js";

export const DEFAULT_BERT = "bert-base-cased";

let last: { source: string; bert: Bert } | undefined;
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
    if (last?.source !== source && last?.bert.name !== source) {
      const bert = await openBert(source, options);
      await last?.bert.close();
      last = { source, bert };
    }
    return use(last.bert);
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
  return withBert(source ?? DEFAULT_BERT, options, ({ name, sha256, size }) => ({
    kind,
    model: name,
    sha256,
    size,
  }));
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
