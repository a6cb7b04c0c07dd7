import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as core from "../../../tools/core.js";
import { openCorpus, openTagger, saveTagger, withFourTypes } from "../../../tools/index.js";
import { corpusFormats } from "../../../tools/io/corpora/write.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { names, toyCorpus, vectors } from "../../lib/tagging/toy.js";
import { close, file, folder, namesText, vectorsText } from "../../support.js";

const filesOf = (path: string) =>
  new Map(readdirSync(path).map((name) => [name, readFileSync(join(path, name))]));

test("the core has at most 40 names at run time", () => {
  assert.ok(Object.keys(core).length <= 40);
});

test("what is formatted is parsed back, from text, bytes or gzip", async () => {
  const corpus = toyCorpus(30, 1);
  const spheres = core.fitSpheres(vectors, names, { method: "unit" });
  for (const form of [(text: string) => text, (text: string) => Buffer.from(text), gzipSync]) {
    for (const format of corpusFormats)
      assert.deepEqual(await core.parseCorpus(form(core.formatCorpus(corpus, { format }))), corpus);
    close((await core.parseVectors(form(core.formatVectors(vectors)))).matrix, vectors.matrix);
    assert.deepEqual(await core.parseSpheres(form(core.formatSpheres(spheres))), spheres);
    assert.deepEqual(await core.parseNames(form(namesText(names))), names);
  }
});

test("a parser leaves its bytes alone, and names the input and the line of a fault", async () => {
  const bytes = Buffer.from("Ada B-PER\rsang O\r");
  assert.equal((await core.parseCorpus(bytes))[0].spans.length, 1);
  assert.equal(bytes.toString(), "Ada B-PER\rsang O\r");
  await assert.rejects(
    core.parseVectors("2 2\na 1 2\nb 1\n", { name: "mine" }),
    /mine, line 3: a short row/,
  );
  await assert.rejects(
    core.parseVectors(gzipSync(vectorsText(vectors)).subarray(0, 99)),
    /the gzip data is damaged/,
  );
});

test("a sentence keeps its id and offsets through tagging and projection", async () => {
  const [byOffsets] = await core.parseCorpus(
    '{"id": 7, "text": "😀 Ada  sang", "label": [[2, 5, "PER"]]}',
  );
  assert.equal(byOffsets.id, "7");
  assert.deepEqual(
    byOffsets.offsets?.map(({ start, end }) => [start, end]),
    [
      [0, 1],
      [2, 5],
      [7, 11],
    ],
  );
  const columns = await openCorpus(
    file("ids.iob2", "# sent_id = a-1\n1\tAda\tB-PER\n2\tsang\tO\n\n1\tRain\tO\n"),
  );
  const table = await core.parseCorpus("sentence,token,tag\n4,Ada,B-PER\n4,sang,O\n9,Rain,O\n");
  assert.deepEqual(
    [...columns, ...table].map(({ id }) => id),
    ["a-1", undefined, "4", "9"],
  );
  const tagged = await core.dictionaryTagger(names).tag(withFourTypes([byOffsets]));
  const [projected] = core.project([byOffsets], tagged);
  assert.deepEqual([projected.id, projected.offsets], ["7", byOffsets.offsets]);
  assert.deepEqual(Object.keys(byOffsets), ["tokens", "spans"]);
});

test("a tagger's files are the same in memory as in a folder, for either kind", async () => {
  for (const name of ["tagger-1", "tagger-2"]) {
    const path = packagePath("test", "stored", name);
    const tagger = await core.parseTagger(filesOf(path));
    const corpus = [{ tokens: ["Ada", "uSmith", "place81", "."] }];
    assert.deepEqual(await tagger.tag(corpus), await (await openTagger(path)).tag(corpus));
    await saveTagger(join(folder, name), tagger);
    const files = await core.formatTagger(tagger);
    assert.deepEqual(
      new Map([...files].map(([key, bytes]) => [key, Buffer.from(bytes)])),
      filesOf(join(folder, name)),
    );
    for (const [key, bytes] of files) if (key.endsWith(".bin")) bytes[0] ^= 1;
    await assert.rejects(core.parseTagger(files), /the tagger is damaged/);
  }
});
