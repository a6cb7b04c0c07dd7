import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Gazetteer, Random, range, WordVectors } from "../tools/index.js";
import { packagePath } from "../tools/io/files/paths.js";

/** A folder that goes with the test process. It also holds the cache, so tests share nothing. */
export const folder = mkdtempSync(join(tmpdir(), "namesphere-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.env.NAMESPHERE_OFFLINE = "1";
process.env.NAMESPHERE_CACHE = join(folder, "cache");

export function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function close(
  actual: number | ArrayLike<number>,
  expected: number | ArrayLike<number>,
  tolerance = 1e-4,
): void {
  const [got, wanted] = [actual, expected].map((side) =>
    typeof side === "number" ? [side] : Array.from(side),
  );
  assert.equal(got.length, wanted.length);
  got.forEach((value, i) => {
    assert.ok(
      Math.abs(value - wanted[i]) <= tolerance * Math.max(1, Math.abs(wanted[i])),
      `at ${i}: ${value} is not ${wanted[i]}`,
    );
  });
}

/** Checks a property on seeded random cases. */
export async function forSeeds(
  cases: number,
  property: (random: Random) => unknown,
): Promise<void> {
  for (const seed of range(cases)) await property(new Random(seed));
}

export const normals = (random: Random, size: number): Float32Array =>
  Float32Array.from({ length: size }, () => random.normal());

export function cli(...args: string[]): { status: number | null; stdout: string; stderr: string } {
  return spawnSync(process.execPath, [packagePath("dist/tools/cli/main.js"), ...args], {
    encoding: "utf8",
    cwd: folder,
    maxBuffer: 2 ** 28,
  });
}

/** Asserts that a command fails with one line that matches, and prints no result. */
export function refuses(args: string[], message: RegExp): void {
  const { status, stdout, stderr } = cli(...args);
  assert.notEqual(status, 0);
  assert.equal(stdout, "");
  assert.match(stderr, message);
  assert.equal(stderr.trimEnd().split("\n").length, 1, stderr);
}

/** Two tight clusters of 80 words, of which a list has 60 each, among 840 scattered words. */
export function planted(seed = 1, dimensions = 12): { vectors: WordVectors; names: Gazetteer } {
  const random = new Random(seed);
  const kind = (i: number): number => Math.min(2, Math.floor(i / 80));
  const words = range(1000).map((i) => `${["person", "place", "word"][kind(i)]}${i}`);
  const rows = range(1000).flatMap((i) =>
    range(dimensions).map((j) =>
      kind(i) === 2 ? random.normal() : 0.3 * random.normal() + (j === kind(i) ? 4 : 0),
    ),
  );
  const names = new Map([
    ["PER", words.slice(0, 60)],
    ["LOC", words.slice(80, 140)],
  ]);
  return { vectors: new WordVectors(words, dimensions, Float32Array.from(rows)), names };
}

export function vectorsText({ words, dimensions, matrix }: WordVectors): string {
  const rows = words.map(
    (word, i) => `${word} ${matrix.subarray(i * dimensions, (i + 1) * dimensions).join(" ")}\n`,
  );
  return `${words.length} ${dimensions}\n${rows.join("")}`;
}

export function namesText(names: Gazetteer): string {
  return [...names]
    .flatMap(([type, listed]) => listed.map((name) => `${name}\t${type}\n`))
    .join("");
}
