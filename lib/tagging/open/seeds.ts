// The points that a type's sphere starts from: one for each name that the user gave.
import { centroid, toUnit } from "../../numeric/arrays.js";
import { addTo } from "../../numeric/groups.js";
import { mean } from "../../numeric/statistics.js";
import type { Span, Tokens } from "../../text/corpus.js";
import { cutWords } from "../../text/tokenise.js";
import { overlap, type Stretch } from "../corrections/phrases.js";
import type { ListedName } from "../linear/listed-names.js";
import type { MentionReader, ReadSentence } from "./mention-reader.js";

export interface Seed {
  type: string;
  /** In the space of mentions, and among the states of single words. */
  point: Float32Array;
  wordPoint: Float32Array;
  /** The share of its mentions of which the finder saw at least a part. */
  found: number;
}

/** The weight of a name's mentions in the text, against 1 for its introduction. */
const IN_USE = 0.5;

const IN_FULL = new Map([
  ["per", "person"],
  ["loc", "place"],
  ["org", "organisation"],
]);

/** "One music genre is bebop .": a context for any name, in which its type's own name has a say. */
export function introduction({ words, type }: ListedName): Stretch & { words: string[] } {
  const plain = type.replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]/gu, " ").toLowerCase();
  const before = ["One", ...(IN_FULL.get(plain) ?? plain).split(/\s+/).flatMap(cutWords), "is"];
  return {
    words: [...before, ...words, "."],
    start: before.length,
    end: before.length + words.length,
  };
}

/** A name in the middle of some sentence. It makes no sense there, but it is among words of its language. */
function insertion(name: Tokens, sentence: Tokens): Stretch & { words: string[] } {
  const start = Math.ceil(sentence.length / 2);
  return { words: sentence.toSpliced(start, 0, ...name), start, end: start + name.length };
}

function seedAt(reader: MentionReader, { states, mentions }: ReadSentence, span: Span): Seed {
  const { start, end, type } = span;
  return {
    type,
    point: reader.pointsOf(states, [span])[0],
    wordPoint: toUnit(centroid(reader.wordPoints(states, start, end))),
    found: Number(mentions.some((mention) => overlap(mention, span))),
  };
}

/** A name's seed joins its introduction and its mentions in the text: `known`, by sentence. */
export async function seedsOf(
  reader: MentionReader,
  names: readonly ListedName[],
  text: readonly ReadSentence[],
  known: readonly Span[][],
  inEnglish: boolean,
): Promise<Seed[]> {
  const keyOf = ({ words, type }: ListedName): string =>
    `${type}\t${words.join(" ").toLowerCase()}`;
  const wanted = new Set(names.map(keyOf));
  const inText = new Map<string, Seed[]>();
  text.forEach((sentence, s) => {
    for (const span of known[s]) {
      const key = keyOf({ words: sentence.words.slice(span.start, span.end), type: span.type });
      if (wanted.has(key)) addTo(inText, key, seedAt(reader, sentence, span));
    }
  });
  async function seedsIn(
    some: readonly ListedName[],
    contextOf: (name: ListedName) => Stretch & { words: string[] },
  ): Promise<Seed[]> {
    const contexts = some.map((name) => ({ ...contextOf(name), type: name.type }));
    const sentences = await reader.read(contexts.map(({ words }) => words));
    return contexts.map((context, n) => seedAt(reader, sentences[n], context));
  }
  const introduced = await seedsIn(names, introduction);
  // In an English sentence, the state of another language's word mostly says that it is foreign.
  const absent = inEnglish ? [] : names.filter((name) => !inText.has(keyOf(name)));
  const standIns = await seedsIn(absent, (name) =>
    insertion(name.words, text[names.indexOf(name) % text.length].words),
  );
  return names.map((name, n): Seed => {
    const mentions = inText.get(keyOf(name)) ?? [
      inEnglish ? introduced[n] : standIns[absent.indexOf(name)],
    ];
    const inUse = toUnit(centroid(mentions.map(({ point }) => point)));
    return {
      type: name.type,
      point: toUnit(introduced[n].point.map((value, j) => value + IN_USE * inUse[j])),
      wordPoint: toUnit(centroid(mentions.map(({ wordPoint }) => wordPoint))),
      found: mean(mentions.map(({ found }) => found)),
    };
  });
}
