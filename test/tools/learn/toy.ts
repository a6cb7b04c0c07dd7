// A made-up language that writes prefixes on its names, as in "uSmith" and "eParis".
import { type Corpus, Random, range, type Sentence, type TextPair } from "../../../tools/index.js";

const words = (text: string) => text.split(" ");
const KNOWN = {
  first: words("John Mary Peter Susan David Anna James Laura"),
  last: words("Smith Day-Lewis Johnson Miller Wilson Taylor Anderson Thompson Lloyd-Jones"),
  LOC: words("Paris London Kenya Brazil Canada Berlin Japan Nigeria"),
  ORG: words("Microsoft UNICEF Toyota NATO Google Samsung"),
};
/** No translation has these. */
const NEW = {
  first: words("Thabo Zanele Sipho Nandi Bongani Lindiwe"),
  last: words("Mkhize Dlamini Ndlovu Khumalo Ngcobo Zungu"),
  LOC: words("Goli Thekwini Mlazi Nongoma Lundi Pitoli"),
  ORG: words("SABC PRASA COSATU SADTU"),
};
const FRAMES = [
  ["PER visited LOC on Monday .", "PER uvakashele LOC ngoMsombuluko ."],
  ["Yesterday PER said that he works for ORG .", "Izolo PER uthe usebenzela ORG ."],
  ["The company ORG opened an office in LOC .", "Inkampani ORG ivule ihhovisi LOC ."],
  ["It rained in LOC all week .", "Line LOC isonto lonke ."],
  ["The children thanked PER .", "Izingane zibonge PER ."],
  ["The children played all week .", "Izingane zidlale isonto lonke ."],
];
const PREFIXES: Record<string, string> = { PER: "u", LOC: "e", ORG: "i" };

function drawn(random: Random, names: typeof KNOWN): { english: string; sentence: Sentence } {
  const pick = (list: string[]) => random.sample(list, 1)[0];
  const [english, frame] = random.sample(FRAMES, 1)[0];
  const filling: Record<string, string | undefined> = {
    PER: `${pick(names.first)} ${pick(names.last)}`,
    LOC: pick(names.LOC),
    ORG: pick(names.ORG),
  };
  const sentence: Sentence = { tokens: [], spans: [] };
  for (const word of words(frame)) {
    const name = filling[word];
    const start = sentence.tokens.length;
    const end = sentence.tokens.push(...words(name ? PREFIXES[word] + name : word));
    if (name) sentence.spans.push({ start, end, type: word });
  }
  return { english: english.replace(/PER|LOC|ORG/g, (type) => filling[type] ?? ""), sentence };
}

export function toyTranslations(size = 300): TextPair[] {
  const random = new Random(1);
  return range(size)
    .map(() => drawn(random, KNOWN))
    .map(({ english, sentence }) => ({ source: english, target: sentence.tokens.join(" ") }));
}

/** Sentences about other people, places and organisations. */
export function toyCorpus(size: number, seed: number): Corpus {
  const random = new Random(seed);
  return range(size).map(() => drawn(random, NEW).sentence);
}

export const toyText = (size = 200) => toyCorpus(size, 2).map(({ tokens }) => tokens);

export const sentenceOf = (text: string) => ({ tokens: words(text) });

export const namesOf = ({ tokens, spans }: Sentence) =>
  spans.map(({ start, end, type }) => `${tokens.slice(start, end).join(" ")}/${type}`);
