// %% [markdown]
// # The sphere feature
//
// Does a tagger gain from knowing how far each word is from each sphere? Luo et al. report gains of
// up to a point of F1. We measure them with care, find out why they are so hard to get, and look
// for a use of the spheres that pays when tagged sentences are few.
//
// ![A list of names gives a sphere. The sphere reaches a tagger in two ways: as a feature of each word, and as a source of new names for its training sentences.](diagrams/4.2-two-uses.svg)
//
// *The paper takes the upper road. We widen it, and add the lower one.*
//
// For most languages, a list of names is far easier to come by than a tagged corpus. If a sphere
// can turn that list into a better tagger, it saves days of someone's work. But a gain of half a
// point is also what you can get by training the same tagger twice. So this chapter is as much
// about experiments as about spheres.
//
// By the end you will be able to give a tagger spheres in three ways, put an interval round a small
// gain, and design the controls that show where a gain comes from. We use the tagger of [chapter
// 4.1](4.1-a-tagger-from-its-parts.ipynb) throughout.
//
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | before Table X | The hypersphere feature | [The paper's feature](#The-paper's-feature) |
// | Luo et al. | Tables X and XII | Gains of a BiLSTM-CRF on the four corpora of Table IX | [The paper's corpora](#The-paper's-corpora) |
// | Luo et al. | Table XII | Gains by type, and names with several types, on other corpora than the paper's | [Which names gain](#Which-names-gain) |
// | Luo et al. | Figure 9 | Gains with a share of CoNLL-2003 | [Figure 9](#Figure-9) |
//
// A *task* is a tagged corpus in three parts, with word vectors and a name list for its language.
// These are the open corpora. Put your own in their place, and the chapter runs on them.

// %% tags=["setup"]
const parts = (pattern: string): Record<"train" | "dev" | "test", string> => ({
  train: pattern.replace("*", "train"),
  dev: pattern.replace("*", "dev"),
  test: pattern.replace("*", "test"),
});
const english = { vectors: "glove", names: "wordnet" };
const chinese = { vectors: "chinese", names: "cedict" };
const threeTypes = ["PER", "LOC", "ORG"];
const ewt = { name: "EWT", ...parts("ewt/en_ewt-ud-*.iob2"), ...english, types: threeTypes };
const gsdSimp = { name: "GSDSimp", ...parts("gsdsimp/zh_gsdsimp-ud-*.iob2"), ...chinese };
const gsd = { name: "GSD", ...parts("gsd/zh_gsd-ud-*.iob2"), ...chinese, simplify: true };

// %% Two more open corpora, and the paths of the licensed ones tags=["setup", "fold"]
const wnut = {
  name: "WNUT-17",
  train: "wnut17/wnut17train.conll",
  dev: "wnut17/emerging.dev.conll",
  test: "wnut17/emerging.test.annotated",
  ...english,
};
const indonesian = {
  name: "Indonesian",
  ...parts("idner-news/*.txt"),
  vectors: "indonesian",
  // There is no Indonesian name list: the spheres are fitted in English, and mapped.
  names: "wordnet",
  mapped: { vectors: "english", pairs: "english-indonesian" },
};
// Each part is a file or a folder. Where `dev` is left out, it is the last tenth of `train`.
const conll = {
  name: "CoNLL-2003",
  train: "corpora/conll/eng.train",
  dev: "corpora/conll/eng.testa",
  test: "corpora/conll/eng.testb",
  ...english,
};
const ontoNotes = {
  name: "OntoNotes 5",
  train: "corpora/ontonotes/train",
  dev: "corpora/ontonotes/development",
  test: "corpora/ontonotes/test",
  ...english,
};
const msra = {
  name: "MSRA",
  train: "corpora/msra/train.txt",
  test: "corpora/msra/test.txt",
  ...chinese,
};
const cityU = {
  name: "CityU",
  train: "corpora/cityu/train.txt",
  test: "corpora/cityu/test.txt",
  ...chinese,
  simplify: true,
};

// %% tags=["setup"]
const settings = {
  // Trained on whole. The first also gives our examples. `forms` adds the feature's other forms.
  corpora: [
    { task: ewt, epochs: 4, forms: false },
    { task: wnut, epochs: 6, forms: true },
    { task: gsdSimp, epochs: 5, forms: true },
    { task: gsd, epochs: 5, forms: false },
  ],
  scarce: [ewt, indonesian], // trained on 50 to 400 sentences
  licensed: { tasks: [conll, ontoNotes, msra, cityU], epochs: 8, seeds: 3 },
  seed: 1,
};

// %% Imports tags=["setup", "fold"]
import { DataFrame } from "danfojs-node";
import { type Corpus, discover, fitSpheres, formatTagger, margin, mean } from "namesphere";
import { openCorpus, openNames, openVectors, pairedGains, published, Random } from "namesphere";
import { range, scoreSpans, type Sentence, type Sphere, sphereDistance } from "namesphere";
import { taggingExperiment, type TaggingResult, type TaggingSettings } from "namesphere";
import { spanErrors, sphereScores, type TaggingTask, toUnit, trainTagger } from "namesphere";
import { aboveZero, allOf, begin, between, check, colour, controls } from "namesphere/notebook";
import { curves, finding, flatRows, full, interval, onStandIns } from "namesphere/notebook";
import { orSample, phrase, pivot, plot, type Results, runTrials, say } from "namesphere/notebook";
import { sentences, spread, storedTrials, table, verdicts } from "namesphere/notebook";

await begin(settings);
const openTasks: TaggingTask[] = [...settings.corpora.map(({ task }) => task), ...settings.scarce];
const needed = openTasks.flatMap((task) => [task.train, task.dev ?? [], task.test].flat());
const [file] = await orSample(needed, ["english.conll"]);
const sample = { name: "sample", train: file, dev: file, test: file, ...english };
const corpora: { task: TaggingTask; epochs: number; forms: boolean }[] =
  file === needed[0] ? settings.corpora : [{ task: sample, epochs: 5, forms: true }];
const scarceTasks: TaggingTask[] = file === needed[0] ? settings.scarce : [sample];

// %% Open the first task tags=["fold"]
const first = corpora[0].task;
const random = new Random(settings.seed);
const openPart = async (part: string): Promise<Corpus> =>
  (await openCorpus(part)).map(({ tokens, spans }) => ({
    tokens,
    spans: spans.filter(({ type }) => first.types?.includes(type) ?? true),
  }));
const few = random.sample(await openPart(first.train), 200);
const heldOut = random.sample(await openPart(first.dev ?? first.test));
const vectors = await openVectors(first.vectors, { limit: 30_000 });
const nameList = await openNames(first.names);
const vectorOf = (word: string): Float32Array =>
  vectors.embed(word) ?? new Float32Array(vectors.dimensions);

// %% [markdown]
// ## The paper's feature
//
// > **The paper says** that a word's distances to the spheres, added to its input, raise F1 for
// > every tagger that it tried, mostly by less than one point.
//
// > **Reconstructed**: our copy does not say in which form the distance $d$ goes in. We try it as
// > it is, as $d/r$, which is 1 on the sphere's surface, and as the z-score $(d - \mu)/s$, with the
// > mean and standard deviation of all words' distances. On raw GloVe vectors the paper's fit
// > [finds hardly any place or organisation](1.2-the-papers-sphere.ipynb), which would be no fair
// > test of its feature. So in English we fit at unit length, where it has about the F1 that the
// > paper reports. The spheres see only the name list, and never a corpus.

// %%
function distancesFrom(sphere: Sphere): { sorted: Float32Array; mu: number; s: number } {
  const all = Array.from(sphereScores(sphere, vectors), (score) => (1 - score) * sphere.radius);
  const mu = mean(all);
  const s = Math.sqrt(mean(all.map((d) => (d - mu) ** 2)));
  return { sorted: Float32Array.from(all).sort(), mu, s };
}
const [unitSphere] = fitSpheres(vectors, nameList, { method: "unit" }).spheres;
const unitDistances = distancesFrom(unitSphere);

// %%
table(
  ["Chekhov", "Maria", "Washington", "Lagos", "table"].map((word) => {
    const d = sphereDistance(unitSphere, vectorOf(word));
    return { word, d, "d / r": d / unitSphere.radius, z: (d - unitDistances.mu) / unitDistances.s };
  }),
  { caption: `Three forms of the distance from the ${unitSphere.type} sphere` },
);

// %% [markdown]
// The three forms rank words alike, and differ only by a shift and a scale. A network can learn
// those, though it learns sooner from numbers that are spread round zero, as z-scores are.
//
// Before we train anything, what should we expect? Write out the squared distance of a unit vector
// $x$ from the centre $O$:
//
// $$d^2 = |x|^2 - 2\,x \cdot O + |O|^2 = \big(1 + |O|^2\big) - 2\,O \cdot x$$
//
// With $O = (0.5, 0)$ and $x = (0.6, 0.8)$ that is $1.25 - 0.6 = 0.65$, the same as
// $0.1^2 + 0.8^2$. The right-hand side is a bias plus a weighted sum of the entries of $x$, which
// is just what one unit of a linear layer computes.
//
// The library's code for this section is `sphereFeature` in `lib/tagging/sphere-feature.ts`.

// %%
const dot = (a: number[], b: ArrayLike<number>): number =>
  a.reduce((sum, value, i) => sum + value * b[i], 0);
const { centre } = unitSphere;
const oneLinearUnit = 1 + dot(centre, centre) - 2 * dot(centre, toUnit(vectors.vector(1000)));
const squaredDistance = sphereDistance(unitSphere, vectors.vector(1000)) ** 2;
check("One linear unit gives the squared distance", oneLinearUnit, squaredDistance);

// %% [markdown]
// The tagger's first layer has hundreds of such units, and it sees the word's vector already. So
// the feature tells it nothing that it could not work out. What the feature brings is the
// *direction* $O$, which was found from thousands of listed names. That can only help a tagger
// whose own sentences hold too few names to find such a direction for itself. We therefore expect
// little from a large corpus, and more from a small one.
//
// ## Shells
//
// > **Our addition**: the rest of this section and the next. Both use the spheres with a learned
// > metric of [chapter 1.3](1.3-better-spheres.ipynb), whose distance is no longer linear in $x$.
//
// A distance spends most of its range on the wrong question. Whether a common word is far from the
// people or very far does not matter. What matters happens near the surface, where the chance of
// being a name drops from high to low. A feature shaped like that chance would be a soft step, such
// as the sigmoid $\sigma(\text{steepness} \cdot (r - d))$.
//
// But where should the step be? The radius was chosen to fit a list, and a list lacks most names,
// so the best radius for running text is probably larger. We do not know by how much, so we offer
// six steps and let the tagger weigh them.
//
// ![Six nested spheres round one centre hold from a quarter to four times as many words as the sphere itself. A word gets a soft yes or no from each.](diagrams/4.2-shells.svg)
//
// If the sphere holds $n$ words, the *shells* have the radii $\rho_k$ that hold $\frac14 n$,
// $\frac12 n$, $n$, $1\frac12 n$, $2\frac12 n$ and $4n$ words. Counting in words makes them mean
// the same in any vectors. With $s$ as the unit of distance, each shell gives the feature
//
// $$f_k = 2\,\sigma\big(4\,(\rho_k - d)/s\big).$$
//
// A word on the shell gets $2\sigma(0) = 1$. A quarter of a deviation inside it gets
// $2\sigma(1) = 1.46$, and a whole deviation outside, only $2\sigma(-4) = 0.04$. So ordinary words
// get a row of zeros, and do not disturb the tagger at all.
//
// The library's code for this section is `sphereSpecOf` in `lib/tagging/sphere-feature.ts`.

// %%
const step = (rho: number, d: number, s: number): number => 2 / (1 + Math.exp((4 * (d - rho)) / s));
check(
  "The step is as by hand",
  [1, 0.75, 2].map((d) => step(1, d, 1)),
  [1, 1.46, 0.04],
  0.005,
);

const multiples = [0.25, 0.5, 1, 1.5, 2.5, 4];
const metricSpheres = fitSpheres(vectors, nameList, { method: "metric" });
const shells = metricSpheres.spheres.map((sphere) => {
  const { sorted, s } = distancesFrom(sphere);
  // A tiny sphere counts as one word in a hundred, so that its shells still differ.
  const n = Math.max(sorted.filter((d) => d <= sphere.radius).length, sorted.length / 100);
  const radii = multiples.map(
    (times) => sorted[Math.floor(Math.min(times * n, sorted.length - 1))],
  );
  return { sphere, radii, s };
});

// %% [markdown]
// Try a surname, a town, a firm and a common noun. A name that is outside the sphere itself often
// still lights up the outer shells.

// %% Draw a word's shells tags=["fold"]
await controls({ word: { value: "Jordan" } }, async ({ word }) => {
  const vector = vectors.embed(word.trim());
  if (!vector) {
    say`There is no vector for “${word}”, so all its shells are 0.`;
    return;
  }
  await plot(
    shells.map(({ sphere, radii, s }) => ({
      type: "bar",
      name: sphere.type,
      x: multiples.map((times) => `${times} n`),
      y: radii.map((rho) => step(rho, sphereDistance(sphere, vector), s)),
      marker: { color: colour(sphere.type) },
    })),
    {
      x: "words in the shell",
      y: "feature",
      caption: `What the tagger is told about “${word}”. Above 1 is inside`,
      layout: { height: 300, yaxis: { range: [0, 2] } },
    },
  );
});

// %% [markdown]
// ## Swapped names
//
// A feature only helps once the tagger has learned to trust it, and that takes examples too. Two
// hundred sentences hold about a hundred names, which the tagger can simply learn by heart. Can the
// spheres give it more examples?
//
// Suppose that a name and the words round it are independent, once we know its type: any town can
// follow *moved to*. Then putting another town in that place gives a sentence as likely as the
// first, and we know its tags for free. Making examples in this way is called *data augmentation*.
// It needs a supply of names with their types, and the inside of a sphere is one.
//
// ![In the tagged sentence "Maria moved to Paris last year", each name is replaced by a word from the sphere of its type, and the tags stay.](diagrams/4.2-swaps.svg)
//
// A sphere also holds words that are no names, and each of them would teach an error. So we drop
// any word that our sentences leave untagged somewhere. A word inside two spheres goes to the one
// that it fits best.

// %%
const untaggedWords = ({ tokens, spans }: Sentence): string[] =>
  tokens.filter((_, i) => !spans.some(({ start, end }) => start <= i && i < end));
const taken = new Set(few.flatMap(untaggedWords).map((word) => word.toLowerCase()));
const supply = new Map(metricSpheres.spheres.map(({ type }) => [type, [] as string[]]));
for (const { word, type } of discover(vectors, metricSpheres)) {
  if (!taken.has(word.toLowerCase())) supply.get(type)?.push(word);
  taken.add(word.toLowerCase());
}
say`Our ${few.length} sentences have ${few.flatMap(({ spans }) => spans).length} names. The spheres offer ${[...supply].map(([type, words]) => `${words.length.toLocaleString("en")} for ${type}`)}.`;

// %% [markdown]
// We swap each word of a person's name, but of other names only those of one word, since a longer
// one has a build of its own, such as *Bank of Japan*. One word in five is left alone, so that the
// real names stay in view.

// %%
function swapped({ tokens, spans }: Sentence): Sentence {
  const copy = tokens.map((token, i) => {
    const span = spans.find(({ start, end }) => start <= i && i < end);
    if (!span || (span.type !== "PER" && span.end - span.start > 1)) return token;
    const names = supply.get(span.type) ?? [];
    if (names.length === 0 || random.uniform() > 0.8) return token;
    return names[random.below(names.length)].replace(/^./u, (letter) => letter.toUpperCase());
  });
  return { tokens: copy, spans };
}

// %% Three copies of one sentence tags=["fold"]
const original = {
  tokens: "Maria Lopez moved to Paris to work for Siemens .".split(" "),
  spans: [
    { start: 0, end: 2, type: "PER" },
    { start: 4, end: 5, type: "LOC" },
    { start: 8, end: 9, type: "ORG" },
  ],
};
sentences(
  { "a sentence, and three copies": [original, ...range(3).map(() => swapped(original))] },
  { caption: "Swapped names" },
);

// %% [markdown]
// Some copies read oddly. The independence is only roughly true, the spheres make mistakes, and
// GloVe cannot tell us which words are acronyms. Copies also make names look commoner than they
// are. So the library adds only 30% to each epoch, and at most 500 sentences, with fresh names each
// time. It also writes each new name in the case of the one that it replaces.
//
// ## One pair of taggers
//
// Let us try it on those 200 sentences, with small taggers and a few epochs. Given `spheres`,
// `trainTagger` uses both shells and swaps. Some held-out sentences choose the epoch, and the
// others judge.

// %%
const knownTypes = new Set(few.flatMap(({ spans }) => spans.map(({ type }) => type)));
const usable = heldOut.filter(({ spans }) => spans.every(({ type }) => knownTypes.has(type)));
const dev = usable.slice(0, Math.min(200, usable.length / 2));
const judged = usable.slice(dev.length, dev.length + 800);
const options = { vectors: vectors, units: 48, epochs: 10, threads: 1, seed: settings.seed };
const plainTagger = await trainTagger(few, dev, options);
const sphereTagger = await trainTagger(few, dev, { ...options, spheres: metricSpheres });
const [before, after] = await Promise.all([plainTagger.tag(judged), sphereTagger.tag(judged)]);
say`F1 is **${scoreSpans(judged, before).f1}** without the spheres, and **${scoreSpans(judged, after).f1}** with them.`;

// %% Check our shells against those that the tagger saves tags=["fold"]
type Saved = { design: { features: { spheres?: { levels: { from: number }[] }[] }[] } };
const savedFiles = await formatTagger(sphereTagger);
const saved = JSON.parse(new TextDecoder().decode(savedFiles.get("tagger.json"))) as Saved;
check(
  "The library's shells have the same radii",
  shells.map(({ radii }) => radii),
  saved.design.features.at(-1)?.spheres?.map(({ levels }) => levels.map(({ from }) => from)),
  0.02,
);

// %% The mistakes that only one of the two makes tags=["fold"]
const mistakesOf = (tagged: Corpus): Map<string, string> =>
  new Map(
    spanErrors(judged, tagged).map(({ sentence, kind, gold, predicted }) => {
      const name = gold ?? predicted;
      return [JSON.stringify([sentence, name]), `${name?.text ?? ""} (${kind})`];
    }),
  );
const onlyIn = (one: Corpus, other: Corpus): { mistakes: number; examples: string[] } => {
  const shared = mistakesOf(other);
  const own = [...mistakesOf(one)].flatMap(([place, text]) => (shared.has(place) ? [] : text));
  return { mistakes: own.length, examples: [...new Set(own)].slice(0, 8) };
};
table(
  [
    { "made only": "without spheres", ...onlyIn(before, after) },
    { "made only": "with spheres", ...onlyIn(after, before) },
  ],
  { caption: "What the spheres mend, and what they break" },
);

// %% [markdown]
// The spheres mend some mistakes and make others. Is the balance real, or would another seed
// reverse it? One pair cannot say.
//
// ## Measuring a small gain
//
// The *seed* sets a tagger's first weights, the order of its sentences and, when we take only a
// few, which ones it gets. That alone moves F1 by a point or several. So we train in *pairs*, with
// and without spheres on the same seed, and look at the differences. Whatever luck the two share
// cancels out.
//
// ![For each seed, one tagger is trained without spheres and one with them. Their difference is that seed's gain.](diagrams/4.2-pairs.svg)
//
// If $n$ gains have the mean $\bar g$ and the standard deviation $s$, the 95% *confidence interval*
// of the true gain is $\bar g \pm t\,s/\sqrt n$. Student's $t$ is about 2 for many pairs, and
// larger for few, since $s$ is then itself a guess. Take the gains 1, 2 and 3. They have
// $\bar g = 2$ and $s = 1$, and for three pairs $t = 4.30$. The interval is $2 \pm 2.48$, so even
// three wins in a row leave zero possible.

// %%
check("The margin is as by hand", margin([1, 2, 3]), 2.48, 0.005);
say`We write that as ${interval([1, 2, 3])}.`;

// %% [markdown]
// A claim of a gain *holds* if its interval lies above zero. Otherwise it fails if the interval
// lies below the published gain, and is *inconclusive* if not. We lack the paper's vectors and name
// lists, so a claim of theirs that fails is *not reproduced*, which is less than refuted. The
// interval covers the luck of seeds only: another test set could still give another answer.
//
// The experiments below took hours, so a quick run shows their stored results. Each *trial* trains
// one tagger, and scores it on a test part that nothing was tuned on. Our shells and swaps were
// tuned on the dev parts of EWT and CoNLL-2003.

// %% The plans of the experiments tags=["setup", "fold"]
type Trial = TaggingSettings & TaggingResult;
type Use = Pick<
  TaggingSettings,
  "variant" | "spheres" | "form" | "shuffled" | "swap" | "withoutDev"
>;
type Amount = Pick<TaggingSettings, "sentences" | "share" | "epochs">;
const none: Use = { variant: "none", spheres: "none" };
const ours: Use = { variant: "ours", spheres: "metric" };
const unitZ: Use = { variant: "paper", spheres: "unit", form: "z" };
// On vectors of our own, the paper's fit needs no help.
const paperFor = (task: TaggingTask): Use =>
  task.vectors === "glove" ? unitZ : { variant: "paper", spheres: "paper", form: "raw" };
const plan = (task: TaggingTask, amount: Amount, seeds: number, uses: Use[]): TaggingSettings[] =>
  range(seeds).flatMap((i) =>
    uses.map((use) => ({ ...use, ...amount, task, seed: settings.seed + i })),
  );

/** The stored run of these settings, or with `--full` a new one. Failing both, one small seed. */
async function sweep(name: string, whole: TaggingSettings[]): Promise<Results<Trial>> {
  const { largest } = await runTrials(taggingExperiment, { name, quick: [], full: whole });
  if (full || largest.trials.length > 0) return largest;
  const { task } = whole[0];
  const quick = plan(task, { sentences: 200, epochs: 12 }, 1, [none, paperFor(task), ours]);
  return (await runTrials(taggingExperiment, { name, quick, full: whole })).largest;
}

// %% [markdown]
// ## With and without
//
// We start with whole corpora that anyone may use. EWT is English from the web, and WNUT-17 is
// social media, with test names that were chosen to be new. GSDSimp and GSD are the same Chinese
// sentences, in simplified and in traditional characters. Like the paper with its CityU corpus, we
// simplify the latter with OpenCC. Runs are only a few epochs long, so that there can be five
// seeds; `namesphere train` scores higher.
//
// Any extra input changes a network a little, even if it means nothing. So there is a *control*,
// `shuffled`, in which every word gets the distances of some other word.

// %% Five seeds on each corpus tags=["sweep", "fold"]
const otherForms: Use[] = [
  { variant: "raw vectors, d", spheres: "paper", form: "raw" },
  { variant: "raw vectors, d / r", spheres: "paper", form: "radius" },
  { variant: "raw vectors, z", spheres: "paper", form: "z" },
  { variant: "our spheres, z", spheres: "metric", form: "z" },
];
const onWhole = await sweep(
  "feature-forms",
  corpora.flatMap(({ task, epochs, forms }) => {
    const shuffled = { ...paperFor(task), variant: "shuffled", shuffled: true };
    const uses = [none, paperFor(task), shuffled, ours, ...(forms ? otherForms : [])];
    return plan(task, { epochs }, 5, uses);
  }),
);

// %% [markdown]
// We put the trials with spheres in a data frame, one to a row, each with its `gain` over its pair.
// Other columns are `corpus`, `variant`, `seed`, `f1`, and F1 by type, such as `types.PER`. Try
// `results.groupby(["variant"]).col(["gain"]).mean()`.

// %%
const isPlain = ({ spheres, swap }: Trial): boolean => spheres === "none" && !swap;

function frameOf(trials: Trial[]): DataFrame {
  const plain = trials.filter(isPlain);
  const gainOf = (trial: Trial): number =>
    pairedGains([...plain, trial], trial.variant).at(-1) ?? NaN;
  const changed = trials.filter((trial) => !isPlain(trial));
  const rows = changed.map((trial) => ({ corpus: trial.task.name, gain: gainOf(trial), ...trial }));
  return new DataFrame(flatRows(rows));
}
const results = frameOf(onWhole.trials);

// %% tags=["cover"]
const only = (...variants: unknown[]): ReturnType<DataFrame["query"]> =>
  results.query(results.column("variant").values.map((name) => variants.includes(name)));
await plot(curves(only("paper", "shuffled", "ours"), { x: "corpus", y: "gain", by: "variant" }), {
  y: "gain in test F1",
  caption: "Gains over the same seed without spheres, with 95% intervals",
  size: onWhole.size,
});

// %% The same in numbers, and three claims tags=["fold"]
const distinct = <T>(values: T[]): T[] => [...new Set(values)];
const onCorpus = (trials: Trial[], name: string): Trial[] =>
  trials.filter(({ task }) => task.name === name);
function gainsOf(
  trials: Trial[],
  variants: string[],
  score = (trial: Trial): number => trial.f1,
): object {
  const plain = trials.filter((trial) => isPlain(trial) && !trial.withoutDev);
  const gains = variants.map((name) => [name, interval(pairedGains(trials, name, score))] as const);
  return { "F1 without": spread(plain.map(score)), ...Object.fromEntries(gains) };
}
const corpusNames = distinct(onWhole.trials.map(({ task }) => task.name));
table(
  corpusNames.map((corpus) => ({
    corpus,
    ...gainsOf(onCorpus(onWhole.trials, corpus), ["paper", "shuffled", "ours"]),
  })),
  { caption: "Test F1, and gains on open corpora", size: onWhole.size },
);

const statedFor = (name: string): number =>
  published.hypersphere.featureGains[name]?.["BiLSTM-CRF"] ?? NaN;
const leastStated = Math.min(...Object.keys(published.hypersphere.featureGains).map(statedFor));
const paperGains = pairedGains(onWhole.trials, "paper");
const overControl = pairedGains(onWhole.trials, "shuffled").map((gain, i) => paperGains[i] - gain);
const ourGains = pairedGains(onWhole.trials, "ours");
const wholeClaims = [
  finding({
    claim: "Pooled over these four corpora, the paper's feature adds as much as on its own",
    measured: phrase`${interval(paperGains)}, where its least gain for a BiLSTM-CRF is ${leastStated}`,
    holds: between(paperGains, leastStated),
    section: "With and without",
  }),
  finding({
    claim: "It does better than shuffled distances",
    measured: interval(overControl),
    holds: aboveZero(overControl),
    section: "With and without",
  }),
  finding({
    claim: "Our use of the spheres improves the tagger",
    measured: interval(ourGains),
    holds: aboveZero(ourGains),
    section: "With and without",
  }),
];

// %% [markdown]
// As the algebra suggested, the paper's feature adds about nothing to a whole corpus. It does just
// beat the shuffled control, but mostly because noise does a little harm. None of these corpora is
// the paper's, so this tests only how far its feature carries.
//
// Our own pooled gain needs the same scepticism. Most of it comes from WNUT-17, where the plain
// tagger is weakest and the names are new. On EWT we gain nothing. And since these runs are short,
// a feature could win merely by speeding up the start.
//
// Did we pick the wrong form for the paper's feature? On two corpora we tried the others. The last
// row gives our spheres in the paper's form, which separates *better spheres* from *a better use of
// them*.

// %%
const forms = only("paper", "ours", ...otherForms.map(({ variant }) => variant));
table(pivot(forms, { rows: "variant", columns: "corpus", values: "gain", summary: interval }), {
  caption: "Gains by form",
  size: onWhole.size,
});

// %% [markdown]
// None of the paper's forms stands out, and on WNUT-17 better spheres alone give only a small part
// of our gain. The use matters more than the sphere.
//
// ## Which names gain
//
// > **The paper says** that nearly all types gain, but that the feature can mislead on a
// > *polysemous* name such as *Washington*, whose one vector lies between two spheres.
//
// We call a name polysemous if the corpus gives it more than one type, and *seen* if the training
// part has it.

// %% Gains by kind of name, and by type tags=["fold"]
table(
  corpusNames.flatMap((corpus) =>
    (["seen", "unseen", "polysemous"] as const).map((names) => ({
      corpus,
      names,
      ...gainsOf(onCorpus(onWhole.trials, corpus), ["paper", "ours"], (trial) => trial[names]),
    })),
  ),
  { caption: "By kind of name", size: onWhole.size },
);
table(
  corpusNames.flatMap((corpus) => {
    const trials = onCorpus(onWhole.trials, corpus);
    return Object.keys(trials[0].types).map((type) => ({
      corpus,
      type,
      ...gainsOf(trials, ["paper", "ours"], ({ types }) => types[type]),
    }));
  }),
  { caption: "By type", size: onWhole.size },
);
const unseenGains = pairedGains(onWhole.trials, "ours", ({ unseen }) => unseen);
const unseenClaim = finding({
  claim: "Ours helps with unseen names",
  measured: interval(unseenGains),
  holds: aboveZero(unseenGains),
  section: "Which names gain",
});

// %% [markdown]
// Look first at the column without spheres: unseen names are far harder than seen ones in every
// corpus. Our gain on them again rests on WNUT-17. On EWT our method hurts polysemous names, which
// fits the paper's warning, though the Chinese corpora do not show it. Read single cells lightly.
// Among fifty intervals of 95%, two or three will exclude zero by chance.
//
// ## Down to 50 sentences
//
// Now for the case in which we expected a gain: someone has tagged only a few pages. We train on 50
// to 400 sentences, and each seed draws other ones. The epoch is chosen on 200 more, so a tagger
// "of 200 sentences" has needed 400 to be tagged.
//
// Indonesian is the harder test. We have no list of names for it, so its spheres are fitted in
// English and carried over with 24 translated names a type, as in [chapter
// 2.3](2.3-growing-a-sphere.ipynb).

// %% Three seeds of each size, and eight with controls at 200 tags=["sweep", "fold"]
const ablations: Use[] = [
  { variant: "ours, from hybrid spheres", spheres: "hybrid" },
  { variant: "the feature alone", spheres: "metric", form: "shells" },
  { variant: "swaps alone, from the spheres", spheres: "metric", swap: "spheres" },
  { variant: "swaps alone, from the dictionary", spheres: "none", swap: "dictionary" },
  { variant: "swaps alone, from the sentences", spheres: "none", swap: "corpus" },
  { ...none, withoutDev: true },
  { variant: "ours, with no dev sentences", spheres: "metric", withoutDev: true },
];
// A mapped language has no dictionary of its own.
const ablationsFor = ({ mapped }: TaggingTask): Use[] =>
  ablations.filter(({ swap }) => !mapped || swap !== "dictionary");
const onFew = await sweep(
  "feature-amounts",
  scarceTasks.flatMap((task) => {
    const uses = [none, paperFor(task), ours];
    return [
      ...[50, 100, 400].flatMap((size) => plan(task, { sentences: size, epochs: 30 }, 3, uses)),
      ...plan(task, { sentences: 200, epochs: 30 }, 8, [...uses, ...ablationsFor(task)]),
    ];
  }),
);

// %% Draw the learning curves tags=["fold"]
for (const corpus of distinct(onFew.trials.map(({ task }) => task.name))) {
  const trials = onCorpus(onFew.trials, corpus).filter(
    (trial) => ["none", "paper", "ours"].includes(trial.variant) && !trial.withoutDev,
  );
  const sizes = distinct(trials.map((trial) => trial.sentences ?? 0)).sort((a, b) => a - b);
  const lines = curves(new DataFrame(flatRows(trials)), { x: "sentences", y: "f1", by: "variant" });
  await plot(
    lines.map((line) => ({ ...line, error_y: { visible: false } })),
    {
      x: "training sentences",
      y: "test F1",
      caption: `${corpus}: mean F1. The table has the intervals`,
      size: onFew.size,
      layout: { height: 320, xaxis: { type: "log", tickvals: sizes } },
    },
  );
  table(
    sizes.map((size) => {
      const ofSize = trials.filter((trial) => trial.sentences === size);
      return {
        sentences: size,
        seeds: ofSize.filter(isPlain).length,
        ...gainsOf(ofSize, ["paper", "ours"]),
      };
    }),
    { caption: `${corpus}: gains`, size: onFew.size },
  );
}

// %% [markdown]
// Read the curves sideways to see what the spheres are worth in tagging. With the fewest sentences,
// ours does about as well as a plain tagger with twice as many. The gap closes as sentences are
// added, which is what we should see if the spheres stand in for missing examples. The paper's
// feature stays on the plain curve even here, so a good direction alone is not enough.
//
// ## Where the gain comes from
//
// Our method does two things at once, and one of them is a known trick that needs no spheres: the
// swapped names could come straight from the list, or from the training sentences themselves. An
// *ablation* takes a method apart, and tries each piece alone. If the list does as well as the
// spheres, then the spheres deserve no credit.

// %%
const withFew = frameOf(onFew.trials);
const at200 = withFew.query(withFew.column("sentences").eq(200)).rename({ variant: "use" });
table(pivot(at200, { rows: "use", columns: "corpus", values: "gain", summary: interval }), {
  caption: "Gains in test F1 at 200 sentences, with 95% intervals",
  size: onFew.size,
});

// %% Judge the claims tags=["fold"]
const fewClaims = scarceTasks.flatMap((task) => {
  const trials = onCorpus(onFew.trials, task.name).filter((trial) => trial.sentences === 200);
  const gains = pairedGains(trials, "ours");
  const leads = ablationsFor(task)
    .filter(({ spheres, swap }) => spheres === "none" && swap)
    .map((control) => pairedGains(trials, control.variant).map((gain, i) => gains[i] - gain));
  const section = "Where the gain comes from";
  return [
    finding({
      claim: `${task.name}, 200 sentences: our use of the spheres helps`,
      measured: interval(gains),
      holds: aboveZero(gains),
      section,
    }),
    finding({
      claim: `${task.name}, 200 sentences: it beats swapping names without spheres`,
      measured: phrase`by ${leads.map(interval)}`,
      holds: allOf(leads.map((lead) => aboveZero(lead))),
      section,
    }),
  ];
});

// %% [markdown]
// On EWT, the shells alone help and so do the swaps alone, and together they give less than their
// sum, since they carry the same knowledge. Shuffling the sentences' own names round does little:
// it is *new* names that count. Swapping in the list's own names, with no sphere at all, gives more
// than half of our gain. The fair credit to the spheres is what remains, and that they also work in
// a language with no list.
//
// The last row pairs two taggers that choose their epoch on the training sentences, so that only
// 200 are tagged in all. The gain survives. Keep in mind that EWT is where the method was tuned,
// and that it has the largest gain of all our corpora at this size.
//
// ## The paper's corpora
//
// A paper should be judged on its own ground, which here is CoNLL-2003 and OntoNotes 5 in English,
// and MSRA and CityU in Chinese. These are licensed, so they do not come with this project. The
// page shows the results that we stored for those that we had. If you own one, put it under
// `notebooks/corpora` and run with `--full`.
//
// | corpus | the form in which it is read |
// |---|---|
// | CoNLL-2003 | four columns, IOB1 |
// | OntoNotes 5 | folders of CoNLL-2012 `gold_conll` files; the New Testament has no names marked, and is left out |
// | MSRA, CityU | a character and its tag on each line, or a sentence of `word/tag` on each line, in UTF-8 |
//
// > **The paper says** that its feature adds between half a point and a point to a BiLSTM-CRF. In
// > English that tagger is Ghaddar and Langlais's, with their own lexical feature, LS, taken out.
//
// > **Reconstructed**: the same paired runs, with three seeds on all sentences and eight on 200. Of
// > MSRA we had only 3,442 sentences of its test part. We split off the first 2,750 for training
// > and dev, and tested on the rest, so our F1 there is not comparable with published ones.

// %% The plans, and their stored results tags=["sweep", "fold"]
const licensedTasks = settings.licensed.tasks;
const sweepName = ({ name }: TaggingTask): string =>
  `feature-${name.toLowerCase().replace(/\W/g, "")}`;
const licensedPlans = new Map(
  licensedTasks.map((task) => {
    const uses = [none, paperFor(task), ours];
    const onAll = plan(task, { epochs: settings.licensed.epochs }, settings.licensed.seeds, uses);
    return [sweepName(task), [...onAll, ...plan(task, { sentences: 200, epochs: 30 }, 8, uses)]];
  }),
);
licensedPlans.set(
  "feature-amounts-conll2003",
  [0.2, 0.4, 0.6, 0.8, undefined].flatMap((share) =>
    plan(conll, { share, epochs: 8 }, 3, [none, unitZ]),
  ),
);
const licensed = new Map<string, Results<Trial> | undefined>();
for (const name of licensedPlans.keys())
  licensed.set(name, await storedTrials(taggingExperiment, name));

// %% Train on the licensed corpora that you own tags=["sweep", "local", "fold"]
import { existsSync } from "node:fs";

for (const [name, whole] of licensedPlans) {
  const isWanted = full || !licensed.get(name);
  if (isWanted && existsSync(whole[0].task.train)) licensed.set(name, await sweep(name, whole));
}

// %% The gains, and the claims tags=["fold"]
const trialsOn = (task: TaggingTask, isFew: boolean): Trial[] =>
  licensed.get(sweepName(task))?.trials.filter((trial) => Boolean(trial.sentences) === isFew) ?? [];
const atHand = licensedTasks.filter((task) => licensed.get(sweepName(task)));
const sizesOf = (runs: (Results<Trial> | undefined)[]): string =>
  phrase`${distinct(runs.flatMap((run) => run?.size ?? []))}`;
table(
  atHand.flatMap((task) =>
    [false, true].flatMap((isFew) => {
      const trials = trialsOn(task, isFew);
      if (trials.length === 0) return [];
      return {
        corpus: task.name,
        sentences: trials[0].trained,
        ...gainsOf(trials, []),
        "published gain": isFew ? NaN : statedFor(task.name),
        ...gainsOf(trials, ["paper", "ours"]),
      };
    }),
  ),
  { caption: "Test F1, and gains on the paper's corpora", size: sizesOf([...licensed.values()]) },
);

/** Our part of MSRA is a twentieth of what the paper trained on, and so another experiment. */
function whyUntested(task: TaggingTask): string | undefined {
  const trials = licensed.get(sweepName(task))?.trials ?? [];
  const most = Math.max(0, ...trials.map(({ trained }) => trained));
  if (most === 0) return "needs the corpus";
  return task.name === "MSRA" && most < 10_000 ? "needs the training part" : undefined;
}
const licensedClaims = [
  ...licensedTasks.map((task) => {
    const gains = pairedGains(trialsOn(task, false), "paper");
    const stated = statedFor(task.name);
    const isEnglish = task.vectors === english.vectors;
    const baseline = isEnglish ? " over Ghaddar and Langlais's tagger without LS" : "";
    return finding({
      claim: `The feature improves a BiLSTM-CRF on ${task.name}`,
      published: Number.isNaN(stated) ? "a gain" : phrase`+${stated}` + baseline,
      source: "Luo et al., Tables X and XII",
      measured: interval(gains),
      holds: whyUntested(task) ?? onStandIns(aboveZero(gains, stated || 0)),
      section: "The paper's corpora",
    });
  }),
  ...atHand.map((task) => {
    const gains = pairedGains(trialsOn(task, true), "ours");
    return finding({
      claim: `Ours helps with 200 sentences of ${task.name}`,
      measured: interval(gains),
      holds: aboveZero(gains),
      section: "The paper's corpora",
    });
  }),
];

// %% [markdown]
// The published gain on CoNLL-2003 is over Ghaddar and Langlais's baseline, so that is what our
// plain tagger must stand for. It has the same parts: a word vector, characters and capitals, under
// a BiLSTM-CRF. But their code goes on training the word vectors, for up to 50 epochs, where ours
// leaves them fixed. Our copy of the paper also lacks that baseline's score, so we cannot check
// that the two start level, and a weaker baseline would leave more to gain. Over ours, the interval
// of the feature's gain lies below the published figure, and our own method adds nothing to the
// whole corpus either.
//
// So the gain is not reproduced, but the authors' feature may still have worked. Our spheres lie in
// the very vectors that the tagger reads. Theirs seem to lie in separate ones, of 16 and 24
// dimensions, whose distances would be news to the tagger. So would a list that held many of the
// test's names. On the other hand our copy gives no spread over seeds, and a gain of this size is
// within what one lucky run can show.
//
// ## Figure 9
//
// > **The paper says** that its feature helps on 0.2 to 1.0 of CoNLL-2003's unique entities, and
// > most below 0.6.
//
// > **Reconstructed**: we draw sentences until they hold that share of the distinct names, and
// > train for eight epochs. Our copy lacks the figure's numbers, so we ask only for some gain.

// %% Draw Figure 9, and judge its claim tags=["fold"]
const figure9 = licensed.get("feature-amounts-conll2003");
const onShares = (figure9?.trials ?? []).map((trial) => ({ ...trial, share: trial.share ?? 1 }));
if (figure9) {
  const caption = "Figure 9 of Luo et al., on CoNLL-2003";
  await plot(curves(new DataFrame(flatRows(onShares)), { x: "share", y: "f1", by: "variant" }), {
    x: "share of the names",
    y: "test F1",
    caption,
    size: figure9.size,
    layout: { height: 340 },
  });
  table(
    distinct(onShares.map(({ share }) => share)).map((share) => {
      const trials = onShares.filter((trial) => trial.share === share);
      return {
        "share of the names": share,
        seeds: trials.filter(isPlain).length,
        ...gainsOf(trials, ["paper"]),
      };
    }),
    { caption: `${caption}: gains`, size: figure9.size },
  );
}
const scarceGains = pairedGains(
  onShares.filter(({ share }) => share < 0.6),
  "paper",
);
const figureClaim = finding({
  claim: "The feature helps with under 0.6 of CoNLL-2003's names",
  published: "a gain",
  source: "Luo et al., Figure 9",
  measured: interval(scarceGains),
  holds: figure9 ? onStandIns(aboveZero(scarceGains)) : "needs the corpus",
  section: "Figure 9",
});

// %% [markdown]
// The two curves lie almost on top of each other. Notice how high they start: a fifth of this
// corpus's names is still well over a thousand, and enough to learn where names live. "Little data"
// in the paper's sense is far more than the few pages at which our method began to pay.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([...licensedClaims, figureClaim, ...wholeClaims, unseenClaim, ...fewClaims], {
  size: sizesOf([onWhole, onFew, ...licensed.values()]),
});

// %% [markdown]
// ## Summary
//
// - The distance to a unit sphere is nearly a linear function of a vector that the tagger already
//   has. In our runs it adds about nothing.
// - Shells say softly whether a word is inside, at six radii. Swaps put the words inside a sphere
//   into the training sentences.
// - Together they help when sentences are few or names are new, and mostly not otherwise. Much of
//   that gain can also be had from the list alone.
// - Gains of a point need paired seeds, an interval, and a control for each rival explanation.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { pairsNeeded: 17, luckiest: Math.max(...paperGains) };

// %% [markdown]
// **1. How many seeds?** Suppose that paired gains have a standard deviation of 1 point. How many
// pairs bring the interval's margin below 0.5? Take $t = 2$.

// %% tags=["exercise"]
const pairsNeeded: number | undefined = undefined;
check("Pairs for a margin below 0.5", pairsNeeded, answers.pairsNeeded);

// %% Solution tags=["solution"]
// 2 · 1 / √n < 0.5 needs n > 16. To halve a margin takes four times the runs.
check(
  "Pairs for a margin below 0.5",
  range(100).find((n) => 2 / Math.sqrt(n) < 0.5),
  answers.pairsNeeded,
);

// %% [markdown]
// **2. The luckiest run.** Imagine reporting only the best single pair. Query `results` for the
// largest gain of the paper's feature, and compare it with the mean and with the published gains.

// %% tags=["exercise"]
const luckiest: number | undefined = undefined;
check("The largest single gain", luckiest, answers.luckiest);

// %% Solution tags=["solution"]
const bestPair = only("paper").column("gain").max();
check("The largest single gain", bestPair, answers.luckiest);
say`The best of ${paperGains.length} pairs gains ${bestPair} points, where the mean is ${mean(paperGains)}.`;

// %% [markdown]
// **3. A leak.** A colleague fits the spheres to all the names in the corpus, test part included,
// and gets a larger gain. Why does that prove nothing? Would the shuffled control expose it?
//
// <details><summary>Solution</summary>
//
// The spheres would have been drawn to include the test's names, and the swaps would even put those
// names into training, with their types. No new text would enjoy that. The shuffled control would
// not expose it, since shuffling destroys leaked knowledge and honest knowledge alike. A control
// tests one rival explanation, and a leak has to be ruled out by how the data are split.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. Read its
//   last pages, and note what you would need to repeat them: the feature, the lists and the seeds.
// - Reimers and Gurevych, *Reporting Score Distributions Makes a Difference*. Its abstract reports
//   that the seed alone moved two name taggers by a point of F1, which is why we pair seeds.
// - Dai and Adel, *An Analysis of Simple Data Augmentation for Named Entity Recognition*. Its
//   abstract reports the pattern that we found, in other fields: simple augmentation helps most
//   with small training sets.
