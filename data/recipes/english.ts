// Distils the tagger `english` from its teacher: `npm run recipe english`. It goes on where it
// stopped. A new tagger has a new hash, so the stored results that used it must be made again.
import { rm } from "node:fs/promises";
import { Random } from "../../lib/numeric/random.js";
import { openGlove } from "../../tools/io/datasets/glove.js";
import { openWordNet } from "../../tools/io/datasets/wordnet.js";
import { cachePath, packagePath } from "../../tools/io/files/paths.js";
import { openTeacher } from "../../tools/learn/teacher.js";
import { trainTagger } from "../../tools/models/taggers/train.js";
import { withDerived } from "./english/derive.js";
import { casingOf, packedVectors } from "./english/lexicon.js";
import { stocksOf } from "./english/names.js";
import { savePacked } from "./english/pack.js";
import {
  bibleSentences,
  everydaySentences,
  namelessSentences,
  richInNames,
  wikipediaSentences,
} from "./english/text.js";
import { recordInManifest } from "./manifest-entry.js";

const TEACHER = "dslim/bert-base-NER";
/** The teacher's tags are cached after so many sentences. */
const CHUNK = 250;
const WIKIPEDIA_WORDS = 48_000;
const VOCABULARY = 150_000;
/** A sentence is left out if the teacher is less sure than this of one of its names. */
const LEAST_CONFIDENCE = 0.6;
const HELD_OUT = 200;
/** Each round has other names and lines, which teaches more than another epoch does. */
const ROUNDS = 10;
const EPOCHS = 1;

export async function make(): Promise<void> {
  const glove = await openGlove();
  const wikipedia = await wikipediaSentences();
  const casing = casingOf(wikipedia);
  const text = [
    ...(await everydaySentences()),
    ...(await bibleSentences()),
    ...richInNames(wikipedia, glove, WIKIPEDIA_WORDS),
  ];
  const teacher = await openTeacher(TEACHER, { threads: 1 });
  const tagged = [];
  for (let first = 0; first < text.length; first += CHUNK) {
    console.error(`teacher: ${first} of ${text.length} sentences`);
    const chunk = text.slice(first, first + CHUNK).map((tokens) => ({ tokens }));
    tagged.push(...(await teacher.tag(chunk)));
  }
  await teacher.close?.();

  const random = new Random(1);
  const sure = random.sample([
    ...tagged.filter(({ spans }) =>
      spans.every(({ confidence = 1 }) => confidence > LEAST_CONFIDENCE),
    ),
    ...(await namelessSentences(casing)).map((tokens) => ({ tokens, spans: [] })),
  ]);
  const stocks = stocksOf(tagged, await openWordNet(), glove, casing);
  const checkpoint = cachePath("checkpoints", "english.bin");
  const train = withDerived(sure.slice(HELD_OUT), stocks, random, ROUNDS);
  const tagger = await trainTagger(train, sure.slice(0, HELD_OUT), {
    vectors: packedVectors(glove, casing, VOCABULARY),
    epochs: EPOCHS,
    threads: 1,
    checkpoint,
    onEpoch: ({ epoch, dev }) =>
      console.error(`epoch ${epoch}: F1 ${dev.toFixed(1)} against the teacher`),
  });
  await savePacked(packagePath("data", "models", "english.json.gz"), tagger);
  await recordInManifest("english-tagger", "models/english.json.gz");
  await rm(checkpoint);
}
