import { createHash } from "node:crypto";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { count } from "../../../lib/errors.js";
import { cachePath } from "../../../tools/io/files/paths.js";
import { writeAtomic } from "../../../tools/io/files/write.js";
import {
  openClassifier,
  type ScoredSentence,
} from "../../../tools/models/transformers/classifier.js";

const TEACHER = "dslim/bert-base-NER";
const SENTENCES_PER_FILE = 250;

/** The teacher's tags. They are cached as they come, so no sentence is tagged twice. */
export async function taught(sentences: readonly string[][]): Promise<ScoredSentence[]> {
  const folder = cachePath("taught", TEACHER.replace("/", "--"));
  const known = new Map<string, ScoredSentence>();
  const remember = (tagged: ScoredSentence[]): void =>
    tagged.forEach((sentence) => known.set(sentence.tokens.join(" "), sentence));
  await mkdir(folder, { recursive: true });
  for (const file of await readdir(folder))
    if (file.endsWith(".json"))
      remember(JSON.parse(await readFile(join(folder, file), "utf8")) as ScoredSentence[]);

  const missing = sentences.filter((tokens) => !known.has(tokens.join(" ")));
  if (missing.length > 0) {
    const teacher = await openClassifier(TEACHER, { threads: 1 });
    for (let first = 0; first < missing.length; first += SENTENCES_PER_FILE) {
      console.error(`teacher: ${count(first)} of ${count(missing.length)} sentences`);
      const batch = missing.slice(first, first + SENTENCES_PER_FILE);
      const tagged = await teacher.tag(batch.map((tokens) => ({ tokens })));
      const text = JSON.stringify(tagged);
      const name = createHash("sha256").update(text).digest("hex").slice(0, 16);
      await writeAtomic(join(folder, `${name}.json`), text);
      remember(tagged);
    }
    await teacher.close();
  }
  return sentences.flatMap((tokens) => known.get(tokens.join(" ")) ?? []);
}
