// %% [markdown]
// # Six taggers
//
// Do the spheres improve every tagger, even those that know a great deal already? Luo et al. add
// them to six systems. We look at what each of those knows about a word, and then train all six
// with and without.
//
// ![Six taggers in a list. Each has its own extra knowledge of a word, to which the distances to the spheres are added.](diagrams/4.4-six.svg)
//
// *The six share their middle layers. They differ in what goes in, and AutoNER also in how it
// learns.*
//
// A feature that helps a plain tagger may be worthless to a better one, which has the same
// knowledge from elsewhere. That "elsewhere" is *pretraining*: learning from a mass of text before
// seeing a single tag. It is the main rival of a sphere, and anyone who builds a tagger for a new
// language has to choose between them.
//
// By the end you will be able to say what LS, Flair, ELMo and BERT compute, measure how much a
// feature depends on context, and tell a result that refutes a claim from one that is too noisy to
// say. We use the paired seeds and intervals of [chapter 4.2](4.2-the-sphere-feature.ipynb).
//
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | before Table IX | The baselines LS, ELMo, Flair and BERT | [Nearness to fine types](#Nearness-to-fine-types), [Language models](#Language-models) |
// | Luo et al. | Tables X and XII | Six taggers with and without the feature, on CoNLL-2003 | [With and without](#With-and-without) |
// | Luo et al. | Table X | The feature beside LS | [LS, spheres, or both](#LS,-spheres,-or-both) |

// %% tags=["setup"]
const settings = {
  // An open corpus, of which we take few sentences.
  open: {
    name: "EWT",
    train: "ewt/en_ewt-ud-train.iob2",
    dev: "ewt/en_ewt-ud-dev.iob2",
    test: "ewt/en_ewt-ud-test.iob2",
    types: ["PER", "LOC", "ORG"],
    vectors: "glove",
    names: "wordnet",
  },
  few: { sentences: 500, epochs: 30, seeds: 5 },
  // The paper's corpus is licensed. Without your own copy, our stored results are shown.
  licensed: { folder: "corpora/conll", epochs: 8, seeds: 3, moreSeeds: 6 },
  // The models that we look into. Make your own with `namesphere pretrain`, and write "flair=FILE".
  models: { ls: "ls", flair: "flair", elmo: "elmo", bert: "bert=bert-base-cased" } as const,
  withBert: false, // true also looks into BERT, whose 436 MB are downloaded once
  seed: 1,
};

// %% Imports tags=["setup", "fold"]
import * as tf from "@tensorflow/tfjs";
import { DataFrame } from "danfojs-node";
import { distance, mean, MissingDataError, openPretrained, pairedGains } from "namesphere";
import { type Pretrained, published, range, taggingExperiment } from "namesphere";
import { type TaggingResult, type TaggingSettings } from "namesphere";
import { aboveZero, begin, between, check, curves, finding, full } from "namesphere/notebook";
import { interval, onStandIns, orSample, phrase, pivot, plot } from "namesphere/notebook";
import { runTrials, say, spread, storedTrials, table, verdicts } from "namesphere/notebook";

await begin(settings);
const [train, dev, test] = await orSample(
  [settings.open.train, settings.open.dev, settings.open.test],
  range(3).map(() => "english.conll"),
);

// %% [markdown]
// ## Nearness to fine types
//
// The *lexical similarity* feature, LS, is the spheres' closest relative. It too tells the tagger
// how near a word is to some points that stand for types. But it has over a hundred fine types,
// such as *composer* and *lake*, and it finds their points in another way.
//
// Take a text in which names are marked with their types. Make a second copy with each name
// replaced by its type, so that *a song by Schubert* becomes *a song by COMPOSER*. Now train word
// vectors on both. Words with like neighbours get like vectors, so COMPOSER gets a vector $x_t$ in
// the midst of the composers. A word's feature is its cosine with each type, stretched so that the
// least is −1 and the greatest is 1:
//
// $$c_t = \frac{x \cdot x_t}{|x|\,|x_t|}, \qquad \mathrm{LS}_t = 2\,\frac{c_t - \min c}{\max c - \min c} - 1$$
//
// > **The paper says** that its spheres are as good as this far more elaborate feature of Ghaddar
// > and Langlais.
//
// > **Reconstructed**: WordNet's names and classes mark 16 million words of Wikipedia, where they
// > used Wikipedia's links in all of it. The vectors are plain skip-gram, without character
// > n-grams.
//
// In two dimensions, let a word be $(3, 4)$, and three types $(1, 0)$, $(0, 2)$ and $(6, 8)$. The
// cosines are 0.6, 0.8 and 1. Stretched, they are −1, 0 and 1. The stretch matters because real
// cosines are bunched together like these.
//
// The library's code for this section is `lexicalSimilarity` in `lib/tagging/pretrained/ls.ts`.

// %%
function lexicalSimilarity(word: number[], typeVectors: number[][]): number[] {
  const cosines = typeVectors.map((type) => {
    const product = type.reduce((sum, value, i) => sum + value * word[i], 0);
    return product / Math.hypot(...type) / Math.hypot(...word);
  });
  const least = Math.min(...cosines);
  return cosines.map((cosine) => (2 * (cosine - least)) / (Math.max(...cosines) - least) - 1);
}
const toyTypes = [
  [1, 0],
  [0, 2],
  [6, 8],
];
check("LS is as by hand", lexicalSimilarity([3, 4], toyTypes), [-1, 0, 1]);

// %% [markdown]
// Here are the real ones. The library gives a row of numbers for each word, and we name the four
// largest.

// %% tags=["local"]
const ls = await openPretrained(settings.models.ls);
const nearestTypes = (row: Float32Array): string[] =>
  range(row.length)
    .sort((a, b) => row[b] - row[a])
    .slice(0, 4)
    .map((t) => ls.types[t].replaceAll("_", " "));

// %% tags=["local"]
const asked = ["Danube", "Schubert", "Nairobi", "Zeus", "Swahili", "Jordan"];
const nearness = await ls.of(asked);
table(
  asked.map((word, i) => ({ word, "nearest types": nearestTypes(nearness[i]) })),
  { caption: phrase`Of ${ls.types.length} types` },
);

// %% [markdown]
// Most are right, and the errors are near misses: the Danube is taken for a mountain range or a
// sea, which are written about in much the same words. Like a sphere, LS gives *Jordan* one answer
// for all sentences. The other three features do not.
//
// ## Language models
//
// A *language model* learns to predict what comes next in a text. That needs no tags, so there is
// no end of examples. And to predict well, its state must hold what it has read: whether a name has
// begun, whether the sentence is about a person. So we train such a model, freeze it, and give its
// states to the tagger as features.
//
// ![Flair reads characters in both directions, and takes each state just past the word. ELMo reads words in two layers of LSTMs, and mixes the layers' states at the word.](diagrams/4.4-language-models.svg)
//
// **Flair** predicts characters, with one LSTM forwards and one backwards. A word's feature is the
// state of each just after it has read the word, so even a word that was never seen has one.
// **ELMo** predicts words. Filters over its characters give a word a first vector $h_0$, and two
// layers of LSTMs in each direction give $h_1$ and $h_2$. **BERT** is a transformer, in which each
// word looks at all the others at once. It was trained to fill in hidden words. It cuts rare words
// into pieces, and a word's feature is the state of its first piece, which we average over the
// twelve layers. [Chapter 4.5](4.5-attention-and-sub-words.ipynb) builds it from its parts.
//
// How good is a language model? Its *perplexity* is the number of equally likely choices that would
// leave it as unsure as it is:
//
// $$\text{perplexity} = \exp\Big(-\frac1n \sum_i \log P(x_i \mid x_1 \dots x_{i-1})\Big)$$
//
// If it gives three words the probabilities ½, ¼ and ⅛, their geometric mean is ¼, and the
// perplexity is 4.
//
// The library's code for this section is `perplexityOf` in `lib/tagging/pretrained/language-model.ts`.

// %%
const perplexity = (chances: number[]): number => Math.exp(-mean(chances.map(Math.log)));
check("The perplexity is as by hand", perplexity([1 / 2, 1 / 4, 1 / 8]), 4);

// %% [markdown]
// > **Reconstructed**: the published Flair and ELMo read a billion words. Ours have the same parts,
// > with LSTMs of 196 and 132 units in place of 2,048 and 4,096, and they read only the start of
// > Wikipedia: a few million characters or words. Only BERT has its published weights.
// > `npm run recipe models` trains ours, and records the perplexity on held-out sentences as it
// > goes.

// %% Open the models, and draw how they learned tags=["fold", "local"]
const flair = await openPretrained(settings.models.flair);
const elmo = await openPretrained(settings.models.elmo);
await plot(
  Object.entries({ "Flair, per character": flair, "ELMo, per word": elmo }).map(
    ([name, { history }]) => ({
      name,
      x: history.map(({ tokens }) => tokens),
      y: history.map((milestone) => milestone.perplexity),
    }),
  ),
  {
    x: "tokens read",
    y: "perplexity",
    caption: "Held-out perplexity",
    size: "stored with the models",
    layout: { height: 320, yaxis: { type: "log", dtick: 1 } },
  },
);

// %% [markdown]
// The two curves cannot be compared with each other, since guessing a letter is much easier than
// guessing a word. But both are still falling when they stop. Our models have learned spelling and
// a little grammar, and we should not expect of them what the published ones did.
//
// ### Mixing ELMo's layers
//
// Lower layers know more about a word's form, and higher ones more about its context. Which does a
// tagger want? ELMo lets it choose, by learning one weight $w_l$ for each layer and an overall
// scale $\gamma$:
//
// $$\text{ELMo} = \gamma \sum_l \operatorname{softmax}(w)_l \; h_l$$
//
// With $w = (0, 0, \ln 2)$ the shares are ¼, ¼ and ½. If the layers hold the single numbers 4, 8
// and 2, and $\gamma = 2$, the mix is $2\,(1 + 2 + 1) = 8$. The tagger learns $w$ and $\gamma$ by
// gradient descent with its other weights, and we shall see what it chose.
//
// The library's code for this section is `mixed` in `lib/tagging/mix.ts`.

// %%
const mixLayers = (layers: tf.Tensor, w: tf.Tensor, gamma: number): tf.Tensor =>
  w.softmax().expandDims(0).matMul(layers).mul(gamma);
const toyMix = mixLayers(tf.tensor([[4], [8], [2]]), tf.tensor([0, 0, Math.log(2)]), 2);
check("The mix is as by hand", toyMix.dataSync(), [8]);

// %% [markdown]
// ## A word in its context
//
// The promise of these features is that one word gets different numbers in different sentences. Let
// us test that on *Jordan*, twice as a person and twice as a country. If a model tells the senses
// apart, two uses in the same sense should be closer than two in different senses.

// %%
const ambiguous = "Jordan";
const fourUses = [
  "In that year Jordan wrote to his wife .",
  "Later , Jordan said that he would resign .",
  "She moved to Jordan in the spring .",
  "The company is based in Jordan , near the border .",
].map((sentence) => sentence.split(" "));

// %% [markdown]
// Each model has a scale of its own, so we give distances in percent of the mean distance between
// different words.

// %%
const allWords = fourUses.flat();
const allPairs = allWords.flatMap((_, i) => range(i).map((j) => [j, i]));
const [a, b, c, d] = range(allWords.length).filter((i) => allWords[i] === ambiguous);

async function senses(model: Pretrained): Promise<object> {
  const rows: Float32Array[] = [];
  for (const tokens of fourUses) rows.push(...(await model.of(tokens)));
  const apart = (...pairs: number[][]): number =>
    mean(pairs.map(([i, j]) => distance(rows[i], rows[j])));
  const percent = apart(...allPairs.filter(([i, j]) => allWords[i] !== allWords[j])) / 100;
  return {
    "same sense": apart([a, b], [c, d]) / percent,
    "other sense": apart([a, c], [a, d], [b, c], [b, d]) / percent,
  };
}

// %% Measure each model tags=["fold", "local"]
const measured = new Map([
  ["LS", ls],
  ["Flair", flair],
  ["ELMo", elmo],
]);
if (settings.withBert) measured.set("BERT", await openPretrained(settings.models.bert));
const distances: object[] = [];
for (const [model, feature] of measured) distances.push({ model, ...(await senses(feature)) });
table(distances, { caption: `Distance between two uses of “${ambiguous}”` });

// %% [markdown]
// LS scores zero twice, as any lookup table must. Our Flair moves a little, but no more for another
// sense than for the same one. A character model this small remembers only a few letters, so by the
// end of *Jordan* it has all but forgotten what came before. Our ELMo does put the senses further
// apart. Four sentences are an example and not a test, though: here both countries follow a
// preposition, and that alone could explain it. The test is whether a tagger gains.
//
// ## With and without
//
// > **The paper says** that its feature improves six systems, by less than a point each.
//
// > **Reconstructed**: five of them are the BiLSTM-CRF of [chapter
// > 4.1](4.1-a-tagger-from-its-parts.ipynb) with more features.
// > [AutoNER](4.3-learning-from-a-dictionary.ipynb) learns from WordNet's names without any tags,
// > so it cannot find CoNLL-2003's fourth type, MISC. The paper's Flair replaces the spelling, and
// > ours stands beside it. The learning rate falls to a tenth by the last epoch, and each
// > supervised tagger is kept as it was at its best on the dev sentences.
//
// > **Our addition**: the states of Flair and ELMo are centred, and scaled to about a quarter of
// > the word vectors' size. As they come, their hundreds of numbers drown the vectors, and a tagger
// > of few sentences is worse with them than without. We chose that size on EWT's dev part.
//
// So a system is little more than a list of features.

// %% tags=["setup"]
type System = Pick<TaggingSettings, "features" | "distant">;
const systems: Record<string, System & { weights: string }> = {
  "BiLSTM-CRF": { weights: "GloVe" },
  LS: { features: ["vectors", "characters", "shape", "ls"], weights: "ours, smaller" },
  Flair: { features: ["vectors", "characters", "shape", "flair"], weights: "ours, smaller" },
  ELMo: { features: ["vectors", "characters", "shape", "elmo"], weights: "ours, smaller" },
  BERT: { features: ["vectors", "characters", "shape", "bert"], weights: "published" },
  AutoNER: { distant: "names", weights: "GloVe" },
};

// %% [markdown]
// Each is trained without spheres and with the paper's z-scored distances to unit spheres, on the
// same seeds. We do that on all of CoNLL-2003, the newswire corpus of the paper, and on a few
// sentences of EWT. There each also gets our shells, without the swapped names. This takes hours,
// so a quick run shows the stored results.

// %% The plans of the two experiments tags=["sweep", "fold"]
const names = Object.keys(systems);
try {
  if (full) await openPretrained("bert");
} catch (error) {
  if (!(error instanceof MissingDataError)) throw error;
  say`**BERT is skipped**: ${error.message}.`;
  names.splice(names.indexOf("BERT"), 1);
}
const uses: Pick<TaggingSettings, "variant" | "spheres" | "form">[] = [
  { variant: "none", spheres: "none" },
  { variant: "paper", spheres: "unit", form: "z" },
  { variant: "ours", spheres: "metric", form: "shells" },
];
type Data = Pick<TaggingSettings, "task" | "epochs" | "sentences"> & { seeds: number };
const plan = ({ seeds, ...data }: Data): TaggingSettings[] =>
  range(seeds).flatMap((i) =>
    names.flatMap((name) => {
      const { features, distant } = systems[name];
      return uses.map((use) => ({ ...use, ...data, features, distant, seed: settings.seed + i }));
    }),
  );

const openTask = { ...settings.open, train: train, dev: dev, test: test };
const openPlans = {
  name: "taggers-ewt",
  quick: [],
  full: plan({ ...settings.few, task: openTask }),
};
let onFew = (await runTrials(taggingExperiment, openPlans)).largest;
// Other settings have no stored run, so the plain tagger's short trials stand in.
if (!full && onFew.trials.length === 0) {
  const quick = openPlans.full.slice(0, 3).map((trial) => ({ ...trial, epochs: 5 }));
  onFew = (await runTrials(taggingExperiment, { ...openPlans, quick })).largest;
}
const licensed = { run: await storedTrials(taggingExperiment, "taggers-conll2003") };

// %% With --full, train on your copy of CoNLL-2003 tags=["sweep", "local", "fold"]
import { existsSync } from "node:fs";

const { folder, seeds, moreSeeds, epochs } = settings.licensed;
const conll = {
  name: "CoNLL-2003",
  train: `${folder}/eng.train`,
  dev: `${folder}/eng.testa`,
  test: `${folder}/eng.testb`,
  vectors: "glove",
  names: "wordnet",
};
if (full && existsSync(conll.train)) {
  // Three systems get the later seeds. The plain tagger has them only to be set against LS.
  const hasMore = (trial: TaggingSettings): boolean =>
    trial.features
      ? trial.features.some((name) => name === "ls" || name === "elmo")
      : Boolean(trial.distant) || trial.variant === "paper";
  const whole = plan({ seeds: moreSeeds, epochs, task: conll }).filter(
    (trial) => trial.variant !== "ours" && (trial.seed < settings.seed + seeds || hasMore(trial)),
  );
  const plans = { name: "taggers-conll2003", quick: [], full: whole };
  licensed.run = (await runTrials(taggingExperiment, plans)).largest;
}

// %% Find each system's trials tags=["fold"]
type Trial = TaggingSettings & TaggingResult;
const onConll = licensed.run?.trials ?? [];
const keyOf = ({ features, distant }: System): string => JSON.stringify([features, distant]);
const trialsOf = (trials: Trial[], name: string): Trial[] =>
  trials.filter((trial) => keyOf(trial) === keyOf(systems[name]));
const scores = (trials: Trial[], name: string, variant: string): number[] =>
  trialsOf(trials, name).flatMap((trial) => (trial.variant === variant ? trial.f1 : []));
const gains = (trials: Trial[], name: string, variant: string): number[] =>
  pairedGains(trialsOf(trials, name), variant);
/** What a system and variant score above the plain tagger of the same seed. */
function overPlain(trials: Trial[], name: string, variant: string): number[] {
  const plain = scores(trials, "BiLSTM-CRF", "none");
  return scores(trials, name, variant)
    .slice(0, plain.length)
    .map((f1, seed) => f1 - plain[seed]);
}
const statedGain = (name: string): number | undefined =>
  published.hypersphere.featureGains["CoNLL-2003"]?.[name];
const statedF1 = (name: string): number | undefined =>
  published.taggers.conll2003.find((system) => system.name === name)?.f1;

// %% The results on CoNLL-2003, and the paper's claims tags=["fold"]
table(
  Object.keys(systems).map((system) => ({
    system,
    weights: systems[system].weights,
    "published F1": statedF1(system)?.toFixed(2),
    "published gain": statedGain(system)?.toFixed(2),
    seeds: gains(onConll, system, "paper").length,
    "our F1": spread(scores(onConll, system, "none")),
    "paper's spheres": interval(gains(onConll, system, "paper")),
  })),
  { caption: "CoNLL-2003: test F1, and gains with 95% intervals", size: licensed.run?.size },
);
const source = "Luo et al., Tables X and XII";
const leastGain = Math.min(...names.flatMap((name) => statedGain(name) ?? []));
const paperClaims = names.slice(1).map((name) =>
  finding({
    claim: `The feature improves ${name} on CoNLL-2003`,
    published: statedGain(name) === undefined ? "a gain" : phrase`+${statedGain(name) ?? 0}`,
    source,
    measured: interval(gains(onConll, name, "paper")),
    holds: onStandIns(aboveZero(gains(onConll, name, "paper"), statedGain(name) ?? leastGain)),
    section: "With and without",
  }),
);

// %% [markdown]
// Compare the two columns of F1 first. The plain tagger and BERT, whose inputs are as large as the
// published ones, come close to the published scores. Our small LS, Flair and ELMo add nothing to
// the plain tagger: beside vectors from billions of words and a large tagged corpus, they have
// little to tell. So those three rows test the feature on weaker systems than the paper's. In the
// first row the two published figures have different sources: the F1 is Lample et al.'s, and the
// gain is over Ghaddar and Langlais's tagger without LS.
//
// Three seeds cannot tell a third of a point from nothing, so we gave LS, ELMo and AutoNER three
// more, a number that we fixed before running them. AutoNER gains about as much as the paper says.
// That fits: it has no tags to learn from, and the spheres extend its dictionary. For LS and ELMo
// the whole interval lies below the published gain. Since our two models are small, that is *not
// reproduced*, and no more.
//
// For Flair and BERT our copy gives no figure, so we take the least that the paper counts as a gain
// on this corpus. Their intervals hold both that and zero. *Inconclusive* is the honest verdict, and
// it is no evidence against the paper. The plain BiLSTM-CRF is judged [in chapter
// 4.2](4.2-the-sphere-feature.ipynb).
//
// ## Have they converged?
//
// One more thing could mislead us. If the runs were too short, a feature could win just by speeding
// up the start, and a slow learner would lose unfairly. Training has *converged* when more of it no
// longer helps, so the dev score should be flat by the end.

// %% Draw the dev score after each epoch tags=["fold"]
for (const run of [licensed.run, onFew]) {
  const lines = names.flatMap((name) => {
    const all = trialsOf(run?.trials ?? [], name).flatMap(({ curve }) => (curve ? [curve] : []));
    const y = all.at(0)?.map((_, epoch) => mean(all.map((curve) => curve[epoch])));
    return y ? [{ name, x: y.map((_, epoch) => epoch + 1), y }] : [];
  });
  if (run && lines.length > 0)
    await plot(lines, {
      x: "epoch",
      y: "dev F1",
      caption: `${run.trials[0].task.name}, as a mean over the seeds and uses`,
      size: run.size,
      layout: { height: 320 },
    });
}

// %% [markdown]
// The curves have levelled off, and BERT leads from start to finish. Part of the flatness is our
// own doing, since the learning rate falls. AutoNER has no curve, because it uses no dev sentences.
//
// ## With few sentences
//
// With few sentences, what a tagger knew beforehand counts for more, so differences should be
// easier to see. We make a data frame with a row for each trial on EWT. Try
// `results.groupby(["system"]).col(["unseen"]).mean()`, for the F1 on names that training lacked.

// %%
const results = new DataFrame(
  names.flatMap((system) =>
    trialsOf(onFew.trials, system).map(({ variant, seed, f1, seen, unseen }) => ({
      system,
      variant,
      seed,
      f1,
      seen,
      unseen,
    })),
  ),
);

// %% tags=["cover"]
await plot(curves(results, { x: "system", y: "f1", by: "variant" }), {
  y: "test F1",
  caption: phrase`${settings.few.sentences} sentences of ${openTask.name}, with 95% intervals over seeds`,
  size: onFew.size,
});

// %% [markdown]
// The whiskers are long mostly because each seed draws other sentences. The paired gains below
// cancel that part.

// %% The paired gains, and our claims tags=["fold"]
table(
  names
    .filter((name) => trialsOf(onFew.trials, name).length > 0)
    .map((system) => ({
      system,
      "our F1": spread(scores(onFew.trials, system, "none")),
      "paper's spheres": interval(gains(onFew.trials, system, "paper")),
      "our spheres": interval(gains(onFew.trials, system, "ours")),
    })),
  { caption: "The same in numbers", size: onFew.size },
);
const supervised = names.filter((name) => name !== "AutoNER");
// The five taggers of one seed share their sentences, so a seed counts once.
const pooled = gains(onFew.trials, supervised[0], "ours").map((_, seed) =>
  mean(supervised.flatMap((name) => gains(onFew.trials, name, "ours").slice(seed, seed + 1))),
);
const ourClaims = [
  ...["Flair", "ELMo"].map((name) =>
    finding({
      claim: `With few sentences our small ${name} improves the plain tagger`,
      measured: interval(overPlain(onFew.trials, name, "none")),
      holds: aboveZero(overPlain(onFew.trials, name, "none")),
      section: "With few sentences",
    }),
  ),
  finding({
    claim: "With few sentences our shells improve the five supervised taggers, taken together",
    measured: interval(pooled),
    holds: aboveZero(pooled),
    section: "With few sentences",
  }),
];

// %% [markdown]
// The largest effect on this page is not a sphere's. BERT is about ten points above the rest, and
// neither form of the feature adds anything to it. Whatever a sphere knows about a word, BERT seems
// to know already. The other taggers each gain a point or two, though few of those gains stand out
// from the noise singly, and our shells were tuned on this corpus's dev part.
//
// Where does BERT's lead come from? Split the names by whether training had them.

// %%
const withoutSpheres = results.query(
  results.column("variant").values.map((name) => name === "none"),
);
table(pivot(withoutSpheres, { rows: "system", values: ["seen", "unseen"] }), {
  caption: "F1 without spheres, on names that the training sentences had and lacked",
  size: onFew.size,
});

// %% [markdown]
// Pretraining pays most on unseen names, where memory is of no use. And what did the taggers make
// of ELMo's three layers, which began with equal shares?

// %%
const mixes = trialsOf(onConll, "ELMo").map(({ layers = [] }) => layers);
const shares = range(3).map((layer) => mean(mixes.map((mix) => mix[layer])));
if (mixes.length > 0)
  say`On CoNLL-2003, from the lowest up, they gave the layers the shares ${shares}.`;

// %% [markdown]
// They prefer the top layer. That makes sense: they have a word's vector and spelling already, and
// context is the one new thing that ELMo offers.
//
// ## LS, spheres, or both
//
// Last, the two relatives side by side. If they carry the same knowledge, having both should be no
// better than having one.
//
// The paper calls its feature "comparable" with LS, but gives no margin. We take one from its own
// figures: LS may lead by as much as the feature is said to gain over their common baseline. With a
// larger lead, LS would be worth more than twice the feature.

// %% Compare them, and judge the claim tags=["fold"]
table(
  [
    ["LS", "LS", "none"],
    ["paper's spheres", "BiLSTM-CRF", "paper"],
    ["LS and paper's spheres", "LS", "paper"],
    ["our spheres", "BiLSTM-CRF", "ours"],
    ["LS and our spheres", "LS", "ours"],
  ].map(([added, name, variant]) => ({
    added,
    "CoNLL-2003": interval(overPlain(onConll, name, variant)),
    [openTask.name]: interval(overPlain(onFew.trials, name, variant)),
  })),
  { caption: "Gains over the plain BiLSTM-CRF", size: onFew.size },
);
const ofSpheres = scores(onConll, "BiLSTM-CRF", "paper");
const behind = scores(onConll, "LS", "none").map((f1, seed) => f1 - ofSpheres[seed]);
const allowed = statedGain("BiLSTM-CRF") ?? NaN;
const lsClaim = finding({
  claim: "The feature is comparable with LS",
  published: "comparable",
  source: source,
  measured: phrase`LS leads by ${interval(behind)}, with a margin of ${allowed}`,
  holds: onStandIns(between(behind, -Infinity, allowed)),
  section: "LS, spheres, or both",
});

// %% [markdown]
// On CoNLL-2003 the two are alike, but only in that neither helps. On EWT both together come out
// best, with intervals too wide to build on. Notice that failing to find a difference does not show
// that two things are equal. For that, the whole interval of the difference must be small. Over six
// seeds it lies within the margin, so the claim holds, though with our small LS it is faint praise.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([...paperClaims, lsClaim, ...ourClaims], { size: onFew.size });

// %% [markdown]
// ## Summary
//
// - LS, like a sphere, gives a word one answer. Flair, ELMo and BERT give it one for each sentence.
// - Pretraining needs scale. Our models of a few million tokens add little, and BERT adds a great
//   deal, above all with few sentences.
// - On all of CoNLL-2003, the paper's gain comes back for AutoNER, and not for our small LS and
//   ELMo. For Flair and BERT our seeds are too few to say.
// - With few sentences, shells help the weaker taggers a little, and BERT not at all. If a large
//   pretrained model covers your language, start there, as [chapter
//   5.2](5.2-taught-by-translation.ipynb) does.
//
// We have used BERT as a closed box. [Chapter 4.5](4.5-attention-and-sub-words.ipynb) opens it.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { ignorant: 80, difference: mean(gains(onFew.trials, "BiLSTM-CRF", "ours")) };

// %% [markdown]
// **1. A model that knows nothing.** A character model gives each of 80 characters the same
// probability. Compute its perplexity on a text of 1,000 characters, and compare it with Flair's
// curve.

// %% tags=["exercise"]
const ignorant: number | undefined = undefined;
check("The perplexity of guessing", ignorant, answers.ignorant);

// %% Solution tags=["solution"]
// It is 80. The text's length cancels out, so perplexities of different texts can be compared.
check("The perplexity of guessing", perplexity(range(1000).map(() => 1 / 80)), answers.ignorant);

// %% [markdown]
// **2. What the shells add.** From `results`, find the mean F1 of the plain BiLSTM-CRF with our
// shells, less its mean F1 without. Why must that equal the mean of the paired gains, and what then
// is the use of pairing?

// %% tags=["exercise"]
const difference: number | undefined = undefined;
check("The difference of the means", difference, answers.difference);

// %% Solution tags=["solution"]
// A mean of differences is the difference of the means. Pairing changes only the interval.
const plainRows = results
  .query(results.column("system").values.map((name) => name === "BiLSTM-CRF"))
  .resetIndex();
const meanOf = (variant: string): number =>
  plainRows
    .query(plainRows.column("variant").values.map((name) => name === variant))
    .column("f1")
    .mean();
check("The difference of the means", meanOf("ours") - meanOf("none"), answers.difference);

// %% [markdown]
// **3. A fairer test of senses.** Rewrite `fourUses` so that the word before *Jordan* no longer
// gives its sense away. What do you expect of each model? Set `withBert` to see BERT's answer too.
//
// <details><summary>Solution</summary>
//
// Use the same neighbours for both senses, as in *She wrote to Jordan in May, and he replied* and
// *She flew to Jordan in May, and it rained*. LS stays at zero, and our Flair, which remembers a
// few letters, should come near it. A model can now separate the senses only by the verb or the
// pronoun, further off. Expect that to be hard for our small ELMo, and easier for BERT, in which
// any word can look at any other.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. It gives
//   each of the six systems a paragraph, and has the gains that we test.
// - Ghaddar and Langlais, *Robust Lexical Features for Improved Neural Network Named-Entity
//   Recognition*. We read its abstract, which states the idea of LS. Read on for the tagger without
//   LS, against which Luo et al. measure their feature.
// - The Flair library's tutorial *Flair embeddings*. It lists the published character models with
//   the text that each read, which shows the scale that ours lack.
