// What open types know before they are given any name: where mentions are, and how to place them.
import { centroid, toUnit } from "../../numeric/arrays.js";
import { addTo } from "../../numeric/groups.js";
import type { Random } from "../../numeric/random.js";
import { mentionInput, MentionSpace } from "../../spheres/open/mention-space.js";
import { type Corpus, tally, type Tokens } from "../../text/corpus.js";
import type { Stretch } from "../corrections/phrases.js";
import type { Encoder } from "../linear/encoder.js";
import { MentionFinder, statesOf } from "./finder.js";

/** A type with fewer mentions teaches the finder, but not the space. */
const FEWEST_MENTIONS = 8;

/** A stretch of a sentence that may be an entity, as a point of length 1. */
export interface MentionPoint extends Stretch {
  point: Float32Array;
  /** That it is a mention of some type. */
  probability: number;
}

/** A sentence as the reader has read it. */
export interface ReadSentence {
  words: Tokens;
  states: Int8Array;
  mentions: MentionPoint[];
}

export class MentionReader {
  readonly finder: MentionFinder;
  readonly space: MentionSpace;
  private readonly stateSize: number;

  constructor(readonly encoder: Encoder) {
    this.stateSize = encoder.spec.means.length;
    this.finder = new MentionFinder(this.stateSize);
    this.space = new MentionSpace(2 * this.stateSize);
  }

  private inputsOf(bytes: Int8Array, stretches: readonly Stretch[]): Float32Array[] {
    const size = this.stateSize;
    // Only a mention's words and the two beside it count.
    return stretches.map(({ start, end }) => {
      const first = Math.max(0, start - 1);
      const near = statesOf(bytes.subarray(first * size, (end + 1) * size), size);
      return mentionInput(near, start - first, end - first);
    });
  }

  /** The points of some stretches of one sentence. */
  pointsOf(states: Int8Array, stretches: readonly Stretch[]): Float32Array[] {
    return stretches.length > 0 ? this.space.pointsOf(this.inputsOf(states, stretches)) : [];
  }

  /** Each word's own state at length 1, for types that the finder does not know. */
  wordPoints(states: Int8Array, start = 0, end = Infinity): Float32Array[] {
    const size = this.stateSize;
    return statesOf(states.subarray(start * size, end * size), size)
      .unit()
      .rows();
  }

  /** With `cached`, the encoder's states are kept. */
  async read(sentences: readonly Tokens[], cached = true): Promise<ReadSentence[]> {
    const states = await this.encoder.of(sentences, cached);
    return this.finder.find(states).map((spans, s) => ({
      words: sentences[s],
      states: states[s],
      mentions: this.pointsOf(states[s], spans).map((point, m) => {
        const { start, end, confidence: probability = 1 } = spans[m];
        return { start, end, point, probability };
      }),
    }));
  }

  /** Trains both parts on sentences with many types, and returns the centres of those types. */
  async train(corpus: Corpus, random: Random): Promise<Float32Array[]> {
    const states = await this.encoder.of(
      corpus.map(({ tokens }) => tokens),
      true,
    );
    this.finder.train(
      corpus.map((sentence, s) => ({ ...sentence, states: states[s] })),
      random,
    );
    const counts = tally(corpus.flatMap(({ spans }) => spans.map(({ type }) => type)));
    const types = [...counts].flatMap(([type, times]) => (times >= FEWEST_MENTIONS ? type : []));
    const kept = corpus.map(({ spans }) => spans.filter(({ type }) => types.includes(type)));
    const inputs = kept.flatMap((spans, s) => this.inputsOf(states[s], spans));
    const labels = kept.flat().map(({ type }) => types.indexOf(type));
    this.space.train(inputs, labels, random);
    const byType = new Map<number, Float32Array[]>();
    this.space.pointsOf(inputs).forEach((point, i) => addTo(byType, labels[i], point));
    return Array.from(byType.values(), (points) => toUnit(centroid(points)));
  }
}
