import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { test } from "node:test";
import { MissingDataError, range } from "../../lib/index.js";
import { packagePath } from "../../lib/io/paths.js";
import { openBert } from "../../lib/tagging/bert/bert.js";
import { windowsOf } from "../../lib/tagging/bert/windows.js";
import { close, forSeeds } from "../support.js";
import { tinyBert } from "./tiny-bert.js";

const tiny = tinyBert("tiny");
const cases = JSON.parse(readFileSync(packagePath("test/tagging/bert-states.json"), "utf8")) as {
  model: string;
  tokens: string[];
  every: number;
  states: number[];
}[];

for (const { model, tokens, every, states } of cases) {
  const skip = model !== "tiny" && !process.env.NAMESPHERE_TEST_HUB && "set NAMESPHERE_TEST_HUB=1";
  test(`${model} has the states that transformers gives`, { skip }, async () => {
    process.env.NAMESPHERE_OFFLINE = model === "tiny" ? "1" : "";
    for (const runtime of [undefined, "simd"] as const) {
      const bert = await openBert(model === "tiny" ? tiny : model, { runtime });
      const [, rows] = await bert.states([tokens.toReversed(), tokens]);
      close(
        rows.filter((_, i) => i % every === 0),
        states,
        1e-4,
      );
    }
    process.env.NAMESPHERE_OFFLINE = "1";
  });
}

test("every word gets its own first piece, in one window and away from its cut ends", () =>
  forSeeds(200, (random) => {
    let piece = 0;
    const words = range(1 + random.below(60)).map(() =>
      range(1 + random.below(5)).map(() => piece++),
    );
    const room = 6 + random.below(30);
    const placed = windowsOf(words, room).flatMap(({ pieces, words: own }) =>
      own.map(({ word, at }) => {
        assert.ok(pieces.length <= room);
        assert.ok(at >= Math.min(words[word][0], Math.floor(room / 4)));
        return [word, pieces[at]];
      }),
    );
    assert.deepEqual(
      placed,
      words.map(([first], word) => [word, first]),
    );
  }));

test("long sentences, long words and invisible ones get finite states", async () => {
  const tokens = [...range(200).map((i) => `word${i}`), "a.".repeat(500), "\u200b", "北京"];
  const [rows] = await (await openBert(tiny)).states([tokens]);
  assert.ok(rows.length === 16 * tokens.length && rows.every((x) => Number.isFinite(x) && x !== 0));
});

test("a model is downloaded by name once, and a broken download leaves nothing", async () => {
  let [requests, broken] = [0, true];
  const server = createServer(({ url = "" }, response) => {
    requests++;
    if (url.endsWith("tokenizer_config.json")) return void response.writeHead(404).end();
    const body = readFileSync(join(tiny, basename(url)));
    response.writeHead(url.startsWith("/our/tiny/resolve/main/") ? 200 : 404);
    if (broken && url.endsWith("safetensors"))
      response.write(body.subarray(0, 99), () => response.destroy());
    else response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    process.env.HF_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await assert.rejects(openBert("our/tiny"), /forbids downloads/);
    process.env.NAMESPHERE_OFFLINE = "";
    await assert.rejects(openBert("our/other"), /status 404/);
    await assert.rejects(openBert("our/tiny"), MissingDataError);
    broken = false;
    assert.equal((await openBert("our/tiny")).sha256, (await openBert(tiny)).sha256);
    await openBert("our/tiny");
    assert.equal(requests, 7);
    await assert.rejects(openBert("../../etc"), /neither a folder/);
  } finally {
    server.close().closeAllConnections();
  }
});

test("weights that are cut short are named", async () => {
  truncateSync(join(tinyBert("short"), "model.safetensors"), 9000);
  await assert.rejects(openBert(join(tiny, "../short")), /safetensors: this is not a whole/);
});
