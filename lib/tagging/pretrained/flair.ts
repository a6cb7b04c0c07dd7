// After Akbik, Blythe and Vollgraf, Contextual String Embeddings for Sequence Labeling.
import { range } from "../../numeric/arrays.js";
import { dense, type Pass } from "../../numeric/layers/dense.js";
import { lstm, lstmShapes } from "../../numeric/layers/lstm.js";
import { block, move, padded, Parameters } from "../../numeric/layers/parameters.js";
import { softmaxLoss } from "../../numeric/layers/softmax.js";
import type { Random } from "../../numeric/random.js";
import { Workspace } from "../../numeric/workspace.js";
import { tally, type Tokens } from "../../text/corpus.js";
import { EDGE, type LanguageModel, numbering } from "./language-model.js";
import type { ModelShape } from "./model-shapes.js";

const LETTER = 48;
const WAYS = ["forward", "backward"];

/** Sentences as characters, with a space between tokens and an edge at each end. */
interface Spelled {
  lengths: number[];
  rows: number[];
  /** By token: the place after its last character, and the place before its first. */
  edges: [number[], number[]];
}

/** Two separate character language models, one for each direction. */
export class Flair implements LanguageModel {
  readonly space = new Workspace();
  readonly parameters: Parameters;
  readonly size: number;
  private readonly numberOf: (letter: string) => number;

  constructor({ alphabet, units }: ModelShape<"flair">) {
    const letters = padded(alphabet.length + 2);
    this.size = 2 * units;
    this.numberOf = numbering(alphabet);
    this.parameters = new Parameters(
      this.space,
      Object.fromEntries(
        WAYS.flatMap((way) =>
          Object.entries({
            [`${way}.letters`]: [letters, LETTER, 1.5],
            ...lstmShapes(way, LETTER, units),
            [`${way}.scores`]: [units + 1, letters, units ** -0.5],
          }),
        ),
      ),
    );
  }

  /**
   * Sets the output's bias to the characters' frequencies. Otherwise half of the units get stuck at
   * one value to serve as that bias, and learning takes ten times as long.
   */
  startFrom(sentences: readonly Tokens[]): void {
    const counts = tally(this.spell(sentences).rows);
    for (const way of WAYS) {
      const { values, rows, columns } = this.parameters.named[`${way}.scores`];
      const logs = range(columns).map((letter) => Math.log(1 + (counts.get(letter) ?? 0)));
      values.set(
        logs.map((log) => log - Math.max(...logs)),
        (rows - 1) * columns,
      );
    }
  }

  loss(sentences: readonly Tokens[], random?: Random): { loss: number; predictions: number } {
    const { space, parameters } = this;
    const { lengths, rows } = this.spell(sentences);
    let loss = 0;
    WAYS.forEach((way, reverse) =>
      space.scope(() => {
        const inputs: number[] = [];
        const targets: number[] = [];
        let first = 0;
        for (const length of lengths) {
          for (let at = first; at < first + length - 1; at++) {
            inputs.push(rows[at + reverse]);
            targets.push(rows[at + 1 - reverse]);
          }
          first += length;
        }
        const hidden = this.read(way, { lengths: lengths.map((n) => n - 1), rows: inputs });
        const scores = dense(space, parameters.named[`${way}.scores`], hidden.outputs);
        loss += softmaxLoss(space, scores.outputs, targets);
        if (!random) return;
        const ofLetters = hidden.back(scores.back(scores.outputs, hidden.outputs.columns), LETTER);
        space.axpy(parameters.named[`${way}.letters`].gradient, ofLetters.values, 1);
      }),
    );
    return { loss, predictions: 2 * (rows.length - lengths.length) };
  }

  /** Each model's state once it has read a word, and the space beyond it. */
  states(sentences: readonly Tokens[]): Float32Array {
    const { space, size } = this;
    const text = this.spell(sentences);
    const tokens = text.edges[0].length;
    return space.scope(() => {
      const states = block(space, tokens, size);
      WAYS.forEach((way, reverse) =>
        space.scope(() => {
          const from = { ...this.read(way, text).outputs, at: space.integers(text.edges[reverse]) };
          move(space, { ...states, column: (reverse * size) / 2 }, from, tokens, size / 2);
        }),
      );
      return states.values.slice();
    });
  }

  private read(way: string, text: Omit<Spelled, "edges">): Pass {
    const { named } = this.parameters;
    const weights = [named[`${way}.input`], named[`${way}.state`]];
    return lstm(this.space, weights, named[`${way}.letters`], text, { reverse: way !== WAYS[0] });
  }

  private spell(sentences: readonly Tokens[]): Spelled {
    const { lengths, rows, edges }: Spelled = { lengths: [], rows: [], edges: [[], []] };
    for (const tokens of sentences) {
      const first = rows.length;
      rows.push(EDGE, this.numberOf(" "));
      for (const token of tokens) {
        edges[1].push(rows.length - 1);
        for (const letter of token.normalize().slice(0, 60)) rows.push(this.numberOf(letter));
        edges[0].push(rows.push(this.numberOf(" ")) - 1);
      }
      lengths.push(rows.push(EDGE) - first);
    }
    return { lengths, rows, edges };
  }
}
