import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test, type TestContext } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { MissingDataError, Random } from "../../../tools/index.js";
import { type Download, download } from "../../../tools/io/datasets/download.js";
import { locate } from "../../../tools/io/datasets/manifest.js";
import { folder, normals } from "../../support.js";
import { type Handler, sendFile, sendStatus, serve, setEnv, signInPage } from "./server.js";

const body = Buffer.from(normals(new Random(1), 2500).buffer);
const sha256 = createHash("sha256").update(body).digest("hex");

/** A server that gives these answers in turn, and the last one from then on. */
async function setUp(t: TestContext, ...answers: Handler[]) {
  const ranges: (string | undefined)[] = [];
  const host = await serve(t, (request, response) => {
    const turn = Math.min(ranges.push(request.headers.range), answers.length);
    answers[turn - 1](request, response);
  });
  const path = join(mkdtempSync(join(folder, "download-")), "file");
  const job: Download = {
    name: "the file",
    url: `${host}/file`,
    bytes: body.length,
    hash: { kind: "sha256", hex: sha256 },
  };
  async function succeeds(options: Partial<Download> = {}) {
    await download({ ...job, ...options }, path);
    assert.deepEqual(readFileSync(path), body);
    assert.deepEqual(readdirSync(dirname(path)), ["file"]);
  }
  async function fails(message: RegExp) {
    await assert.rejects(download(job, path), { name: MissingDataError.name, message });
    assert.ok(!existsSync(path));
  }
  return { host, ranges, path, job, succeeds, fails };
}

test("a line that keeps breaking is resumed for as long as it gains", async (t) => {
  const { ranges, succeeds } = await setUp(t, sendFile(body, 1500));
  await succeeds();
  const starts = [1500, 3000, 4500, 6000, 7500, 9000];
  assert.deepEqual(ranges, [undefined, ...starts.map((start) => `bytes=${start}-`)]);
});

test("a later run resumes, and a sign-in page between does no harm", async (t) => {
  const { ranges, succeeds, fails } = await setUp(
    t,
    sendFile(body, 4000),
    signInPage,
    sendFile(body),
  );
  await fails(/a web page came instead/);
  await succeeds();
  assert.equal(ranges.at(-1), "bytes=4000-");
});

test("a server that ignores ranges gives the whole file again", async (t) => {
  await (await setUp(t, sendFile(body, 4000), (_, response) => response.end(body))).succeeds();
});

test("a damaged part from an earlier run is fetched again", async (t) => {
  const zeros = sendFile(Buffer.alloc(body.length), 4000);
  const { succeeds, fails } = await setUp(t, zeros, sendStatus(404), sendFile(body));
  await fails(/status 404/);
  await succeeds();
});

test("a slow download may take longer than a silent one", async (t) => {
  const silent: Handler = (_, response) => response.write(body.subarray(0, 1000));
  const slow: Handler = (_, response) => {
    let sent = 0;
    const timer = setInterval(() => {
      response.write(body.subarray(sent, (sent += 400)));
      if (sent < body.length) return;
      clearInterval(timer);
      response.end();
    }, 100);
  };
  const { ranges, succeeds } = await setUp(t, silent, slow);
  await succeeds({ stallSeconds: 1.5 });
  assert.deepEqual(ranges, [undefined, "bytes=1000-"]);
});

test("a busy server is asked again, unless it wants a long wait or stays busy", async (t) => {
  const busy = sendStatus(429, { "retry-after": "0" });
  const past = sendStatus(429, { "retry-after": new Date(0).toUTCString() });
  await (await setUp(t, busy, past, sendStatus(503), sendFile(body))).succeeds();
  const hour = await setUp(t, sendStatus(429, { ratelimit: '"resolvers";r=0;t=3600' }));
  await hour.fails(/status 429; try again in 3600 s/);
  assert.equal(hour.ranges.length, 1);
  const always = await setUp(t, busy);
  await always.fails(/status 429/);
  assert.equal(always.ranges.length, 5);
});

test("other content is refused, whether shorter, longer or as long", async (t) => {
  for (const size of [0, 20, body.length, 2 * body.length]) {
    const { path, fails } = await setUp(t, sendFile(Buffer.alloc(size, "x")));
    await fails(/does not match its size and hash/);
    assert.deepEqual(readdirSync(dirname(path)), []);
  }
});

test("a compressed answer is unpacked", async (t) => {
  const packed: Handler = (_, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(body));
  await (await setUp(t, packed)).succeeds();
});

test("several downloads of one file at once all succeed", async (t) => {
  const { job, path, succeeds } = await setUp(t, sendFile(body, 6000));
  await Promise.all([1, 2, 3].map(() => download(job, path)));
  assert.deepEqual(readFileSync(path), body);
  await succeeds();
});

test("HTTP_PROXY is used, but not for a host in NO_PROXY", async (t) => {
  const proxied: unknown[] = [];
  const proxy = await serve(t, (request, response) => {
    proxied.push(request.url);
    sendFile(body)(request, response);
  });
  const { job, ranges, succeeds } = await setUp(t, sendFile(body));
  setEnv(t, { HTTP_PROXY: proxy });
  await succeeds();
  assert.deepEqual([proxied, ranges.length], [[job.url], 0]);
  setEnv(t, { NO_PROXY: "127.0.0.1" });
  await succeeds();
  assert.deepEqual([proxied, ranges.length], [[job.url], 1]);
});

test("HTTPS_PROXY is asked for a tunnel, and its refusal is reported", async (t) => {
  const tunnels: unknown[] = [];
  const proxy = await serve(t, sendStatus(405), (request, socket) => {
    tunnels.push(request.url);
    socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
  });
  const { job, host, fails } = await setUp(t, sendFile(body));
  job.url = job.url.replace("http:", "https:");
  setEnv(t, { HTTPS_PROXY: proxy });
  await fails(/Proxy response \(407\)/);
  assert.deepEqual(tunnels, [new URL(host).host]);
});

test("a data set is resumed too, and packed if its name says so", async (t) => {
  const { host } = await setUp(t, sendStatus(502), sendFile(body, 6000));
  setEnv(t, { NAMESPHERE_MIRROR: host, NAMESPHERE_OFFLINE: "" });
  const about = { title: "", licence: "", credit: "" };
  const source = "github:o/r/c/set";
  const path = await locate({
    ...about,
    name: "packed/set.gz",
    source,
    sha256,
    bytes: body.length,
  });
  assert.deepEqual(gunzipSync(readFileSync(path)), body);
  assert.deepEqual(readdirSync(dirname(path)), ["set.gz"]);
});
