// A user's own types: whatever lies in a sphere is an entity of its type.
import { sigmoid } from "../../numeric/arrays.js";
import { mean } from "../../numeric/statistics.js";
import { nearestSphere, WORTH } from "../../spheres/open/grow.js";
import type { Sphere } from "../../spheres/sphere.js";
import type { Span, Tokens } from "../../text/corpus.js";
import { isWord } from "../../text/tokenise.js";
import { overlap } from "../corrections/phrases.js";
import type { MentionPoint, MentionReader, ReadSentence } from "./mention-reader.js";

/** A stretch with the type of the nearest centre. */
export interface Guess extends Span {
  /** In radii. */
  distance: number;
  confidence: number;
  /** Whether it is an entity. If not, it is a near miss. */
  caught: boolean;
}

/** How fast confidence grows from a half at the surface, for each radius inwards. */
const STEEPNESS = 5;
const confidenceAt = (distance: number): number => sigmoid(STEEPNESS * (1 - distance));

/** A mention inside a sphere is caught, unless the finder doubts it or other centres are about as near. */
export function guessOf(spheres: readonly Sphere[], mention: MentionPoint): Guess {
  const { start, end, point, probability } = mention;
  const { type, distance, share } = nearestSphere(spheres, point);
  const confidence = probability * share * confidenceAt(distance);
  return {
    start,
    end,
    type,
    distance,
    confidence,
    caught: distance <= 1 && probability * share > WORTH,
  };
}

export class OpenTypes {
  constructor(
    readonly reader: MentionReader,
    /** Over mentions, and over single words. */
    readonly spheres: readonly Sphere[],
    readonly wordSpheres: readonly Sphere[],
  ) {}

  /** Words in one sphere make one entity if they are neighbours, or have one word between them. */
  private wordRuns(words: Tokens, states: Int8Array): Guess[] {
    if (this.wordSpheres.length === 0) return [];
    const runs: (Span & { distances: number[] })[] = [];
    this.reader.wordPoints(states).forEach((point, at) => {
      const { type, distance } = nearestSphere(this.wordSpheres, point);
      if (distance > 1 || !isWord(words[at])) return;
      const last = runs.at(-1);
      if (last?.type !== type || last.end < at - 1)
        runs.push({ start: at, end: at + 1, type, distances: [distance] });
      else Object.assign(last, { end: at + 1 }).distances.push(distance);
    });
    return runs.map(({ distances, ...span }) => {
      const distance = mean(distances);
      return { ...span, distance, confidence: confidenceAt(distance), caught: true };
    });
  }

  /** One sentence's catches and near misses, none of which overlap. */
  guessesIn({ words, states, mentions }: ReadSentence): Guess[] {
    const typed = mentions.map((mention) => guessOf(this.spheres, mention));
    const caught = typed.filter((guess) => guess.caught);
    const runs = this.wordRuns(words, states).filter(
      (run) => !caught.some((span) => overlap(span, run)),
    );
    return [...runs, ...typed.filter((span) => !runs.some((run) => overlap(span, run)))];
  }

  async guesses(sentences: readonly Tokens[], cached: boolean): Promise<Guess[][]> {
    return (await this.reader.read(sentences, cached)).map((sentence) => this.guessesIn(sentence));
  }
}
