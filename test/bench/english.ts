// The English taggers side by side, on one thread:
// `node dist/test/bench/english.js CONLL_DEV [CONLL_TEST]`, after `npm run build`.
import { parseArgs } from "node:util";
import { Random } from "../../lib/numeric/random.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import { type Corpus, withOnlyTypes } from "../../lib/text/corpus.js";
import { scoreSpans } from "../../lib/text/score.js";
import { columns } from "../../tools/cli/terminal.js";
import { openCorpus } from "../../tools/io/datasets/open.js";
import { openTagger } from "../../tools/models/taggers/open.js";
import { type Classifier, openClassifier } from "../../tools/models/transformers/classifier.js";

const TYPES = ["PER", "LOC", "ORG"];
const DEFAULT_TEACHER = "dslim/bert-base-NER";
const TAGGERS = ["english", "dslim/distilbert-NER", DEFAULT_TEACHER, "dslim/bert-large-NER"];
const SAMPLE_WORDS = 12_000;

/** The same random sentences every time. */
function sampleOf(corpus: Corpus): Corpus {
  let words = 0;
  return new Random(1)
    .sample(corpus)
    .filter(({ tokens }) => (words += tokens.length) <= SAMPLE_WORDS);
}

/** F1 in all and by type, and words for each second of processor time. */
async function figures(tagger: SequenceTagger, gold: Corpus): Promise<string[]> {
  const before = process.cpuUsage();
  const tagged = await tagger.tag(gold);
  const { user, system } = process.cpuUsage(before);
  const words = gold.reduce((sum, { tokens }) => sum + tokens.length, 0);
  const score = scoreSpans(withOnlyTypes(gold, TYPES), withOnlyTypes(tagged, TYPES));
  return [
    ...[score, ...TYPES.map((type) => score.types[type])].map(({ f1 }) => f1.toFixed(1)),
    ((1e6 * words) / (user + system)).toFixed(0),
  ];
}

async function main() {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { tagger: { type: "string", multiple: true, default: TAGGERS } },
  });
  const conllDev = positionals.at(0);
  const conllTest = positionals.at(1);
  if (!conllDev) throw new Error("Give CONLL_DEV [CONLL_TEST] [--tagger NAME]…");
  const parts = [
    { part: "CoNLL dev, sample", gold: sampleOf(await openCorpus(conllDev)) },
    { part: "EWT dev, sample", gold: sampleOf(await openCorpus("ewt/en_ewt-ud-dev.iob2")) },
  ];
  // The test part only judges the choice that the dev parts made.
  const finals = conllTest ? [{ part: "CoNLL test", gold: await openCorpus(conllTest) }] : [];
  const rows = [["tagger", "text", "F1", ...TYPES, "words a second"]];
  for (const name of values.tagger) {
    const tagger: SequenceTagger & Partial<Pick<Classifier, "close">> =
      name === "english" ? await openTagger("english") : await openClassifier(name, { threads: 1 });
    const isChosen = name === "english" || name === DEFAULT_TEACHER;
    for (const { part, gold } of isChosen ? [...parts, ...finals] : parts) {
      rows.push([name, part, ...(await figures(tagger, gold))]);
      console.error(rows[rows.length - 1].join("  "));
    }
    await tagger.close?.();
  }
  console.log(columns(rows));
}

void main();
