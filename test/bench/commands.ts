import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { bioText } from "../../lib/text/tags.js";
import { openCorpus, openVectors, Random, range, saveVectors } from "../../tools/index.js";
import { file, folder } from "../support.js";
import { command, type Line } from "./measure.js";

/** The commands that have no line elsewhere, at a usual size and at ten times that. */
export async function* commands(): AsyncGenerator<Line> {
  const sentences = (await openCorpus("ewt/en_ewt-ud-dev.iob2")).map(bioText).join("");
  const [vectors, spheres, out] = ["sized.vec", "sized.json", "out"].map((name) =>
    join(folder, name),
  );
  const dev = file("dev", sentences.slice(0, sentences.indexOf("\n\n", 20_000)));
  for (const times of [1, 10]) {
    await saveVectors(vectors, await openVectors("glove", { limit: 34_000 * times }));
    const corpus = file("sized", sentences.repeat(times));
    const words = `${34 * times},000 words`;
    const tokens = `${25 * times},000 tokens`;
    const lines = [
      [words, `inspect vectors`, vectors],
      [words, "fit --names wordnet --vectors", vectors, "--out", spheres],
      [words, "discover --vectors", vectors, "--spheres", spheres],
      [
        words,
        "map --target-vectors indonesian --pairs english-indonesian --source-vectors",
        vectors,
        "--spheres",
        spheres,
        "--out",
        out,
      ],
      [tokens, "inspect corpus", corpus],
      [tokens, "score", corpus, corpus],
      [
        tokens,
        "train --vectors english --epochs 1 --train",
        corpus,
        "--dev",
        dev,
        "--out",
        `${out}s`,
      ],
      [`${5 * times},000 tokens`, `pretrain elmo text-en --tokens ${5000 * times} --out`, out],
    ];
    for (const [size, start, ...rest] of lines)
      yield {
        task: `${start.split(" ")[0]}, ${size}`,
        ours: command(...start.split(" "), ...rest),
      };
  }
}

/** A file like fastText's largest, with its header and without. It takes 4.5 GB of disk. */
export async function* large(): AsyncGenerator<Line> {
  const path = join(folder, "large.vec");
  const random = new Random(1);
  const rows = range(1000).map(() =>
    range(300)
      .map(() => (random.normal() / 9).toFixed(4))
      .join(" "),
  );
  for (const header of ["2000000 300\n", ""]) {
    function* text() {
      yield header;
      for (const block of range(2000))
        yield rows.map((row, i) => `w${block}x${i} ${row}\n`).join("");
    }
    await pipeline(text(), createWriteStream(path));
    yield {
      task: `opening 2,000,000 × 300${header ? "" : ", no header"}`,
      ours: command("inspect", "vectors", path),
      remark: `the matrix is ${Math.round((2e6 * 300 * 4) / 2 ** 20)} MB`,
    };
  }
  await rm(path);
}
