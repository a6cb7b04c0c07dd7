// tfjs on the WebAssembly back end and one thread, as in Node without tfjs-node.
import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import binary from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm";

tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
// The back end takes its binary only through a `fetch`, and a page may make no request.
tf.env().platform.fetch = () => Promise.resolve(new Response(binary));
setWasmPaths("", true);

export const ready = tf.setBackend("wasm");
export { tf };
