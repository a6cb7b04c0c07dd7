// A small language model has hundreds of states, far from zero and mostly of no use for names. As they
// are, they drown the word vectors, and a tagger of few sentences learns them by heart. So each is
// centred, and given a spread well below that of the word vectors' 0.55.
import { range } from "../../numeric/arrays.js";
import { deviation, mean } from "../../numeric/statistics.js";
import type { Sentence } from "../../text/corpus.js";
import type { TaggerResources } from "../resources.js";
import { pretrainedFeature, type PretrainedSpec } from "./features.js";

const SPREAD = 0.15;
/** Keeps a state that hardly moves from being blown up. */
const LEAST_DEVIATION = 0.02;
const SAMPLE = 300;

/** Flair or ELMo with the means and spreads of its states on some sentences. Others stay as they are. */
export async function standardised(
  spec: PretrainedSpec,
  sentences: readonly Pick<Sentence, "tokens">[],
  { bertStates, cachedRows }: TaggerResources,
): Promise<PretrainedSpec> {
  if (spec.kind !== "flair" && spec.kind !== "elmo") return spec;
  const feature = pretrainedFeature(spec, bertStates);
  const stride = Math.ceil(sentences.length / SAMPLE);
  const sample = sentences.filter((_, s) => s % stride === 0).map(({ tokens }) => tokens);
  const states = await cachedRows(feature, sample);
  const columns = range(feature.size).map((column) =>
    states.flatMap((rows) =>
      range(rows.length / feature.size).map((row) => rows[row * feature.size + column]),
    ),
  );
  const means = columns.map(mean);
  const scales = columns.map((values) => SPREAD / (deviation(values) + LEAST_DEVIATION));
  return { ...spec, standardisation: { means, scales } };
}
