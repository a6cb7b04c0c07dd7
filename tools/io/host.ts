// Gives the core what Node has: shared memory, threads, files and models. Every entry point and
// worker imports this. The heavy parts load when they are first used.
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Jieba } from "@node-rs/jieba";
import { type Host, host } from "../../lib/host.js";
import { loadTfjs, startBackend } from "./tfjs-backend.js";
import { outOfMemory, sharedMemory } from "./threads/memory.js";

const load = createRequire(__filename);
let jieba: Jieba | undefined;

// Later versions have fused multiply-add switched on already.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");

Object.assign(host, {
  warn: (message) => process.emitWarning(message, "NamesphereWarning"),
  memory: () => sharedMemory(),
  outOfMemory,
  buffer: (bytes) => new SharedArrayBuffer(bytes),
  cutChinese(run) {
    jieba ??= (load("@node-rs/jieba") as { Jieba: typeof Jieba }).Jieba.withDict(
      (load("@node-rs/jieba/dict") as { dict: Uint8Array }).dict,
    );
    return jieba.cut(run, true);
  },
  async tfjs() {
    await startBackend();
    return loadTfjs();
  },
} satisfies Host);
