import assert from "node:assert/strict";
import { test } from "node:test";
import { hmmAligner } from "../../../lib/projection/aligner.js";
import { Hmm } from "../../../lib/projection/hmm.js";
import { driftPoint } from "../../../lib/projection/parallel.js";
import { romanise, similarity } from "../../../lib/projection/spelling.js";
import { type Aligner, project, range, scoreSpans } from "../../../tools/index.js";
import { close, forSeeds } from "../../support.js";
import { parallelText } from "./texts.js";

test("the HMM's posteriors are those of summing over every alignment", () =>
  forSeeds(12, (random) => {
    const n = 1 + random.below(4);
    const m = 1 + random.below(4);
    const odds = Float64Array.from({ length: n * m }, () => Math.exp(2 * random.normal()));
    const weight = (from: number, to: number) => 0.4 ** Math.abs(to - from - 1) + 0.02;
    const expected = new Float64Array(n * m);
    function paths(at: number, j: number, probability: number, links: number[]): number {
      if (j === m) {
        for (const link of links) expected[link] += probability;
        return probability;
      }
      const all = range(n).reduce((sum, i) => sum + weight(at, i), 0);
      const moves = range(n).map((i) =>
        paths(i, j + 1, ((probability * 0.85 * weight(at, i)) / all) * odds[i * m + j], [
          ...links,
          i * m + j,
        ]),
      );
      return moves.reduce((sum, one) => sum + one, paths(at, j + 1, probability * 0.15, links));
    }
    const total = range(n).reduce((sum, i) => sum + paths(i, 0, 1, []), 0);
    new Hmm(4).posteriors(odds, n, m, m, 1);
    close(
      odds,
      expected.map((value) => value / total),
      1e-9,
    );
  }));

test("spellings are compared across scripts", () => {
  const alike = (a: string, b: string) => similarity(romanise(a), romanise(b));
  assert.equal(alike("Anna", "Анна"), 1);
  // One vowel for another costs 0.4, out of two consonants and two vowels at 0.6.
  close(alike("Roma", "Rome"), 1 - 0.4 / 3.2);
  assert.ok(alike("Peter", "Πέτρος") > alike("Peter", "Ιωάννης") + 0.2);
  assert.equal(alike("!", "Anna"), 0);
});

test("names are projected into another script and word order", () => {
  const [source, target] = parallelText(200);
  assert.ok(scoreSpans(target, project(source, target)).f1 > 95);
});

test("projected spans are ordered, apart and inside their sentence, even for nonsense", () =>
  forSeeds(8, (random) => {
    const [source, target] = parallelText(1 + random.below(30));
    const shuffled = random
      .sample(target)
      .map(({ tokens }) => ({ tokens: tokens.slice(random.below(tokens.length)) }));
    for (const { tokens, spans } of project(source, shuffled)) {
      spans.forEach(({ start, end, confidence }, i) => {
        assert.ok(start >= (i > 0 ? spans[i - 1].end : 0) && start < end && end <= tokens.length);
        assert.ok(confidence >= 0 && confidence <= 1);
      });
    }
  }));

test("a missing sentence is found on either side", () =>
  forSeeds(10, (random) => {
    const [source, target] = parallelText(200);
    const gap = random.below(200);
    assert.ok(Math.abs(driftPoint(source, target.toSpliced(gap, 1)) - gap) <= 3);
    assert.ok(Math.abs(driftPoint(source.toSpliced(gap, 1), target) - gap) <= 3);
  }));

test("like spellings are linked, against their places", () => {
  const [links] = hmmAligner([
    { source: ["Jerusalem", "and", "Damascus"], target: ["Damasko", "na", "Yerusalemu"] },
  ]);
  const firm = links
    .filter(({ weight = 1 }) => weight > 0.5)
    .map(({ source, target }) => `${source}-${target}`);
  assert.ok(firm.includes("0-2") && firm.includes("2-0"), firm.join());
});

test("a wrapped aligner projects as the aligner itself, until it edits the links", () => {
  const [source, target] = parallelText(30);
  const by = (aligner: Aligner) => project(source, target, { aligner });
  assert.deepEqual(by(hmmAligner), project(source, target));
  assert.deepEqual(
    by((pairs) => hmmAligner(pairs)),
    by(hmmAligner),
  );
  const firstOnly: Aligner = (pairs) => hmmAligner(pairs).map((links) => links.slice(0, 1));
  const editedInPlace: Aligner = (pairs) => {
    const all = hmmAligner(pairs);
    for (const links of all) links.splice(1);
    return all;
  };
  assert.deepEqual(by(editedInPlace), by(firstOnly));
  assert.notDeepEqual(by(firstOnly), by(hmmAligner));
});
