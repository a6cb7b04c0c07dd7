import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describeSource } from "../datasets/provenance.js";
import type { Experiment } from "./experiment.js";

/** JSON with sorted keys, so that equal settings give equal text. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === "object" && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

export function digest(value: unknown): string {
  return createHash("sha256").update(canonical(value)).digest("hex").slice(0, 20);
}

/** A hash of a compiled module, all that it requires by relative path, and the SIMD kernels. */
export function codeVersion(module: string): string {
  const hash = createHash("sha256").update(
    readFileSync(join(__dirname, "../numeric/kernels.wasm")),
  );
  const files = new Set([module]);
  for (const file of files) {
    const code = readFileSync(file, "utf8");
    hash.update(code);
    for (const [, path] of code.matchAll(/require\("(\.[^"]+)"\)/g))
      files.add(require.resolve(resolve(dirname(file), path)));
  }
  return hash.digest("hex").slice(0, 12);
}

/** For each trial, a hash of its settings, in which the name of a source stands for its content. */
export async function inputKeys<Settings>(
  experiment: Experiment<Settings, unknown>,
  plan: readonly Settings[],
): Promise<string[]> {
  const hashes = new Map<unknown, string>();
  for (const source of new Set(plan.flatMap(experiment.sources)))
    hashes.set(source, (await describeSource(source)).sha256);
  return plan.map((settings) => {
    const byContent: unknown = JSON.parse(
      JSON.stringify(settings, (_, value: unknown) => hashes.get(value) ?? value),
    );
    return digest([
      experiment.name,
      byContent,
      experiment.sources(settings).map((source) => hashes.get(source)),
    ]);
  });
}
