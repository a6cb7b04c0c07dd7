import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Workspace } from "../../../lib/numeric/workspace.js";
import {
  distance,
  embed,
  type EmbedOptions,
  openVectors,
  Random,
  range,
  toUnit,
} from "../../../tools/index.js";
import { aliasTable } from "../../../tools/models/embedding/train.js";
import { cli, close, file, folder, forSeeds, refuses } from "../../support.js";

const random = new Random(1);
const word = (stem: string, among: number) => stem + "abcdefghijklmnopqrst"[random.below(among)];
/** Animals keep to one kind of context, and towns to another. */
const lines = range(4000).map((i) =>
  i % 50 === 0
    ? `${word("near", 20)} Hong Kong ${word("lies", 20)}`
    : i % 2
      ? `${word("feed", 20)} ${word("beast", 8)} ${word("eats", 20)}`
      : `${word("near", 20)} ${word("Town", 8)} ${word("lies", 20)}`,
);
const text = file("text", lines.join("\n"));
const runs = file("runs", [...lines, "x ".repeat(50_000)].join("\n"));
const train = (path: string, options: EmbedOptions = {}) =>
  embed([path], { dimensions: 10, epochs: 10, threads: 1, ...options });

for (const options of [{}, { threads: 2 }, { subwords: true }])
  test(`words of like contexts come together with ${JSON.stringify(options)}`, async () => {
    const vectors = await train(text, options);
    const at = (own: string) => toUnit(vectors.vector(vectors.find(own)));
    for (const own of ["Townb", "Townc", "Hong_Kong"])
      assert.ok(distance(at(own), at("Towna")) < distance(at(own), at("beasta")));
  });

test("a seed gives the same vectors from plain, gzipped and WikiExtractor text", async () => {
  const { words, matrix } = await train(text);
  const forms = [
    gzipSync(lines.join("\r\n")),
    `<doc id="1" url="u" title="t">\n${lines.join("\n")}\n</doc>\n`,
    `${JSON.stringify({ id: "1", text: lines.join("\n") })}\n`,
  ];
  for (const form of forms) {
    const other = await train(file("form", form));
    assert.deepEqual([other.words, other.matrix], [words, matrix]);
  }
  assert.notDeepEqual((await train(text, { seed: 2 })).matrix, matrix);
});

test("without phrases only listed names are joined", async () => {
  const joined = async (options: EmbedOptions) =>
    (await train(text, { phrases: false, ...options })).words.filter((own) => own.includes("_"));
  assert.deepEqual(await joined({}), []);
  assert.deepEqual(await joined({ names: new Map([["LOC", ["Hong Kong"]]]) }), ["Hong_Kong"]);
});

test("long runs of one word, in a wide window, leave the vectors finite", async () => {
  const { matrix } = await train(runs, { dimensions: 4, window: 200, phrases: false });
  assert.ok(matrix.every((value) => Math.abs(value) < 1000));
});

for (const window of [5, 200])
  test(`a long run of one word harms no other, in a window of ${window}`, async () => {
    const vectors = await train(runs, { window, phrases: false });
    const at = (own: string) => toUnit(vectors.vector(vectors.find(own)));
    assert.ok(vectors.matrix.every((value) => Math.abs(value) < 100));
    assert.ok(3 * distance(at("Townb"), at("Towna")) < distance(at("Townb"), at("beasta")));
  });

test("a step moves both sides along the gradient at their old places", () =>
  forSeeds(10, (own) => {
    const space = new Workspace();
    const width = 4 + 4 * own.below(15);
    const size = 1 + own.below(6);
    const rate = 0.5;
    const [xs, cs] = [size, 2].map((rows) =>
      space.floats(range(rows * width).map(() => 0.3 * own.normal())),
    );
    const x = [...xs];
    const c = [...cs];
    // Word 0 is wanted, and all five noise words are word 1.
    for (const j of range(size))
      for (const [k, times] of [1, 5].entries()) {
        const pairs = range(width).map((i) => [j * width + i, k * width + i]);
        const product = pairs.reduce((sum, [a, b]) => sum + xs[a] * cs[b], 0);
        const step = times * rate * (1 - k - 1 / (1 + Math.exp(-product)));
        for (const [a, b] of pairs) [x[a], c[b]] = [x[a] + step * cs[b], c[b] + step * xs[a]];
      }
    const room = space.integers(16 + 10 * size);
    for (const j of range(size)) room[16 + 2 * j] = xs.byteOffset + 4 * width * j;
    const before = space.floats(6 * width);
    const aliases = space.integers(aliasTable([0, 1]));
    space.kernels.skipGram(
      room.byteOffset,
      before.byteOffset,
      size,
      0,
      cs.byteOffset,
      4 * width,
      aliases.byteOffset,
      2,
      rate,
    );
    close([...xs, ...cs], [...x, ...c]);
  }));

test("the alias table gives each word its share", () =>
  forSeeds(20, (own) => {
    const weights = range(1 + own.below(30)).map(() => Math.exp(2 * own.normal()));
    const table = aliasTable(weights);
    const shares = weights.map(() => 0);
    weights.forEach((_, i) => {
      const chance = table[2 * i] / 2 ** 30;
      shares[i] += chance / weights.length;
      if (chance < 1) shares[table[2 * i + 1]] += (1 - chance) / weights.length;
    });
    const total = weights.reduce((a, b) => a + b);
    close(
      shares,
      weights.map((weight) => weight / total),
      1e-6,
    );
  }));

test("the command writes what the library trains, and refuses too little text", async () => {
  assert.equal(
    cli("embed", text, "--out", "out.vec", "--dimensions", "10", "--epochs", "10", "--threads", "1")
      .status,
    0,
  );
  close((await openVectors(join(folder, "out.vec"))).matrix, (await train(text)).matrix, 1e-3);
  refuses(["embed", file("tiny", "A few words."), "--out", "tiny.vec"], /tiny: too little text/);
});
