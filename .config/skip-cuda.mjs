// Runs before the install scripts of our dependencies. On Linux, ONNX Runtime's would download its
// libraries for CUDA, which we do not use, and npm would drop the package if that failed. Its switch
// is a variable that a dependency cannot set, so the script is emptied. Our copy has a name of its
// own, `onnxruntime-cpu`, so a project's `onnxruntime-node` is left as it is.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const folders = createRequire(import.meta.url).resolve.paths("onnxruntime-cpu") ?? [];
const script = folders
  .map((folder) => join(folder, "onnxruntime-cpu", "script", "install.js"))
  .find(existsSync);
if (script) {
  // The file may be a hard link into a store that other projects share.
  rmSync(script);
  writeFileSync(script, "");
}
