// More tagged sentences, made without the teacher: from those that it tagged, and from templates.
import { range } from "../../../lib/numeric/arrays.js";
import type { Random } from "../../../lib/numeric/random.js";
import type { Corpus, Sentence } from "../../../lib/text/corpus.js";
import type { Stocks } from "./names.js";
import { capitalised } from "./neighbours.js";
import { DATELINES, HEADLINES, PHRASES, REPORTS, SENTENCES, TABLES } from "./templates.js";

/** An entity, or a single token of the type "O". */
interface Piece {
  tokens: string[];
  type: string;
}

function piecesOf({ tokens, spans }: Sentence): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; at < tokens.length;) {
    const { end = at + 1, type = "O" } = spans.find(({ start }) => start === at) ?? {};
    pieces.push({ tokens: tokens.slice(at, end), type });
    at = end;
  }
  return pieces;
}

function sentenceOf(pieces: readonly Piece[]): Sentence {
  const sentence: Sentence = { tokens: [], spans: [] };
  for (const { tokens, type } of pieces) {
    const end = sentence.tokens.push(...tokens);
    if (type !== "O") sentence.spans.push({ start: end - tokens.length, end, type });
  }
  return sentence;
}

const pick = <T>(items: readonly T[], random: Random): T => items[random.below(items.length)];

function inCapitals(pieces: readonly Piece[]): Piece[] {
  return pieces.map(({ tokens, type }) => ({
    tokens: tokens.map((token) => token.toUpperCase()),
    type,
  }));
}

/** Hyphenated words as single tokens, as many corpora have them. "Paris-based" is then a MISC. */
export function withHyphensJoined(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const before = joined.at(-1);
    const after = pieces.at(at + 1);
    const { tokens, type } = pieces[at];
    if (
      type === "O" &&
      tokens[0] === "-" &&
      before?.tokens.length === 1 &&
      after?.tokens.length === 1 &&
      (before.type === after.type ||
        /^\p{Ll}/u.test(after.tokens[0]) ||
        /^\p{Ll}/u.test(before.tokens[0]))
    ) {
      before.tokens = [`${before.tokens[0]}-${after.tokens[0]}`];
      if (before.type !== "O" || after.type !== "O") before.type = "MISC";
      at++;
    } else joined.push({ tokens: tokens.join(" ").replaceAll(" - ", "-").split(" "), type });
  }
  return joined;
}

/** The stocks from which a place or an organisation is replaced. */
const SUBSTITUTES: Record<string, string[]> = {
  LOC: ["LOC", "LOC", "LOC", "LOC", "town", "country"],
  ORG: ["ORG", "ORG", "ORG", "ORG", "company", "club"],
};

function withOtherNames(pieces: readonly Piece[], stocks: Stocks, random: Random): Piece[] {
  return pieces.map(({ tokens, type }) => {
    if (type === "O" || type === "MISC" || random.uniform() < 0.25) return { tokens, type };
    const personal =
      tokens.length === 1
        ? [pick(["surname", "surname", "surname", "given"], random)]
        : ["given", "surname"];
    const slots = type === "PER" ? personal : [pick(SUBSTITUTES[type], random)];
    return { tokens: slots.flatMap((slot) => pick(stocks[slot], random).split(" ")), type };
  });
}

/** The first words of a sentence, without those that headlines leave out. */
function headlineOf(pieces: readonly Piece[], random: Random): Piece[] {
  const words = pieces.filter(
    ({ tokens, type }) => type !== "O" || !/^(the|an?|is|was|were|ha[sd]|\W+)$/i.test(tokens[0]),
  );
  return [...words.slice(0, 4 + random.below(6)), { tokens: ["."], type: "O" }];
}

function expanded(template: string, stocks: Stocks, random: Random): string {
  const choices = template.split(" ").map((choice) => pick(choice.split("|"), random));
  return choices
    .join(" ")
    .replaceAll("_", " ")
    .replaceAll("#", () => String(random.below(10)))
    .replace(/<(\w+)>/g, (_, slot: string) => {
      if (slot === "Word") return capitalised(pick(stocks.word, random));
      if (slot in PHRASES) return expanded(pick(PHRASES[slot], random), stocks, random);
      return pick(stocks[slot], random);
    });
}

/** One of the lines that a template stands for. */
export function filled(template: string, stocks: Stocks, random: Random): Piece[] {
  const matches = expanded(template, stocks, random).matchAll(/\[([A-Z]+) (.+?) \]|\S+/g);
  return Array.from(matches, (match) => ({
    tokens: (match.at(2) ?? match[0]).split(" "),
    type: match.at(1) ?? "O",
  }));
}

function newswireLine(stocks: Stocks, random: Random): Piece[] {
  const from = (templates: readonly string[]): Piece[] =>
    filled(pick(templates, random), stocks, random);
  const kind = random.uniform();
  if (kind < 0.06) {
    const [place, ...rest] = from(DATELINES);
    return [...inCapitals([place]), ...rest];
  }
  if (kind < 0.16) return inCapitals([...from(["<sport> -"]), ...from(HEADLINES)]);
  if (kind < 0.3) return from(SENTENCES);
  if (kind < 0.48) return from(REPORTS);
  if (kind < 0.56) return inCapitals(from(TABLES));
  if (kind < 0.6)
    return from(TABLES).flatMap((piece) => pick([[piece], inCapitals([piece])], random));
  return from(TABLES);
}

/** A tagged sentence, as it is or with other names, and now and then as a headline too. */
function formsOf(sentence: Sentence, stocks: Stocks, random: Random): Piece[][] {
  // Sentences without a name teach little.
  if (sentence.spans.length === 0 && random.uniform() < 0.6) return [];
  const original = piecesOf(sentence);
  const renamed = random.uniform() < 0.45 ? original : withOtherNames(original, stocks, random);
  const pieces = random.uniform() < 0.6 ? withHyphensJoined(renamed) : renamed;
  const forms = [pieces];
  if (random.uniform() < 0.1) forms.push(inCapitals(headlineOf(pieces, random)));
  if (random.uniform() < 0.05) forms.push(headlineOf(pieces, random));
  return forms;
}

/** For each round and each tagged sentence: new forms of it, and a line of newswire. */
export function withDerived(
  corpus: Corpus,
  stocks: Stocks,
  random: Random,
  rounds: number,
): Corpus {
  return range(rounds)
    .flatMap(() => corpus)
    .flatMap((sentence) => [...formsOf(sentence, stocks, random), newswireLine(stocks, random)])
    .map(sentenceOf);
}
