import assert from "node:assert/strict";
import { test } from "node:test";
import { bioText } from "../../lib/text/tags.js";
import {
  enciphered,
  followLinks,
  model1Links,
  shuffled,
} from "../../notebooks/experiments/projection-controls.js";
import { type Corpus, projectionExperiment, type ProjectionSettings } from "../../tools/index.js";
import { parallelText } from "../lib/projection/texts.js";
import { close, file } from "../support.js";

const untagged = (...lines: string[]): Corpus =>
  lines.map((line) => ({ tokens: line.split(" "), spans: [] }));
const corpusFile = (name: string, corpus: Corpus) => file(name, corpus.map(bioText).join(""));

test("Model 1 takes the steps of EM worked out for two pairs", () => {
  // By symmetry there are two unknowns: the share of "a" that goes to "in", and that of a name to its own.
  let common = 1 / 2;
  let own = 1 / 2;
  for (let round = 0; round < 5; round++) {
    const aGivenIn = common / (common + 1 - own);
    const aGivenName = (1 - common) / (1 - common + own);
    common = aGivenIn / (aGivenIn + aGivenName);
    own = (1 - aGivenName) / (1 - aGivenName + (1 - aGivenIn) / 2);
  }
  const [links] = model1Links(untagged("in Rome", "In Gaul"), untagged("a Roma", "a Galia"));
  close(links.flat(), [common, 1 - common, 1 - own, own]);
});

test("an entity follows its first run of links, and no faint one", () => {
  const source = [{ tokens: ["Rome", "fell"], spans: [{ start: 0, end: 1, type: "LOC" }] }];
  const rows = [0.4, 0.9, 0, 0.9].map((weight) => [weight, 0.1]);
  const spansAt = (least: number) =>
    followLinks(source, untagged("a b c d"), [rows], least)[0].spans;
  assert.deepEqual(spansAt(0), [{ start: 0, end: 2, type: "LOC" }]);
  assert.deepEqual(spansAt(0.5), [{ start: 1, end: 2, type: "LOC" }]);
});

test("the ablations change spelling or order, and keep the entities", () => {
  assert.deepEqual(enciphered(untagged("Hello , Zoë 7")), untagged("Uryyb , Mbr 7"));
  const [source] = parallelText(20);
  const contents = (corpus: Corpus) =>
    corpus.map(({ tokens, spans }) => [
      tokens.toSorted(),
      spans.map(({ start, end, type }) => [type, ...tokens.slice(start, end)].join()).sort(),
    ]);
  assert.notDeepEqual(shuffled(source), source);
  assert.deepEqual(contents(shuffled(source)), contents(source));
});

test("a projection trial finds the names of a made-up translation, and fewer without spelling", async () => {
  const [source, target] = parallelText(20, 200);
  const sides = {
    source: corpusFile("from.conll", source),
    target: corpusFile("to.conll", target),
  };
  const run = async (method: ProjectionSettings["method"]) =>
    projectionExperiment.run({ ...sides, text: "made up", method });
  const ours = await run("ours");
  assert.ok(ours.bySpan.f1 > 85, JSON.stringify(ours));
  assert.equal(ours.pairs, 20);
  for (const method of ["Model 1", "no spelling"] as const)
    assert.ok((await run(method)).bySpan.f1 < ours.bySpan.f1 - 10, method);
  assert.deepEqual(await run("no capitals"), ours, "this translation has no capitals to lose");

  const shorter = corpusFile("shorter.conll", target.slice(1));
  await assert.rejects(
    async () =>
      projectionExperiment.run({ ...sides, target: shorter, text: "", method: "Model 1" }),
    /from.conll has 20 sentences, but .*shorter.conll has 19/,
  );
});
