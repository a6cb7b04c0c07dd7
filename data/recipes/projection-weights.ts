// Fits data/projection-weights.json: `npm run recipe projection-weights`. Ewondo, German and
// Spanish are left out, so that they can test the result.
import { Matrix } from "ml-matrix";
import { dot } from "../../lib/numeric/arrays.js";
import { sum } from "../../lib/numeric/statistics.js";
import { eachCandidate, FEATURES } from "../../lib/projection/candidates.js";
import { rankOptions } from "../../lib/projection/choose.js";
import { CorpusStatistics } from "../../lib/projection/corpus-statistics.js";
import { type Evidence, gatherEvidence, type Mention } from "../../lib/projection/evidence.js";
import { newtonStep } from "../../lib/spheres/logistic.js";
import { type Corpus, type Span, withFourTypes } from "../../lib/text/corpus.js";
import { openCorpus } from "../../tools/io/datasets/open.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { writeAtomic } from "../../tools/io/files/write.js";

/** A mention's candidates, and which of them is right. */
interface Choice {
  candidates: Float64Array[];
  right: number;
}

const TEXTS = [
  ["europarl/en-europarl.test.conll02", "europarl/it-europarl.test.conll02"],
  ...["pt", "sv", "ru", "zh"].map((code) => [
    "pud/en_pud-ud-test.iob2",
    `pud/${code}_pud-ud-test.iob2`,
  ]),
];
const RIDGE = 1;

/** Pairs a sentence's mentions with its gold entities, one to one, the best linked first. */
function partners(mentions: readonly Mention[], gold: readonly Span[]): Map<Mention, Span> {
  const all = mentions.flatMap((mention) =>
    gold.flatMap((span) => {
      const within = (links: Float32Array): number[] => [...links.subarray(span.start, span.end)];
      // The two sides were tagged apart, and often differ on a type.
      const sameType = Number(span.type === mention.span.type);
      const link = sum([mention.forward, mention.backward].flatMap(within)) + sameType;
      return link >= 1 ? [{ mention, span, link }] : [];
    }),
  );
  const paired = new Map<Mention, Span>();
  for (const { mention, span } of all.sort((a, b) => b.link - a.link)) {
    if (!paired.has(mention) && ![...paired.values()].includes(span)) paired.set(mention, span);
  }
  return paired;
}

function choicesOf(evidence: Evidence, statistics: CorpusStatistics, gold: Corpus): Choice[] {
  return evidence.mentions.flatMap((mentions, s) => {
    const paired = partners(mentions, gold[s].spans);
    return mentions.flatMap((mention) => {
      const choice: Choice = { candidates: [], right: -1 };
      const wanted = paired.get(mention) ?? { start: 0, end: 0 };
      eachCandidate(evidence, statistics, mention, (start, end, features) => {
        if (start === wanted.start && end === wanted.end) choice.right = choice.candidates.length;
        choice.candidates.push(features.slice());
      });
      return choice.right < 0 ? [] : choice;
    });
  });
}

/** The softmax weights of greatest penalised likelihood, by damped Newton steps. */
function fitSoftmax(choices: readonly Choice[]): number[] {
  const d = FEATURES.length;
  const weights = new Float64Array(d);
  for (let round = 0; round < 12; round++) {
    const gradient = weights.map((weight) => RIDGE * weight);
    const hessian = new Float64Array(d * d);
    for (const { candidates, right } of choices) {
      const odds = candidates.map((features) => Math.exp(dot(weights, features)));
      const total = sum(odds);
      const expected = new Float64Array(d);
      candidates.forEach((features, c) => {
        for (let f = 0; f < d; f++) expected[f] += (odds[c] / total) * features[f];
      });
      for (let f = 0; f < d; f++) gradient[f] += expected[f] - candidates[right][f];
      candidates.forEach((features, c) => {
        for (let f = 0; f < d && odds[c] > total / 1000; f++) {
          const scaled = (odds[c] / total) * (features[f] - expected[f]);
          for (let g = 0; g <= f; g++) hessian[f * d + g] += scaled * (features[g] - expected[g]);
        }
      });
    }
    const symmetric = hessian.map(
      (_, at) => hessian[Math.max(at, (at % d) * d + Math.floor(at / d))],
    );
    const curvature = Matrix.eye(d, d, RIDGE).add(Matrix.from1DArray(d, d, symmetric));
    const step = newtonStep(curvature, Array.from(gradient));
    step.forEach((value, f) => (weights[f] -= Math.min(1, 0.2 + round / 6) * value));
  }
  return Array.from(weights, (weight) => Number(weight.toFixed(3)));
}

/** Fits the weights of both passes on parallel texts that are tagged on both sides. */
export function fitProjectionWeights(texts: readonly Corpus[][]): number[][] {
  const all = texts.map(([source, target]) => gatherEvidence(source, target));
  const fit = (statistics: CorpusStatistics[]): number[] =>
    fitSoftmax(all.flatMap((evidence, i) => choicesOf(evidence, statistics[i], texts[i][1])));
  const statistics = all.map((evidence) => new CorpusStatistics(evidence));
  const first = fit(statistics);
  const guesses = all.map((evidence, i) => rankOptions(evidence, statistics[i], first));
  return [first, fit(all.map((evidence, i) => new CorpusStatistics(evidence, guesses[i])))];
}

export async function make(): Promise<void> {
  const open = async (side: string): Promise<Corpus> => withFourTypes(await openCorpus(side));
  const texts = await Promise.all(TEXTS.map((sides) => Promise.all(sides.map(open))));
  const passes = fitProjectionWeights(texts);
  const weights = FEATURES.map((name, f) => [name, passes.map((pass) => pass[f])]);
  const text = JSON.stringify(Object.fromEntries(weights)).replaceAll("],", "],\n");
  await writeAtomic(packagePath("data", "projection-weights.json"), `${text}\n`);
}
