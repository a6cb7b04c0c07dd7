import { InputError, quote, requireWhole } from "../io/errors.js";
import { padded } from "../numeric/layers/parameters.js";
import { sharesSpace, type SphereSet } from "../spheres/sphere-set.js";
import type { Corpus } from "../text/corpus.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { alphabetOf } from "./batch.js";
import { type FeatureSpec, vectorSpec } from "./features.js";
import { type SphereForm, sphereSpecOf } from "./sphere-feature.js";
import type { Design } from "./tagger.js";

/** A word's vector; a BiLSTM over its characters; and its shape, such as capitals and digits. */
export const FEATURE_NAMES = ["vectors", "characters", "shape"] as const;
export type FeatureName = (typeof FEATURE_NAMES)[number];

export interface DesignOptions {
  vectors: WordVectors;
  /** What the tagger sees of each word. Default: vectors, characters and shape. */
  features?: readonly FeatureName[];
  /** Spheres that were fitted on these vectors, as one more feature. */
  spheres?: SphereSet;
  /** Uses the spheres only as a feature, in this form. By default they also give new names to train on. */
  form?: SphereForm;
  /** A control: every word gets another word's place in the spheres. */
  shuffled?: boolean;
  /** The LSTM's size in each direction, rounded up to a multiple of four. Default: 100. */
  units?: number;
}

export function designOf(train: Corpus, options: DesignOptions): Design {
  const {
    vectors,
    features = ["vectors", "characters", "shape"],
    spheres,
    form = "shells",
    units = 100,
  } = options;
  requireWhole("the number of units", units);
  const unknown = features.find((name) => !FEATURE_NAMES.includes(name));
  if (unknown !== undefined || features.length === 0)
    throw new InputError(
      `there is no feature ${quote(unknown ?? "")}; choose from ${FEATURE_NAMES.join(", ")}`,
    );
  if (spheres && !sharesSpace(spheres, vectors)) {
    throw new InputError(
      `the spheres were fitted on other vectors (of ${spheres.anchor.vector.length} dimensions, with another vector for ${quote(spheres.anchor.word)}); fit or map them for these`,
    );
  }
  const specs = features.flatMap((name): FeatureSpec[] =>
    name === "characters" ? [] : [name === "vectors" ? vectorSpec(vectors) : { kind: name }],
  );
  const chinese = train
    .slice(0, 500)
    .flatMap(({ tokens }) => tokens.filter((token) => /\p{sc=Han}/u.test(token)));
  return {
    types: [...new Set(train.flatMap(({ spans }) => spans.map(({ type }) => type)))].sort(),
    alphabet: features.includes("characters") ? alphabetOf(train) : null,
    features: spheres
      ? [...specs, sphereSpecOf(spheres.spheres, vectors, form, options.shuffled ?? false)]
      : specs,
    units: padded(units),
    byCharacter: chinese.length > 20 && chinese.every((token) => Array.from(token).length === 1),
  };
}
