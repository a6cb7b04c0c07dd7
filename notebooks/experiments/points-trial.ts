// A text's mentions as points, for pages that cannot run the encoder.
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { openSentences } from "../../tools/io/datasets/texts.js";
import { openReader, READER_ENCODERS } from "../../tools/models/taggers/readers.js";
import type { Experiment } from "../../tools/sweeps/experiment.js";

export interface PointsSettings {
  /** A file of English prose. */
  text: string;
}

export interface PointsResult {
  /** The words of each sentence. */
  words: string[][];
  mentions: { name: string; sentence: number; start: number; end: number; point: number[] }[];
  /** The centres of the types on which the space was learned. */
  rivals: number[][];
}

const short = (point: Float32Array): number[] =>
  Array.from(point, (value) => Number(value.toFixed(3)));

export const pointsExperiment: Experiment<PointsSettings, PointsResult> = {
  name: "pointsExperiment",
  module: __filename,
  sources: ({ text }) => [text, "mentions-english"],
  models: () => [READER_ENCODERS.english.model],
  async run({ text }) {
    const words = (await openSentences([text])).map((tokens) => inWords({ tokens }).tokens);
    const { reader, rivals } = await openReader("english", words, { threads: 1 });
    const sentences = await reader.read(words).finally(() => reader.encoder.close());
    const mentions = sentences.flatMap((found, sentence) =>
      found.mentions.map(({ start, end, point }) => {
        const name = words[sentence].slice(start, end).join(" ");
        return { name, sentence, start, end, point: short(point) };
      }),
    );
    return { words, mentions, rivals: rivals.map(short) };
  },
  check: { tolerances: { words: 0, rivals: 0 }, kind: () => "points", cost: () => 20 },
};
