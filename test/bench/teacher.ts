import { dirname } from "node:path";
import type { Sentence } from "../../lib/text/corpus.js";
import { parseTag, spansOf } from "../../lib/text/tags.js";
import { openCorpus, scoreSpans } from "../../tools/index.js";
import { cores } from "../../tools/io/threads/cores.js";
import { openModelFiles } from "../../tools/models/hub/hub.js";
import { openClassifier } from "../../tools/models/transformers/classifier.js";
import { file } from "../support.js";
import { job, type Line, type Measure, peer } from "./measure.js";

const MODEL = process.env.NAMESPHERE_TEACHER ?? "dslim/bert-base-NER";
const SENTENCES = Number(process.env.NAMESPHERE_TEACHER_SENTENCES ?? 2000);
/** Our kernels get this share of the text, and no peer. */
const KERNELS_SHARE = 0.1;

type Tagged = Pick<Sentence, "spans">[];

/** The folder of the model's files. Both sides read it, so it is fetched before either is timed. */
async function modelFolder(): Promise<string> {
  process.env.NAMESPHERE_OFFLINE = "";
  const classifier = await openClassifier(MODEL);
  await classifier.close();
  const files = await openModelFiles(classifier.name);
  process.env.NAMESPHERE_OFFLINE = "1";
  return dirname(await files.get("config.json"));
}

function peerSpans({ stdout }: Measure): Tagged {
  return (JSON.parse(stdout) as string[][]).map((labels) => ({
    spans: spansOf(labels.flatMap((label) => parseTag(label) ?? [])),
  }));
}

/** A token classifier of the hub on EWT's dev part, on every core. Opening it is not timed. */
export async function* teacher(): AsyncGenerator<Line> {
  const corpus = await openCorpus("ewt/en_ewt-ud-dev.iob2");
  const sentences = corpus.slice(0, SENTENCES).map(({ tokens }) => tokens);
  const model = await modelFolder();
  const textFile = (part: string[][]): string => file("sentences.json", JSON.stringify(part));
  const speed = (part: string[][], { seconds }: Measure): string =>
    `${(part.flat().length / seconds).toFixed(0)} words/s`;
  const agreement = (a: Tagged, b: Tagged): string => scoreSpans(a, b).f1.toFixed(2);
  const spansIn = ({ stdout }: Measure): Tagged => JSON.parse(stdout) as Tagged;

  const text = textFile(sentences);
  const measure = peer("transformers", cores(), "transformers_tag", model, text);
  const float32 = job("teacher", model, text, "float32");
  const withPeer = measure
    ? `, against ${speed(sentences, measure)}; F1 ${agreement(peerSpans(measure), spansIn(float32))} on the peer's tags`
    : "";
  yield {
    task: "teacher, float32",
    ours: float32,
    peer: { name: "transformers", measure },
    remark: speed(sentences, float32) + withPeer,
  };
  const int8 = job("teacher", model, text, "int8");
  yield {
    task: "teacher, int8",
    ours: int8,
    peer: { name: "transformers", measure },
    remark: `${speed(sentences, int8)}; F1 ${agreement(spansIn(float32), spansIn(int8))} on float32's tags`,
  };
  const part = sentences.slice(0, KERNELS_SHARE * sentences.length);
  const kernels = job("teacher", model, textFile(part), "float32", "simd");
  yield { task: "teacher, a tenth on our kernels", ours: kernels, remark: speed(part, kernels) };
}
