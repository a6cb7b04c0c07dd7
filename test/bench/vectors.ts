import { createWriteStream } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { pool } from "../../lib/spheres/judge.js";
import {
  dictionaryExamples,
  fitSphere,
  judge,
  mean,
  openNames,
  openVectors,
  range,
  saveVectors,
  sphereScores,
  splitExamples,
} from "../../tools/index.js";
import { openText, textFiles } from "../../tools/io/datasets/texts.js";
import { folder } from "../support.js";
import { command, job, type Line, peer } from "./measure.js";

/** GloVe as a text file. */
export async function* open(): AsyncGenerator<Line> {
  const path = join(folder, "glove.vec");
  await saveVectors(path, await openVectors("glove"));
  yield {
    task: "opening 341,479 vectors",
    ours: job("open", path),
    peer: { name: "gensim", measure: peer("gensim", 1, "gensim_open", path) },
  };
}

/** Part of the English text in lower case and without marks, so that both sides see one text. */
async function plainText(files: number): Promise<string> {
  async function* lines() {
    for await (const batch of openText(textFiles("text-en").slice(0, files)))
      yield `${batch
        .join("\n")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}\n]+/gu, " ")}\n`;
  }
  const path = join(folder, `text${files}`);
  await pipeline(lines(), createWriteStream(path));
  return path;
}

/** Our sphere's held-out F1 by dictionary, over the types and ten splits. */
async function sphereF1(path: string): Promise<string> {
  const vectors = await openVectors(path);
  const scores = dictionaryExamples(vectors, await openNames("wordnet")).map((all) =>
    pool(
      range(10)
        .map((split) => splitExamples(all, { split }))
        .map(({ train, test }) => judge(sphereScores(fitSphere(train), vectors), test)),
    ),
  );
  return mean(scores.map(({ f1 }) => f1)).toFixed(3);
}

/** From the text file to vectors in memory: five epochs, window 5, five negatives, all cores. */
export async function* embed(): AsyncGenerator<Line> {
  const text = await plainText(20);
  const own = join(folder, "ours.vec");
  const other = join(folder, "gensim.vec");
  for (const dimensions of ["100", "300"]) {
    const ours = job("embed", text, dimensions, own);
    const measure = peer("gensim", availableParallelism(), "gensim_embed", text, dimensions, other);
    yield {
      task: `embed, ${dimensions}-D`,
      ours,
      peer: { name: "gensim", measure },
      remark: `sphere F1 ${await sphereF1(own)}${measure ? ` against ${await sphereF1(other)}` : ""}`,
    };
  }
  for (const copies of [1, 10]) {
    const flags = ["--epochs", "1", "--min-count", String(5 * copies), "--out", own];
    yield {
      task: `embed, the text ${copies}×`,
      ours: command("embed", ...range(copies).map(() => text), ...flags),
    };
  }
}
