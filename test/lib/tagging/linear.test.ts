import assert from "node:assert/strict";
import { test } from "node:test";
import { allowed as isValidMove } from "../../../lib/tagging/crf.js";
import { inWords } from "../../../lib/tagging/linear/linear-tagger.js";
import { LinearCrf } from "../../../lib/tagging/linear/model.js";
import { candidatesOf } from "../../../lib/tagging/linear/spans.js";
import { gradientOf } from "../../../lib/tagging/linear/train.js";
import { likelyNames, usageOf } from "../../../lib/tagging/linear/usage.js";
import { formOf } from "../../../lib/tagging/linear/word-form.js";
import { type Random, range } from "../../../tools/index.js";
import { close, forSeeds, normals } from "../../support.js";

const TYPES = ["LOC", "PER"];
const TAGS = 9;
const EDGE = TAGS;
const WORDS = 3;
const STATE_SIZE = 8;

function randomCase(random: Random) {
  const model = new LinearCrf({ types: TYPES.length, features: 5, stateSize: STATE_SIZE });
  model.weights.set(normals(random, model.weights.length));
  model.updateMoves();
  const observation = {
    // The last feature is past the model's own.
    ids: Int32Array.of(0, 1, 0, 2, 3, 4, 9),
    starts: Int32Array.of(0, 2, 5, 7),
    states: Int8Array.from(normals(random, WORDS * STATE_SIZE), (value) => 30 * value),
  };
  return { model, observation };
}

/** Every valid path with its weight, from the model's definition. */
function paths({ model, observation }: ReturnType<typeof randomCase>) {
  const { columns, transitions, ofFeatures, ofStates } = model;
  const { ids, starts, states } = observation;
  function score(word: number, tag: number) {
    const own = [...ids.subarray(starts[word], starts[word + 1])].filter((id) => id < 5);
    const terms = [
      ...own.map((id) => ofFeatures[id * columns + tag]),
      ...range(STATE_SIZE).map(
        (j) =>
          (states[word * STATE_SIZE + j] * ofStates[j * columns + tag]) /
          32 /
          Math.sqrt(STATE_SIZE),
      ),
    ];
    return terms.reduce((sum, term) => sum + term);
  }
  return range(TAGS ** WORDS).flatMap((code) => {
    const tags = range(WORDS).map((word) => Math.floor(code / TAGS ** word) % TAGS);
    const moves = [EDGE, ...tags].map((from, i) => [from, tags.at(i) ?? EDGE]);
    if (!moves.every(([from, to]) => isValidMove(from, to, TYPES.length))) return [];
    const terms = [
      ...moves.map(([from, to]) => transitions[from * columns + to]),
      ...tags.map((tag, word) => score(word, tag)),
    ];
    return { tags, weight: Math.exp(terms.reduce((sum, term) => sum + term)) };
  });
}

type Paths = ReturnType<typeof paths>;
const shareOf = (all: Paths, counts: (tags: number[]) => boolean) =>
  all.reduce((sum, { tags, weight }) => sum + (counts(tags) ? weight : 0), 0) /
  all.reduce((sum, { weight }) => sum + weight, 0);

test("the tags' probabilities are those of all paths, summed", () =>
  forSeeds(5, (random) => {
    const example = randomCase(random);
    const all = paths(example);
    const marginals = example.model.marginals(example.observation);
    for (const word of range(WORDS))
      for (const tag of range(TAGS))
        close(
          marginals[word * example.model.columns + tag],
          shareOf(all, (tags) => tags[word] === tag),
        );
  }));

test("a partial label's likelihood is that of its paths, and its gradient that of finite differences", () =>
  forSeeds(3, (random) => {
    const example = randomCase(random);
    const { model, observation } = example;
    const { columns } = model;
    const allowed = Uint8Array.from(range(WORDS * columns), (at) =>
      Number(at % columns === 0 || random.uniform() < 0.6),
    );
    const truth = () =>
      Math.log(
        shareOf(paths(example), (tags) => tags.every((tag, word) => allowed[word * columns + tag])),
      );
    function slope(weights: Float32Array, at: number) {
      const kept = weights[at];
      const [above, below] = [0.01, -0.01].map((step) => ((weights[at] = kept + step), truth()));
      weights[at] = kept;
      return (above - below) / 0.02;
    }
    const gradient = gradientOf(
      model,
      model.scoresOf(observation, model.inputsOf(observation.states)),
      allowed,
    );
    close(gradient.logLikelihood, truth());
    // Only the second word has feature 2.
    for (const tag of range(TAGS))
      close(gradient.ofScores[columns + tag], slope(model.ofFeatures, 2 * columns + tag), 1e-3);
    for (const from of range(TAGS + 1))
      for (const to of [0, 2, 3, 5, EDGE])
        close(
          gradient.ofTransitions[from * columns + to],
          slope(model.transitions, from * columns + to),
          1e-3,
        );
  }));

test("candidates never overlap, and one of a single word has that word's exact chance", () =>
  forSeeds(20, (random) => {
    const example = randomCase(random);
    const all = paths(example);
    const found = candidatesOf(
      ["a", "b", "c"],
      example.model.marginals(example.observation),
      TYPES,
    );
    assert.ok(found.length > 0);
    found.forEach(({ start, end, type, confidence }, i) => {
      assert.ok(start >= (found[i - 1]?.end ?? 0));
      if (end - start === 1)
        close(
          confidence,
          shareOf(all, (tags) => tags[start] === 4 * TYPES.indexOf(type) + 4),
        );
    });
  }));

test("a sure name of unsure type is found, though no one tag beats O", () => {
  const marginals = new Float32Array(12);
  marginals.set([0.4, 0, 0, 0, 0.32, 0, 0, 0, 0.28]);
  const [{ type, nameProbability }] = candidatesOf(["Kano"], marginals, TYPES);
  assert.deepEqual(candidatesOf(["-"], marginals, TYPES), []);
  assert.equal(type, "LOC");
  close(nameProbability, 0.6);
});

test("a word's stem starts at its inner capital", () => {
  const parts = ["baseMelika", "UZuma", "eGoli", "Ọ̀yọ́", "NATO", "i-ANC", "umuntu"].map((word) => {
    const { prefix, stem } = formOf(inWords({ tokens: [word] }).tokens.at(-1) ?? "");
    return `${prefix}|${stem}`;
  });
  assert.deepEqual(parts, ["base|melika", "u|zuma", "e|goli", "|oyo", "|nato", "|anc", "|umuntu"]);
});

test("a capital that opens a sentence hints at a name only if the word is not written small elsewhere", () => {
  const sentences = ["Rain fell on Kano", "Kano had rain", "It had rain"].map((text) =>
    text.split(" "),
  );
  const usage = usageOf(sentences);
  assert.deepEqual(likelyNames(sentences[0], usage), [false, false, false, true]);
  assert.deepEqual(likelyNames(sentences[1], usage), [true, false, false]);
});
