import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packagePath } from "../../tools/io/files/paths.js";

const { packages } = JSON.parse(readFileSync(packagePath("package-lock.json"), "utf8")) as {
  packages: Record<string, { link?: boolean; hasInstallScript?: boolean }>;
};

test("the lock has no link, which would crash npx in a clone", () => {
  assert.deepEqual(
    Object.keys(packages).filter((path) => packages[path].link),
    [],
  );
});

// A clone's own `preinstall` runs too late to stop it. npm runs only the scripts that the lock notes.
test("npm ci does not run ONNX Runtime's script, which downloads CUDA", () => {
  const { hasInstallScript } = packages["node_modules/onnxruntime-cpu"];
  assert.ok(!hasInstallScript, "delete hasInstallScript of onnxruntime-cpu from package-lock.json");
});
