// Trains the readers of mentions: `npm run recipe mentions [english] [multilingual]`.
import { gzipSync } from "node:zlib";
import { z } from "zod";
import { Random } from "../../lib/numeric/random.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { MentionReader } from "../../lib/tagging/open/mention-reader.js";
import { type Corpus, groupBy, type Sentence } from "../../lib/text/corpus.js";
import { sentencesOf } from "../../lib/text/prose.js";
import { pathOf } from "../../tools/io/datasets/open.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { readJson, readText } from "../../tools/io/files/read.js";
import { writeAtomic } from "../../tools/io/files/write.js";
import { storedText } from "../../tools/io/formats/json.js";
import { READER_ENCODERS, readerFile, STEP } from "../../tools/models/taggers/readers.js";
import { WordStates } from "../../tools/models/taggers/word-states.js";
import { recordInManifest } from "./manifest-entry.js";

/** A sentence of `text-en` by its line and characters, and its mentions as mentions/guide.md has them. */
const labelSchema = z.object({
  file: z.string(),
  line: z.int(),
  start: z.int(),
  end: z.int(),
  mentions: z.array(z.tuple([z.int(), z.int(), z.string()])),
});

function sentenceOf(lines: readonly string[], label: z.infer<typeof labelSchema>): Sentence {
  // This text has quotation marks for italics. Half lose them, so that titles are found without.
  const unquoted = (label.line + label.start) & 2;
  const placed = sentencesOf(lines[label.line - 1].slice(label.start, label.end))
    .flat()
    .filter(({ token }) => !(unquoted && token === '"'));
  const spans = label.mentions.map(([start, end, type]) => ({
    start: placed.findIndex((token) => token.start === start),
    end: placed.findIndex((token) => token.end === end) + 1,
    type,
  }));
  return inWords({
    tokens: placed.map(({ token }) => token),
    spans: spans.filter(({ start, end }) => start >= 0 && end > start),
  });
}

async function labelledSentences(): Promise<Corpus> {
  const path = packagePath("data", "recipes", "mentions", "labels.json.gz");
  const labels = await readJson(path, "labelled mentions", z.array(labelSchema));
  const corpus: Corpus = [];
  for (const [file, some] of groupBy(labels, (label) => label.file)) {
    const lines = (await readText(await pathOf(`text-en/${file}`))).split("\n");
    corpus.push(...some.map((label) => sentenceOf(lines, label)));
  }
  return new Random(1).sample(corpus);
}

export async function make(chosen: string[]): Promise<void> {
  const corpus = await labelledSentences();
  const sentences = corpus.map(({ tokens }) => tokens);
  for (const [name, { model, layers }] of Object.entries(READER_ENCODERS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const options = { layers, pooling: "mean", onProgress: console.error } as const;
    const encoder = await WordStates.fit(model, sentences, options);
    const reader = new MentionReader(encoder);
    const rivals = await reader.train(corpus, new Random(1));
    await encoder.close();
    const steps = (values: Float32Array): number[] =>
      Array.from(values, (value) => Math.round(value / STEP));
    const text = storedText(readerFile, {
      encoder: encoder.spec,
      finder: steps(reader.finder.weights),
      space: steps(reader.space.weights),
      rivals: rivals.map(steps),
    });
    const file = `models/mentions-${name}.json.gz`;
    await writeAtomic(packagePath("data", file), gzipSync(text, { level: 9 }));
    await recordInManifest(`mentions-${name}`, file);
  }
}
