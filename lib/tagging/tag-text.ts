import type { Corpus } from "../text/corpus.js";
import { sentencesOf } from "../text/prose.js";
import type { Tagger } from "./tagger.js";

/** An entity in prose. Offsets count Unicode characters from 0, and `end` is one past the last. */
export interface TextEntity {
  start: number;
  end: number;
  type: string;
  text: string;
}

export interface TaggedText {
  sentences: Corpus;
  entities: TextEntity[];
}

/** Cuts each text into sentences and tokens, and tags them. */
export async function tagTexts(tagger: Tagger, texts: readonly string[]): Promise<TaggedText[]> {
  const placed = texts.map((text) => sentencesOf(text, tagger.byCharacter));
  const tagged = await tagger.tag(
    placed.flat().map((sentence) => ({ tokens: sentence.map(({ token }) => token) })),
  );
  let next = 0;
  return texts.map((text, t) => {
    const sentences = tagged.slice(next, (next += placed[t].length));
    let [units, characters] = [0, 0];
    const offset = (at: number): number =>
      (characters += Array.from(text.slice(units, (units = at))).length);
    const entities = sentences.flatMap(({ spans }, s) =>
      spans.map(({ start, end, type }) => {
        const [from, to] = [placed[t][s][start].start, placed[t][s][end - 1].end];
        return { start: offset(from), end: offset(to), type, text: text.slice(from, to) };
      }),
    );
    return { sentences, entities };
  });
}
