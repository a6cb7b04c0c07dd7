import { CAPITAL, type CorpusStatistics, MARK } from "./corpus-statistics.js";
import type { Evidence, Mention } from "./evidence.js";
import { similarity } from "./spelling.js";

const OF_TOKEN = [
  "token",
  "forward",
  "backward",
  "agreed",
  "linked to other words",
  "linked to other entities",
  "spelling",
  "shape odds",
  "capital",
  "mark",
  "frequency",
  "entity elsewhere",
  "letter odds",
  "count gap",
];
const OF_SPAN = [
  "coverage",
  "log coverage",
  "length gap",
  "same token count",
  "whole spelling",
  "usual",
  "open bracket",
  "firmest link",
  "faint spelling",
  "offset",
  "nothing",
];

/** A link of at least this weight is firm. */
const FIRM = 0.5;

/** The names of a candidate's features, in order. None is particular to a language. */
export const FEATURES = [
  ...["inside", "at the ends", "next to it"].flatMap((place) =>
    OF_TOKEN.map((name) => `${name}, ${place}`),
  ),
  ...OF_SPAN,
];

function tokenFeatures(
  { target }: Evidence,
  statistics: CorpusStatistics,
  mention: Mention,
): number[][] {
  const { sentence, forward, backward, agreed, linked, named, spelling } = mention;
  const odds = statistics.shapeOdds(mention.span.type);
  return Array.from(target.sentences[sentence], (word, j) => {
    const shape = statistics.shapes[sentence][j];
    return [
      1,
      forward[j],
      Math.min(1, backward[j]),
      Math.min(1, agreed[j]),
      Math.min(1, linked[j] - agreed[j]),
      Math.min(1, named[j] - agreed[j]),
      2 * Math.max(0, spelling[j] - 0.5),
      odds[shape] / 3,
      shape === CAPITAL ? odds[shape] / 3 : 0,
      Number(shape === MARK),
      Math.log1p(1000 * target.shares[target.stems[word]]) / 4,
      statistics.elsewhere(sentence, j),
      statistics.letterOdds(word),
      Math.min(3, Math.abs(Math.log(target.counts[word] / mention.count))) / 3,
    ];
  });
}

/**
 * Visits each unbroken stretch of the target that could translate a mention, and last the empty
 * one. `features` is overwritten between visits.
 */
export function eachCandidate(
  evidence: Evidence,
  statistics: CorpusStatistics,
  mention: Mention,
  visit: (start: number, end: number, features: Float64Array) => void,
): void {
  const { sentence, span, forward, backward, agreed, spelling } = mention;
  const words = evidence.target.sentences[sentence];
  const tokens = evidence.tokens[sentence];
  const ofToken = tokenFeatures(evidence, statistics, mention);
  const size = span.end - span.start;
  const width = OF_TOKEN.length;
  const features = new Float64Array(FEATURES.length);
  const none = ofToken.at(0)?.map(() => 0) ?? [];
  // A candidate must hold a word whose link or spelling is not far behind the best one's.
  const hints = forward.map((link, j) =>
    Math.max(link, Math.min(1, backward[j]), spelling[j] - 0.5),
  );
  const least = Math.max(0.01, 0.25 * Math.min(1, Math.max(...agreed)) ** 4);
  const isBracket = tokens.map((token) => Number(/^[\p{Ps}\p{Pe}\p{Pi}\p{Pf}"]$/u.test(token)));
  // Given links overrule spelling, and a span cannot start or end on a word that they give to others.
  const isLinked = mention.given && Math.max(...agreed) >= FIRM;
  const isTaken = (j: number): boolean => isLinked && agreed[j] === 0 && mention.linked[j] >= FIRM;
  if (isLinked) hints.set(agreed);
  for (let start = 0, hinted = 0; start < words.length; start++) {
    while (hinted < words.length && (hinted < start || hints[hinted] < least)) hinted++;
    if (hinted >= Math.min(words.length, start + 2 * size + 4) || isTaken(start)) continue;
    features.fill(0);
    let coverage = 0;
    let firmest = 0;
    let brackets = 0;
    let roman = "";
    const first = ofToken[start];
    const before = start > 0 ? ofToken[start - 1] : none;
    for (let j = start; j < Math.min(words.length, start + 2 * size + 4); j++) {
      const last = ofToken[j];
      const after = j + 1 < words.length ? ofToken[j + 1] : none;
      for (let f = 0; f < width; f++) features[f] += last[f];
      coverage += backward[j] / size;
      firmest = Math.max(firmest, Math.min(1, agreed[j]));
      brackets += isBracket[j];
      roman += evidence.target.roman[words[j]];
      if (j < hinted || isTaken(j)) continue;
      for (let f = 0; f < width; f++) {
        features[width + f] = first[f] + last[f];
        features[2 * width + f] = before[f] + after[f];
      }
      const lengthGap = Math.abs(Math.log((roman.length + 2) / (mention.roman.length + 2)));
      const alike = lengthGap < 0.8 ? similarity(roman, mention.roman) : 0;
      const whole = 2 * Math.max(0, alike - 0.5);
      const faint = 4 * Math.max(0, Math.min(0.6, alike) - 0.35);
      const offset = Math.abs((start + j + 1) / 2 / words.length - mention.place);
      const usual = statistics.usual(mention, start, j + 1);
      features.set(
        [
          coverage,
          Math.log(coverage + 0.05) / 3,
          lengthGap,
          Number(j + 1 - start === size),
          whole,
          usual,
          brackets % 2,
          firmest,
          faint,
          offset,
        ],
        3 * width,
      );
      visit(start, j + 1, features);
    }
  }
  features.fill(0)[FEATURES.length - 1] = 1;
  visit(0, 0, features);
}
