import { InputError, quote, requireWhole } from "../errors.js";
import { padded } from "../numeric/layers/parameters.js";
import { sharesSpace, type SphereSet } from "../spheres/sphere-set.js";
import type { Sentence } from "../text/corpus.js";
import { learnCutting } from "../text/prose/cutting.js";
import { WordVectors } from "../vectors/word-vectors.js";
import { BiLstmTagger } from "./bilstm-tagger.js";
import { alphabetOf } from "./encode.js";
import type { Feature } from "./feature.js";
import { type FeatureSpec, vectorSpec } from "./features.js";
import { standardised } from "./pretrained/standardise.js";
import { noResources, type TaggerResources } from "./resources.js";
import { type SphereForm, sphereSpecOf } from "./sphere-feature.js";

/** A word's vector; a BiLSTM over its characters; and its shape, such as capitals and digits. */
const PLAIN = ["vectors", "characters", "shape"] as const;
const PRETRAINED = ["elmo", "flair", "ls", "bert"] as const;
export const FEATURE_NAMES = [...PLAIN, ...PRETRAINED];
type PretrainedName = (typeof PRETRAINED)[number];
/** A pretrained feature is English unless `=` gives a file from `pretrain`, or another BERT. */
export type FeatureName = (typeof FEATURE_NAMES)[number] | `${PretrainedName}=${string}`;

export interface DesignOptions {
  /** Needed for the feature `vectors`, and for spheres. */
  vectors?: WordVectors;
  /** What the tagger sees of each word. Default: vectors, characters and shape. */
  features?: readonly (FeatureName | Feature)[];
  /** Spheres that were fitted on these vectors, as one more feature. */
  spheres?: SphereSet;
  /** Uses the spheres only as a feature, in this form. By default they also give new names to train on. */
  form?: SphereForm;
  /** A control: every word gets another word's place in the spheres. */
  shuffled?: boolean;
  /** The LSTM's size in each direction, rounded up to a multiple of four. Default: 100. */
  units?: number;
  onProgress?: (text: string) => void;
  /** @internal */
  resources?: TaggerResources;
}

const noSuchFeature = (name: string): InputError =>
  new InputError(`there is no feature ${quote(name)}; choose from ${FEATURE_NAMES.join(", ")}`);

/** Each chosen feature's kind and source. ELMo comes first, where the network looks for layers. */
export function featureChoices(
  features: readonly string[],
): Map<(typeof FEATURE_NAMES)[number], string | undefined> {
  const choices = features.map((name) => {
    const [, written, source] = /^([^=]*)(?:=(.+))?$/s.exec(name) ?? [];
    const kind = (source ? PRETRAINED : FEATURE_NAMES).find((known) => known === written);
    if (kind) return [kind, source as string | undefined] as const;
    throw noSuchFeature(name);
  });
  const chosen = new Map(choices.sort(([a], [b]) => Number(b === "elmo") - Number(a === "elmo")));
  if (chosen.size < choices.length) throw new InputError("each feature can be chosen only once");
  return chosen;
}

/** An untrained tagger for some sentences. With `ties` it is AutoNER. */
export async function newTagger(
  train: readonly Pick<Sentence, "tokens">[],
  types: Iterable<string>,
  options: DesignOptions & { ties?: boolean },
): Promise<BiLstmTagger> {
  const { spheres, form = "shells", units = 100, ties, resources = noResources } = options;
  const chosen = options.features ?? PLAIN;
  const userFeatures = chosen.filter((feature) => typeof feature !== "string");
  const builtIn = chosen.filter((feature) => typeof feature === "string");
  if (chosen.length === 0) throw noSuchFeature("");
  if (new Set(userFeatures.map(({ name }) => name)).size < userFeatures.length)
    throw new InputError("each feature can be chosen only once");
  const features = featureChoices(builtIn);
  if (!options.vectors && (spheres || features.has("vectors")))
    throw new InputError('word vectors are needed for spheres, and for the feature "vectors"');
  const { vectors = new WordVectors([], 1, new Float32Array()) } = options;
  if (spheres && !sharesSpace(spheres, vectors)) {
    throw new InputError(
      `the spheres were fitted on other vectors (of ${spheres.anchor.vector.length} dimensions, with a vector for ${quote(spheres.anchor.word)} that these lack); fit or map them for these`,
    );
  }
  const specs: FeatureSpec[] = [];
  for (const [kind, source] of features) {
    if (kind === "vectors") specs.push(vectorSpec(vectors));
    else if (kind === "shape") specs.push({ kind });
    else if (kind !== "characters") {
      const spec = await resources.openPretrained(kind, source, { onProgress: options.onProgress });
      specs.push(await standardised(spec, train, resources));
    }
  }
  for (const { name, size } of userFeatures) {
    requireWhole(`the size of the feature ${quote(name)}`, size);
    specs.push({ kind: "user", name, size });
  }
  if (spheres) specs.push(sphereSpecOf(spheres.spheres, vectors, form, options.shuffled ?? false));
  const chinese = train
    .slice(0, 500)
    .flatMap(({ tokens }) => tokens.filter((token) => /\p{sc=Han}/u.test(token)));
  const design = {
    types: [...new Set(types)].sort(),
    alphabet: features.has("characters") ? alphabetOf(train) : null,
    features: specs,
    units: padded(units),
    byCharacter: chinese.length > 20 && chinese.every((token) => Array.from(token).length === 1),
    cutting: learnCutting(train.map(({ tokens }) => tokens)),
    ties,
  };
  return new BiLstmTagger(design, vectors, { features: userFeatures, resources });
}
