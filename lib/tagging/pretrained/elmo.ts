// After Peters et al., Deep Contextualized Word Representations.
import { range } from "../../numeric/arrays.js";
import { highway, pooledConvolution } from "../../numeric/layers/convolution.js";
import { dense, type Pass } from "../../numeric/layers/dense.js";
import { biLstmShapes, lstm, type Sequences } from "../../numeric/layers/lstm.js";
import { type Block, block, move, padded, Parameters } from "../../numeric/layers/parameters.js";
import { wordLoss } from "../../numeric/layers/softmax.js";
import { standardise } from "../../numeric/layers/standardise.js";
import type { Random } from "../../numeric/random.js";
import { Workspace } from "../../numeric/workspace.js";
import type { Tokens } from "../../text/corpus.js";
import { EDGE, type LanguageModel, numbering } from "./language-model.js";
import type { ModelShape } from "./model-shapes.js";

/** The word's own vector from its characters, and two LSTMs above it. */
export const ELMO_LAYERS = 3;
const LETTER = 16;
const WINDOW = 4;
const WAYS = ["forward", "backward"];
/** Stands before and after each sentence. No token is empty. */
const BOUNDARY = "";

/** A word language model in both directions. They share their character input and their softmax. */
export class Elmo implements LanguageModel {
  readonly space = new Workspace();
  readonly parameters: Parameters;
  readonly size: number;
  private readonly units: number;
  private readonly letterOf: (letter: string) => number;
  private readonly wordOf: (word: string) => number;

  constructor({ alphabet, words, units }: ModelShape<"elmo">) {
    this.units = units;
    this.size = ELMO_LAYERS * 2 * units;
    this.letterOf = numbering(alphabet);
    this.wordOf = numbering(words);
    this.parameters = new Parameters(this.space, {
      letters: [alphabet.length + 2, LETTER, 1],
      filters: [WINDOW * LETTER + 1, 2 * units, (WINDOW * LETTER) ** -0.5],
      highway: [2 * units + 1, 4 * units, (2 * units) ** -0.5],
      projection: [2 * units + 1, units, units ** -0.5],
      ...biLstmShapes("first", units, units),
      ...biLstmShapes("second", units, units),
      words: [padded(words.length + 2), units + 4, units ** -0.5],
    });
  }

  loss(sentences: readonly Tokens[], random?: Random): { loss: number; predictions: number } {
    const { space, units } = this;
    const texts = [
      sentences.flatMap((tokens) => [BOUNDARY, ...tokens]),
      sentences.flatMap((tokens) => [...tokens, BOUNDARY]),
    ];
    const lengths = sentences.map(({ length }) => length + 1);
    const targets = [...texts[1], ...texts[0]].map((word) => (word ? this.wordOf(word) : EDGE));
    return space.scope(() => {
      const { rowOf, ...spelled } = this.spell(texts[0]);
      const ways = WAYS.map((way, i) =>
        this.read(way, spelled.outputs, { lengths, rows: texts[i].map(rowOf) }),
      );
      const top = block(space, targets.length, units);
      const half = texts[0].length * units;
      ways.forEach(({ outputs }, i) => top.values.set(outputs.values, i * half));
      const { loss, back } = wordLoss(space, this.parameters.named.words, top, targets, random);
      if (random) {
        const { values } = back();
        const [first, second] = ways.map((way, i) =>
          way.back({ values: values.subarray(i * half, (i + 1) * half), columns: units }, units),
        );
        space.axpy(first.values, second.values, 1);
        spelled.back(first, 0);
      }
      return { loss, predictions: targets.length };
    });
  }

  /** The three layers side by side, each with both directions. */
  states(sentences: readonly Tokens[]): Float32Array {
    const { space, units, size } = this;
    const text = sentences.flatMap((tokens) => [BOUNDARY, ...tokens, BOUNDARY]);
    const lengths = sentences.map(({ length }) => length + 2);
    let end = 0;
    const places = lengths.flatMap((length) => {
      end += length;
      return range(length - 2).map((i) => end - length + 1 + i);
    });
    return space.scope(() => {
      const { rowOf, outputs: words } = this.spell(text);
      const rows = text.map(rowOf);
      const states = block(space, places.length, size);
      const [at, wordRows] = [places, places.map((i) => rows[i])].map((list) =>
        space.integers(list),
      );
      WAYS.forEach((way, i) => {
        const { below, outputs } = this.read(way, words, { lengths, rows });
        [
          { ...words, at: wordRows },
          { ...below, at },
          { ...outputs, at },
        ].forEach((from, layer) =>
          move(space, { ...states, column: (2 * layer + i) * units }, from, places.length, units),
        );
      });
      return states.values.slice();
    });
  }

  /** A row for each distinct word, from its characters: filters, a highway and a projection. */
  private spell(text: Tokens): Pass & { rowOf: (word: string) => number } {
    const { space } = this;
    const { named } = this.parameters;
    const words = [...new Set(text)];
    const rows = new Map(words.map((word, i) => [word, i]));
    const spellings = words.map((word) => [
      EDGE,
      EDGE,
      ...Array.from(word.normalize().slice(0, 30), this.letterOf),
      EDGE,
      EDGE,
    ]);
    const pooled = pooledConvolution(space, named.letters, named.filters, spellings);
    // Left free, these vectors grow until they jam the LSTM's gates.
    const steps: ((x: Block) => Pass)[] = [
      (x) => standardise(space, x),
      (x) => highway(space, named.highway, x),
      (x) => dense(space, named.projection, x),
      (x) => standardise(space, x),
    ];
    const whole = steps.reduce((below, step): Pass => {
      const { outputs, back } = step(below.outputs);
      return { outputs, back: (gradient) => below.back(back(gradient, below.outputs.columns), 0) };
    }, pooled);
    return { ...whole, rowOf: (word) => rows.get(word) ?? 0 };
  }

  /** One direction's two LSTMs. The lower one's output is added to the upper one's. */
  private read(way: string, words: Block, text: Sequences): Pass & { below: Block } {
    const { space, units } = this;
    const { named } = this.parameters;
    const layer = (name: string, x: Block, sequences: Sequences): Pass =>
      lstm(space, [named[`${name}.${way}.input`], named[`${name}.${way}.state`]], x, sequences, {
        reverse: way !== WAYS[0],
      });
    const first = layer("first", words, text);
    const second = layer("second", first.outputs, { lengths: text.lengths });
    space.axpy(second.outputs.values, first.outputs.values, 1);
    return {
      below: first.outputs,
      outputs: second.outputs,
      back(gradient) {
        const ofFirst = second.back(gradient, units);
        space.axpy(ofFirst.values, gradient.values, 1);
        return first.back(ofFirst, units);
      },
    };
  }
}
