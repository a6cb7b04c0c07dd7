// Jobs that time only their own work, as their counterparts in peers.py do.
import { readFileSync } from "node:fs";
import {
  embed,
  openCorpus,
  openTagger,
  openVectors,
  saveVectors,
  trainPaperNetwork,
  trainTagger,
  withFourTypes,
} from "../../tools/index.js";
import { startBackend } from "../../tools/io/tfjs-backend.js";
import {
  type ClassifierOptions,
  openClassifier,
} from "../../tools/models/transformers/classifier.js";

/** The timed work may return a function, which then runs untimed. */
type Work = () => unknown;

const jobs: Record<string, (...args: string[]) => Work | Promise<Work>> = {
  open: (path) => () => openVectors(path),
  embed: (text, dimensions, out) => async () => {
    const vectors = await embed([text], {
      dimensions: Number(dimensions),
      epochs: 5,
      window: 5,
      phrases: false,
    });
    return () => saveVectors(out, vectors);
  },
  async train(path, source, engine, threads) {
    const corpus = await openCorpus(path);
    const vectors = await openVectors(source);
    if (engine === "tfjs") console.log(await startBackend());
    const options = {
      vectors,
      epochs: 2,
      threads: Number(threads),
      engine: engine as "simd" | "tfjs",
    };
    return () => trainTagger(corpus, corpus.slice(0, 20), options);
  },
  async tag(path, model) {
    const corpus = await openCorpus(path);
    const tagger = await openTagger(model);
    await tagger.tag(corpus.slice(0, 100));
    return () => tagger.tag(corpus);
  },
  async teacher(model, path, precision, runtime) {
    const sentences = (JSON.parse(readFileSync(path, "utf8")) as string[][]).map((tokens) => ({
      tokens,
    }));
    const classifier = await openClassifier(model, { precision, runtime } as ClassifierOptions);
    await classifier.tag(sentences.slice(0, 1));
    return async () => {
      const tagged = await classifier.tag(sentences);
      return () => console.log(JSON.stringify(tagged));
    };
  },
  async network(...sides) {
    const [source, target] = (await Promise.all(sides.map(openCorpus))).map(withFourTypes);
    return () => trainPaperNetwork(source, target);
  },
};

const [name, ...args] = process.argv.slice(2);
void Promise.resolve(jobs[name](...args)).then(async (work) => {
  const started = performance.now();
  const after = await work();
  console.error(`seconds ${(performance.now() - started) / 1000}`);
  if (typeof after === "function") await (after as Work)();
});
