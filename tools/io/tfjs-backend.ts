import { createRequire } from "node:module";
import type * as tfjs from "@tensorflow/tfjs";

const load = createRequire(__filename);
let started: Promise<string> | undefined;

export const loadTfjs = (): typeof tfjs => load("@tensorflow/tfjs") as typeof tfjs;

async function start(): Promise<string> {
  const tf = loadTfjs();
  // This flag keeps tfjs from warning that tfjs-node registers its kernels a second time.
  tf.env().set("IS_TEST", true);
  if (!loadsNative()) {
    load("@tensorflow/tfjs-backend-wasm");
    await tf.setBackend("wasm");
  }
  tf.env().set("IS_TEST", false);
  return tf.getBackend() === "tensorflow" ? "tfjs-node" : `tfjs ${tf.getBackend()}`;
}

function loadsNative(): boolean {
  if (process.env.NAMESPHERE_BACKEND === "wasm") return false;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // tfjs-node 4.22 calls two functions that Node 23 removed.
  const util = load("node:util") as Record<string, unknown>;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  try {
    load("@tensorflow/tfjs-node");
    return true;
  } catch {
    return false;
  }
}

/** Starts tfjs on tfjs-node if that loads, else on WebAssembly, and says which. */
export function startBackend(): Promise<string> {
  return (started ??= start());
}
