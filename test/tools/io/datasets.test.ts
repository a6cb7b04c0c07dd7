import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { openNames } from "../../../tools/index.js";
import { locate, manifest } from "../../../tools/io/datasets/manifest.js";
import { sennaNames } from "../../../tools/io/datasets/senna.js";
import { cachePath, packagePath } from "../../../tools/io/files/paths.js";
import { file, folder } from "../../support.js";

test("data comes from the folder, then the cache, then a download checked by hash", async (t) => {
  const asked: unknown[] = [];
  let body = "wrong";
  const server = createServer((request, response) =>
    response.end((asked.push(request.url), body)),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  process.env.NAMESPHERE_MIRROR = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  process.env.NAMESPHERE_DATA = folder;
  const sha256 = createHash("sha256").update("right").digest("hex");
  const entry = {
    name: "set.txt",
    source: "github:o/r/c/set.txt",
    sha256,
    bytes: 5,
    title: "",
    licence: "",
    credit: "",
  };

  await assert.rejects(locate(entry), /NAMESPHERE_OFFLINE forbids/);
  assert.deepEqual(asked, []);
  process.env.NAMESPHERE_OFFLINE = "";
  await assert.rejects(locate(entry), /does not match/);
  assert.ok(!existsSync(cachePath("data", "set.txt")));
  body = "right";
  const cached = await locate(entry);
  await locate(entry);
  assert.deepEqual(asked, ["/o/r/c/set.txt", "/o/r/c/set.txt"]);
  writeFileSync(cached, "damaged");
  assert.equal(readFileSync(await locate(entry), "utf8"), "right");
  file("set.txt", "other");
  assert.equal(await locate(entry), cached);
  const own = file("set.txt", "right");
  assert.equal(await locate(entry), own);
});

test("lists in SENNA's form give capitalised names, in either encoding, and no ordinary words", () => {
  const places = [Buffer.from("new bégo\nthe\n0 0/0\n", "latin1"), Buffer.from("éla-sur-mer\n")];
  const lists = new Map([
    ["PER", Buffer.from("a. tamber\nolo tamber\nbush\n")],
    ["LOC", Buffer.concat(places)],
  ]);
  assert.deepEqual(Object.fromEntries(sennaNames(lists, ["the", "new", "Bush"])), {
    PER: ["Tamber", "Olo", "Bush"],
    LOC: ["New Bégo", "Éla-Sur-Mer"],
  });
});

test("WordNet gives names, and no common nouns", async () => {
  const names = await openNames("wordnet");
  const typesOf = (name: string) =>
    [...names]
      .filter(([, listed]) => listed.some((one) => one.toLowerCase() === name))
      .map(([type]) => type);
  assert.deepEqual(["tolstoy", "nairobi", "unicef", "baker"].map(typesOf), [
    ["PER"],
    ["LOC"],
    ["ORG"],
    [],
  ]);
});

test("the files that this package ships are the ones that the manifest lists", () => {
  const shipped = [...manifest.values()].filter(({ source }) => source.startsWith("data:"));
  assert.ok(shipped.length >= 5);
  for (const { source, sha256 } of shipped) {
    const bytes = readFileSync(packagePath("data", source.slice("data:".length)));
    const plain = source.endsWith(".gz") ? gunzipSync(bytes) : bytes;
    assert.equal(createHash("sha256").update(plain).digest("hex"), sha256, source);
  }
});
