// Runs the `sh` blocks of the README and the manual as they are written, in a fresh clone after
// `npm ci`. It takes minutes and needs npm's registry, so `.ci/run` starts it and `npm test` does not.
//   node documented.js [PAGE…]
// A file that a command reads, and that no earlier command on its page writes, belongs in samples.ts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { packagePath } from "../../tools/io/files/paths.js";
import { folder } from "../support.js";
import { SAMPLES } from "./samples.js";

/** Commands that are not run, and why. With `wholeBlock`, nor are those that stand with them. */
const LEFT_OUT = [
  { pattern: /^npm (start|test|ci)$/, reason: ".ci/run does this itself" },
  { pattern: /^npm run lab\b/, reason: "test/browser starts JupyterLab" },
  { pattern: /^npm run bench\b/, reason: "it is the benchmark" },
  { pattern: /^(git clone|cd namesphere)\b/, reason: "this is the clone" },
  { pattern: /^npm install\b/, reason: "install.ts does this", wholeBlock: true },
  { pattern: /--full\b|--bible\b/, reason: "it takes too long", wholeBlock: true },
];
const NEEDS_DOWNLOAD = /OFFLINE forbids downloads/;

const clone = join(folder, "namesphere");
const env = {
  ...process.env,
  NAMESPHERE_DATA: process.env.NAMESPHERE_DATA ?? packagePath("..", "shared", "data"),
};

function shell(script: string, cwd = clone) {
  const args = ["-e", "-o", "pipefail", "-c", script];
  return spawnSync("bash", args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
}

function succeeds(script: string, cwd = clone): string {
  const { status, stdout, stderr } = shell(script, cwd);
  assert.equal(status, 0, `${script}\n${stderr}`);
  return stdout;
}

/** Each block's commands, without comments. One may go on over several lines. */
function blocksOf(page: string): string[][] {
  const blocks = readFileSync(packagePath(page), "utf8").matchAll(/^```sh\n(.*?)^```/gms);
  return [...blocks].map(([, block]) =>
    block
      .split(/(?<!\\)\n/)
      .map((command) => command.replace(/(^|\s+)# .*$/, ""))
      .filter((command) => command !== ""),
  );
}

/** Writes the samples that a command reads and that are not there yet. */
function supplySamples(command: string): void {
  const inputs = command.replace(/(--out|>)\s+\S+/g, "").split(/[\s/]+/);
  for (const [name, write] of Object.entries(SAMPLES))
    if (inputs.includes(name) && !existsSync(join(clone, name))) write(join(clone, name));
}

test("after npm ci in a clone, npx runs the command, and again", () => {
  const files = succeeds("git ls-files -z --cached --others --exclude-standard", packagePath());
  for (const file of files.split("\0").filter((name) => name && existsSync(packagePath(name))))
    cpSync(packagePath(file), join(clone, file));
  // The build is then up to date, and is not made again. The install from git makes one.
  cpSync(packagePath("dist"), join(clone, "dist"), { recursive: true });
  succeeds("npm ci --ignore-scripts --prefer-offline --no-audit --no-fund && npm run prepare");
  const { version } = JSON.parse(succeeds("cat package.json")) as { version: string };
  const twice = succeeds("npx namesphere --version; npx namesphere --version");
  assert.equal(twice, `${version}\n${version}\n`);
});

const manual = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
const pages =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ["README.md", ...manual.map((name) => `docs/${name}`)];

for (const page of pages.filter((name) => blocksOf(name).length > 0)) {
  test(page, async (t) => {
    const before = readdirSync(clone);
    for (const block of blocksOf(page)) {
      let skip = LEFT_OUT.find(
        ({ pattern, wholeBlock }) => wholeBlock && block.some((command) => pattern.test(command)),
      )?.reason;
      for (const command of block) {
        const reason = skip ?? LEFT_OUT.find(({ pattern }) => pattern.test(command))?.reason;
        await t.test(command.replace(/\s*\\\n\s*/g, " "), { skip: reason }, (step) => {
          supplySamples(command);
          const { status, stderr } = shell(command);
          if (status !== 0 && NEEDS_DOWNLOAD.test(stderr))
            step.skip((skip = "the block needs a download"));
          else assert.equal(status, 0, stderr);
        });
      }
    }
    for (const name of readdirSync(clone).filter((entry) => !before.includes(entry)))
      rmSync(join(clone, name), { recursive: true });
  });
}
