import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { test, type TestContext } from "node:test";
import { scanCacheDir } from "@huggingface/hub";
import { MissingDataError, openTagger } from "../../../tools/index.js";
import { cachePath } from "../../../tools/io/files/paths.js";
import { pretrainedSpec } from "../../../tools/models/pretraining/open.js";
import { openClassifier } from "../../../tools/models/transformers/classifier.js";
import { openTransformer } from "../../../tools/models/transformers/transformer.js";
import { folder } from "../../support.js";
import { type Handler, sendFile, sendStatus, serve, setEnv, signInPage } from "../io/server.js";
import { changeJson, tinyBert } from "./tiny-bert.js";

const FIRST = "1".repeat(40);
const SECOND = "2".repeat(40);
const digest = (kind: string, ...parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash(kind)).digest("hex");
const sha256Of = (model: string) =>
  digest("sha256", readFileSync(join(model, "model.safetensors")));
const servedHash = async (name: string) =>
  sha256Of(dirname((await openTransformer(name)).weightsPath));

function treeOf(model: string) {
  return readdirSync(model).map((path) => {
    const body = readFileSync(join(model, path));
    const size = body.length;
    const lfs = path.endsWith("safetensors") ? { oid: digest("sha256", body), size } : undefined;
    return { type: "file", path, size, oid: digest("sha1", `blob ${size}\0`, body), lfs };
  });
}

/** A hub with one model, our/tiny, whose weights are on a second host. It starts with an empty cache. */
async function startHub(t: TestContext) {
  const home = mkdtempSync(join(folder, "home-"));
  const hub = {
    home,
    commits: new Map([
      [FIRST, tinyBert(`${basename(home)}-first`, 1)],
      [SECOND, tinyBert(`${basename(home)}-second`, 2)],
    ]),
    main: FIRST,
    /** Answers in place of the hub's, for addresses that contain the key. */
    faults: new Map<string, Handler>(),
    asked: [] as string[],
    hubTokens: new Set<string | undefined>(),
    storeTokens: new Set<string | undefined>(),
    modelOf: (commit: string): string => hub.commits.get(commit) ?? "",
  };
  const store = await serve(t, (request, response) => {
    hub.storeTokens.add(request.headers.authorization);
    const model = hub.modelOf(basename(request.url ?? ""));
    sendFile(readFileSync(join(model, "model.safetensors")), 20_000)(request, response);
  });
  function route(url: string): Handler {
    for (const [part, fault] of hub.faults) if (url.includes(part)) return fault;
    const json = (value: unknown): Handler => sendFile(Buffer.from(JSON.stringify(value)));
    if (url.startsWith("/api/models/our/tiny/revision/main?")) return json({ sha: hub.main });
    const [, kind, commit, file] = /\/our\/tiny\/(tree|resolve)\/(\d{40})\/?(.*)/.exec(url) ?? [];
    if (!hub.commits.has(commit)) return sendStatus(404);
    if (kind === "tree") return json(treeOf(hub.modelOf(commit)));
    if (file === "model.safetensors") return sendStatus(302, { location: `${store}/${commit}` });
    return sendFile(readFileSync(join(hub.modelOf(commit), file)));
  }
  const endpoint = await serve(t, (request, response) => {
    hub.asked.push(request.url ?? "");
    hub.hubTokens.add(request.headers.authorization);
    route(request.url ?? "")(request, response);
  });
  setEnv(t, { HF_ENDPOINT: `${endpoint}/`, HF_HOME: home, NAMESPHERE_OFFLINE: "" });
  return hub;
}

test("a model is downloaded once, into a cache that the hub's client can read", async (t) => {
  const hub = await startHub(t);
  const { name, weightsPath } = await openTransformer("our/tiny");
  assert.deepEqual(
    [name, sha256Of(dirname(weightsPath))],
    [`our/tiny@${FIRST}`, sha256Of(hub.modelOf(FIRST))],
  );
  hub.asked.length = 0;
  await openTransformer(name);
  assert.deepEqual(hub.asked, []);
  const { repos, warnings } = await scanCacheDir(join(hub.home, "hub"));
  const [{ commitOid, refs, files }] = repos[0].revisions;
  assert.deepEqual([warnings, commitOid, refs, files.length], [[], FIRST, ["main"], 3]);
});

test("a tagger names the commit, and so outlives a change to the branch", async (t) => {
  const hub = await startHub(t);
  const spec = await pretrainedSpec("bert", "our/tiny");
  assert.equal(spec.kind === "bert" && spec.model, `our/tiny@${FIRST}`);
  hub.main = SECOND;
  assert.equal(await servedHash("our/tiny"), sha256Of(hub.modelOf(SECOND)));
  assert.equal(await servedHash(`our/tiny@${FIRST}`), sha256Of(hub.modelOf(FIRST)));
});

test("offline, a name stands for the last commit that came whole", async (t) => {
  const hub = await startHub(t);
  await assert.rejects(openTransformer("our/tiny", { download: false }), /has not been downloaded/);
  setEnv(t, { HF_HUB_OFFLINE: "TRUE" });
  await assert.rejects(openTransformer("our/tiny"), /HF_HUB_OFFLINE forbids/);
  setEnv(t, { HF_HUB_OFFLINE: "", TRANSFORMERS_OFFLINE: "1" });
  await assert.rejects(openTransformer("our/tiny"), /TRANSFORMERS_OFFLINE forbids/);
  assert.deepEqual(hub.asked, []);
  setEnv(t, { HF_HUB_OFFLINE: "0" });
  await openTransformer("our/tiny");
  hub.main = SECOND;
  hub.faults.set("safetensors", signInPage);
  await assert.rejects(openTransformer("our/tiny"), /a web page came instead/);
  hub.faults.set("/", signInPage);
  assert.equal((await openTransformer("our/tiny")).name, `our/tiny@${FIRST}`);
  // Another client need not have recorded which files the model lacks.
  rmSync(join(hub.home, "hub", "models--our--tiny", ".no_exist"), { recursive: true });
  hub.asked.length = 0;
  setEnv(t, { HF_HUB_OFFLINE: "1" });
  assert.equal((await openTransformer("our/tiny")).name, `our/tiny@${FIRST}`);
  assert.deepEqual(hub.asked, []);
});

test("what version 0.1 cached still serves", async (t) => {
  t.after(() => rmSync(cachePath("models"), { recursive: true }));
  const hub = await startHub(t);
  const old = hub.modelOf(SECOND);
  const commit = "cd5ef92a9fb2f889e972770a36d4ed042daf221e";
  cpSync(old, cachePath("models", "google-bert--bert-base-cased", commit), { recursive: true });
  cpSync(old, cachePath("models", "our--old", "main"), { recursive: true });
  for (const name of ["bert-base-cased", "our/old@main"])
    assert.equal(await servedHash(name), sha256Of(old));
  setEnv(t, { NAMESPHERE_OFFLINE: "1" });
  assert.equal(await servedHash("our/old"), sha256Of(old));
  assert.deepEqual(hub.asked, []);
});

test("a token goes to the hub, and not to where it redirects", async (t) => {
  const hub = await startHub(t);
  writeFileSync(join(hub.home, "token"), "hf_saved\n");
  await openTransformer("our/tiny");
  setEnv(t, { HF_TOKEN: "hf_given" });
  await openTransformer(`our/tiny@${SECOND}`);
  assert.deepEqual([...hub.hubTokens], ["Bearer hf_saved", "Bearer hf_given"]);
  assert.deepEqual([...hub.storeTokens], [undefined]);
  hub.hubTokens.clear();
  setEnv(t, { HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" });
  await openTransformer("our/tiny");
  assert.deepEqual([...hub.hubTokens], [undefined]);
});

test("a model that Python cached without its owner serves, wherever HF_HOME says", async (t) => {
  const hub = await startHub(t);
  const snapshot = "models--bert-base-cased/snapshots/cd5ef92a9fb2f889e972770a36d4ed042daf221e";
  cpSync(hub.modelOf(FIRST), join(hub.home, "hub", snapshot), { recursive: true });
  setEnv(t, { HOME: folder, HF_HUB_OFFLINE: "1" });
  for (const home of ["~", "$HOME", "${HOME}"]) {
    setEnv(t, { HF_HOME: `${home}/${basename(hub.home)}` });
    assert.equal(await servedHash("bert-base-cased"), sha256Of(hub.modelOf(FIRST)));
  }
});

test("a mistyped folder is not sent to the hub", async (t) => {
  const hub = await startHub(t);
  mkdirSync(join(folder, "models", "zulu"), { recursive: true });
  const before = process.cwd();
  process.chdir(folder);
  t.after(() => process.chdir(before));
  for (const name of ["zulu", "models/zullu", "modles/zulu", "models/zulu", "../a/b", "a/b/c"]) {
    await assert.rejects(openTransformer(name), /no such folder/);
    await assert.rejects(openTagger(name), /no such file or folder/);
  }
  assert.deepEqual(hub.asked, []);
});

test("each refusal says what to do, and leaves nothing that spoils a later try", async (t) => {
  const hub = await startHub(t);
  const unmarkedPage = sendFile(Buffer.from("<html>Sign in</html>"));
  const faults: [string, Handler, RegExp][] = [
    ["revision", sendStatus(401), /status 401.*needs HF_TOKEN/],
    ["revision", unmarkedPage, /not a hub's/],
    ["tree", signInPage, /sign-in/],
    ["config.json", sendStatus(403), /gated model/],
    ["config.json", unmarkedPage, /does not match/],
    ["safetensors", unmarkedPage, /does not match/],
  ];
  for (const [part, fault, message] of faults) {
    hub.faults = new Map([[part, fault]]);
    await assert.rejects(openTransformer("our/tiny"), { name: MissingDataError.name, message });
  }
  hub.faults = new Map([
    [
      "revision",
      (request, response) => {
        hub.faults.clear();
        sendStatus(429, { "retry-after": "0" })(request, response);
      },
    ],
  ]);
  assert.equal(await servedHash("our/tiny"), sha256Of(hub.modelOf(FIRST)));
  await assert.rejects(openTransformer("our/other"), /status 404.*no folder has this name/);
});

test("a model that cannot be run is refused before its weights are fetched", async (t) => {
  const hub = await startHub(t);
  await assert.rejects(openClassifier("our/tiny"), /does not tag entities/);
  await assert.rejects(openTransformer("our/tiny", { layers: 3 }), /has 2 layers, not 3/);
  changeJson(join(hub.modelOf(SECOND), "config.json"), { model_type: "deberta-v2" });
  await assert.rejects(openTransformer(`our/tiny@${SECOND}`), /model_type: only "bert"/);
  assert.deepEqual(
    hub.asked.filter((url) => url.includes("safetensors")),
    [],
  );
  rmSync(join(hub.modelOf(FIRST), "model.safetensors"));
  await assert.rejects(openTransformer("our/tiny"), /has no model.safetensors/);
});
