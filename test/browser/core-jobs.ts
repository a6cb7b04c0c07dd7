// One program, which `core.ts` runs both in Node and in a page.
import * as core from "../../tools/core.js";

export type Texts = Record<
  "vectors" | "names" | "english" | "french" | "train" | "chinese",
  string
>;

export async function jobs(texts: Texts) {
  const vectors = await core.parseVectors(texts.vectors);
  const spheres = core.fitSpheres(vectors, await core.parseNames(texts.names));
  const projected = core.project(
    await core.parseCorpus(texts.english),
    await core.parseCorpus(texts.french),
  );
  const train = await core.parseCorpus(texts.train);
  const losses: number[] = [];
  const trained = await core.trainTagger(train.slice(40), train.slice(0, 40), {
    vectors,
    spheres,
    epochs: 4,
    threads: 1,
    onEpoch: ({ loss }) => losses.push(loss),
  });
  const tagger = await core.parseTagger(await core.formatTagger(trained));
  const tagged = await tagger.tag(train);
  return {
    numbers: [...spheres.spheres.flatMap(({ centre, radius }) => [...centre, radius]), ...losses],
    projected: core.formatCorpus(projected, { format: "csv" }),
    tagged: core.formatCorpus(tagged),
    f1: core.scoreSpans(train, tagged).f1,
    chinese: core.tokenise(texts.chinese),
    stops: core.tokenise("The U.S. of J.R.R. Tolkien, AP:Ẹ̀.kọ́ at example.org, 3.5"),
  };
}
