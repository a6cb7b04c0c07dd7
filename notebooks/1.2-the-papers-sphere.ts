// %% [markdown]
// # The paper's sphere
//
// Can one point and one distance stand in for a whole dictionary of names? We fit the hypersphere
// of Luo et al. by hand, then on real word vectors, and measure how well it tells names from other
// words.
//
// ![A circle with centre O and radius r holds most of the listed names, an unlisted name and a few other words. One listed name lies outside.](diagrams/1.2-sphere.svg)
//
// *The model, drawn in two dimensions. Whatever falls inside is called a name.*
//
// A list of names, or *gazetteer*, is out of date on the day it is finished, and most languages
// have none. [Chapter 1.1](1.1-where-names-live.ipynb) found that the vectors of names lie close
// together. Luo et al. draw the consequence: put a ball round the names that you know, and call
// every word inside it a name too. They call this an *open* model, since it has an answer for words
// that no list holds. A *hypersphere* is simply a sphere in more than three dimensions, and we will
// say "sphere".
//
// The idea is worth testing with care, because much of this book rests on it. Part 2 carries a
// sphere into another language, and part 4 gives its distances to a tagger. By the end of this
// chapter you will be able to:
//
// - fit a sphere to a list of names, and find its best radius exactly;
// - judge it fairly when the list is incomplete;
// - say which of the paper's claims we can reproduce, and why its sphere fails on some vectors.

// %% [markdown]
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | Section IV-A | the sphere's centre and radius | [The centre and the radius](#The-centre-and-the-radius) |
// | Luo et al. | Section IV-A | trimming the names by the threshold q | [Trimming by q](#Trimming-by-q) |
// | Luo et al. | Tables IV and V | F1 of each type's sphere | [On the paper's own terms](#On-the-paper's-own-terms) |
// | Luo et al. | Table II | how much of the dictionary the vectors cover | [The sizes again, with more names](#The-sizes-again,-with-more-names) |
// | Luo et al. | before Tables IV and V | the best number of dimensions | [From 2 to 300 dimensions](#From-2-to-300-dimensions) |
// | Luo et al. | on Table XII | why *Washington* is hard | [Names with several meanings](#Names-with-several-meanings) |
//
// Our copy of the paper lacks its tables, so we compare with the figures that its text gives. We
// also lack its dictionaries and vectors. We use WordNet's names of people (PER), places (LOC) and
// organisations (ORG), and begin with GloVe's vectors. The prose describes what these settings
// give, and the numbers under each cell follow whatever you put here. Only the sweeps that train
// vectors or need the large list wait for `--full`.

// %% tags=["setup"]
const settings = {
  vectors: "glove", // or a word2vec, GloVe or fastText file
  words: 50_000, // how many of its most frequent words to read
  names: "wordnet", // or a file of name⇥type lines
  // Tagged text in the same language, as a second judge. The list may be empty.
  corpora: [
    "ewt/en_ewt-ud-dev.iob2",
    "ewt/en_ewt-ud-test.iob2",
    "pud/en_pud-ud-test.iob2",
    "wnut17/emerging.test.annotated",
  ],
  // For the paper's own terms: small vectors that know phrases, and the texts that trained them.
  languages: [
    { language: "English", vectors: "english", names: "wordnet", text: "text-en", epochs: 3 },
    { language: "Chinese", vectors: "chinese", names: "cedict", text: "text-zh", epochs: 15 },
  ],
  largeNames: "senna", // a far larger English list, which only a full run opens
  retrain: false, // whether a quick run trains vectors on those texts, which needs Node
  ambiguous: ["washington", "lincoln", "jordan", "victoria"],
  seed: 1,
};

// %% Imports, vectors and names tags=["setup", "fold"]
import { DataFrame } from "danfojs-node";
import { ambiguityExperiment, type Experiment, type Trial } from "namesphere";
import { bestRadius, centroid, dictionaryExamples, dimensionExperiment } from "namesphere";
import { type DimensionSettings, discover, distance, type Examples, fitSphere } from "namesphere";
import { grid, judge, margin, mean, openNames, openVectors, principalAxes } from "namesphere";
import { published, Random, range, sphereDistance, sphereExperiment } from "namesphere";
import { sphereScores, type SphereSettings, splitExamples, type Vector } from "namesphere";
import { type DimensionResult, WordVectors } from "namesphere";
import { aboveZero, allOf, begin, between, check, colour, controls } from "namesphere/notebook";
import { curves, finding, flatRows, full, onStandIns, orSample, phrase } from "namesphere/notebook";
import { pivot, plot, type Results, runTrials, say, storedTrials } from "namesphere/notebook";
import { interval, spread, table, verdicts } from "namesphere/notebook";

const corpora = await orSample(settings.corpora, ["english.conll"]);
const vectors = await openVectors(settings.vectors, { limit: settings.words });
const gazetteer = await openNames(settings.names);
const examples = dictionaryExamples(vectors, gazetteer);
const types = examples.map(({ type }) => type);
await begin(settings);

// %% [markdown]
// ## What makes a sphere good
//
// > **The paper says** that a word with vector $x$ is a name if $\lVert x - O\rVert \le r$, for a
// > centre $O$ and a radius $r$. The nearer it is to the centre, the likelier it is to be one. Each
// > type has its own sphere, which is tuned for the best $F_1$.
//
// Suppose that the dictionary has $n$ names, that $k$ words lie inside the sphere, and that $c$ of
// those are in the dictionary. *Precision*, $P = c/k$, is how often the sphere is right when it
// says "name". *Recall*, $R = c/n$, is the share of the names that it finds. Either is easy to win
// alone: a tiny sphere round one name has perfect precision, and a huge one has perfect recall.
// $F_1$ is their harmonic mean, which is high only if both are:
//
// $$F_1 = \frac{2}{1/P + 1/R} = \frac{2}{k/c + n/c} = \frac{2c}{k + n}.$$
//
// The last form shows how to find the best radius without guessing. As the radius grows, nothing
// changes until the surface passes a word. Then $k$ rises by one, and so does $c$ if the word is a
// name. So we sort the words by distance, let them in one at a time, and keep the best moment.
//
// The library's code for this section is `bestRadius` in `lib/spheres/radius.ts`.
//
// ## Nine words by hand
//
// Take an invented plane with four places and five other words. One of the places is *Nice*, which
// is mostly used as an adjective and so lies among the adjectives.
//
// ![Left: a circle round the mean of Lima, Oslo, Bern and Nice also holds town and river. Right: without Nice, a smaller circle holds just Lima, Oslo and Bern.](diagrams/1.2-trimming.svg)
//
// The places are at $(1,1)$, $(3,1)$, $(2,4)$ and $(10,2)$, so their mean is $O = (4,2)$. Here are
// the words in order of distance from it, with $n = 4$ and the names in bold:
//
// | word | distance | $k$ | $c$ | $F_1$ |
// |---|--:|--:|--:|--:|
// | **Oslo** | 1.41 | 1 | 1 | 2/5 |
// | town | 2.00 | 2 | 1 | 2/6 |
// | river | 2.24 | 3 | 1 | 2/7 |
// | **Bern** | 2.83 | 4 | 2 | 4/8 |
// | **Lima** | 3.16 | 5 | 3 | **6/9** |
// | warm | 4.47 | 6 | 3 | 6/10 |
// | good | 5.10 | 7 | 3 | 6/11 |
// | fine | 5.39 | 8 | 3 | 6/12 |
// | **Nice** | 6.00 | 9 | 4 | 8/13 |
//
// The best sphere stops after *Lima*, and gives up on *Nice*. In code, a set of `Examples` holds
// the vectors, the rows that are `names`, and the rows that are `others`.

// %%
const toyWords = ["Lima", "Oslo", "Bern", "Nice", "town", "river", "warm", "good", "fine"];
const toyPlane = Float32Array.of(1, 1, 3, 1, 2, 4, 10, 2, 6, 2, 5, 4, 8, 0, 9, 1, 9, 4);
const toyPlaces = new Map([["LOC", toyWords.slice(0, 4)]]);
const [toy] = dictionaryExamples(new WordVectors(toyWords, 2, toyPlane), toyPlaces);

// %%
function distancesFrom(centre: Vector, space: WordVectors): Float32Array {
  return Float32Array.from(space.words, (_, row) => distance(space.vector(row), centre));
}
/** What happens as the sphere grows past each word in turn. */
function widen(centre: Vector, labelled: Examples): Record<"radius" | "P" | "R" | "F1", number>[] {
  const away = distancesFrom(centre, labelled.vectors);
  const isName = new Set(labelled.names);
  const nearestFirst = [...labelled.names, ...labelled.others].sort((a, b) => away[a] - away[b]);
  const n = isName.size;
  let c = 0;
  return nearestFirst.map((row, i) => {
    const k = i + 1;
    if (isName.has(row)) c++;
    return { radius: away[row], P: c / k, R: c / n, F1: (2 * c) / (k + n) };
  });
}

// %%
const byHand = [2 / 5, 2 / 6, 2 / 7, 4 / 8, 6 / 9, 6 / 10, 6 / 11, 6 / 12, 8 / 13];
const byCode = widen([4, 2], toy).map(({ F1 }) => F1);
check("The code gives the table's last column", byCode, byHand);

// %% [markdown]
// ## The centre and the radius
//
// Real words need one more precaution. A sphere that is judged on the names that it was fitted to
// tells us little about new ones, so we hold some words out.
//
// > **The paper says** to divide the data 9:1, and to count every word inside the sphere but
// > outside the dictionary as an error.
//
// > **Reconstructed**: the other words are split 9:1 too. The paper does not say so, but setting a
// > tenth of the names against all the other words would ruin precision, as exercise 2 shows.
//
// We follow the first type, people, through every step. Change `examples[0]` to follow another.

// %%
const { train, test } = splitExamples(examples[0], { seed: settings.seed });
say`${train.type} has ${train.names.length} names and ${train.others.length} other words to fit on. We hold out ${test.names.length} and ${test.others.length}.`;

// %% [markdown]
// > **The paper says** that the centre starts as the mean of the names,
// > $O = \frac{1}{n}\sum_i x_i$, and that the radius is searched for between the nearest word and
// > the farthest. A name of several words uses its own vector if it has one, and else the mean of
// > its words' vectors.
//
// Those means are in `train.phrases`. The mean is a natural centre, since it is the point with the
// least total squared distance to the names. The rest is what we did by hand, and we check it
// against the library's `bestRadius`, which is faster because it sorts only the names.

// %%
const points = [...Array.from(train.names, (row) => vectors.vector(row)), ...train.phrases];
const plainMean = centroid(points);
const growth = widen(plainMean, train);
const peak = growth.reduce((best, next) => (next.F1 > best.F1 ? next : best));
const fast = bestRadius(distancesFrom(plainMean, vectors), train);
check("The library finds the same F1", peak.F1, fast.f1, 0.01);
say`The best radius is ${peak.radius}. There precision is ${peak.P}, recall ${peak.R} and F1 ${peak.F1}.`;

// %% Draw precision, recall and F1 against the radius tags=["fold"]
const stride = Math.ceil(growth.length / 500);
const drawn = growth.filter((_, i) => i % stride === stride - 1);
const dotted = { dash: "dot", width: 1 };
const atPeak = { type: "line", x0: peak.radius, x1: peak.radius, y0: 0, y1: 1, line: dotted };
const measureNames = { P: "precision", R: "recall", F1: "F1" };
await plot(
  (["P", "R", "F1"] as const).map((measure) => ({
    name: measureNames[measure],
    mode: "lines",
    x: drawn.map(({ radius }) => radius),
    y: drawn.map((point) => point[measure]),
  })),
  {
    x: "radius",
    caption: `The sphere of ${train.type} as it grows, on the training words. The dotted line marks the best F1`,
    layout: { height: 340, shapes: [atPeak] },
  },
);

// %% [markdown]
// Recall can only rise, and precision mostly falls. Notice that precision is low even at its best.
// The other words outnumber the names by about twenty to one, so letting in a small share of them
// swamps the names. The best sphere therefore leaves most of the names outside. It is a long way
// from the paper's opening supposition that all known names are inside.
//
// ## Trimming by q
//
// The mean has a weakness: one far point moves it a long way. *Nice* dragged our toy centre to the
// right, which let in *town* and *river*.
//
// > **The paper says** to drop the names that are farther than $q$ from the centre, to take the
// > mean again, and to tune $q$ for $F_1$.
//
// With $q = 5$, *Nice* is dropped and the centre moves to $(2,2)$. The three nearest words are now
// all names. *Nice* no longer shapes the centre, but it is still a name that we miss, so $n$ stays
// at 4 and $F_1 = 2 \cdot 3/(3+4) = 6/7$. Statisticians call such a centre a *trimmed mean*.
//
// The library's code for this section is `fitPaperSphere` in `lib/spheres/paper.ts`.

// %%
function trimmedMean(all: Vector[], q: number): Vector {
  const middle = centroid(all);
  return centroid(all.filter((point) => distance(point, middle) <= q));
}
const toyPoints = Array.from(toy.names, (row) => toy.vectors.vector(row));
const toyCentre = trimmedMean(toyPoints, 5);
check("The centre moves to (2, 2)", toyCentre, [2, 2]);
check("F1 rises to 6/7", widen(toyCentre, toy)[2].F1, 6 / 7);

// %% [markdown]
// > **Reconstructed**: the paper gives no values for $q$. We try those that keep a fixed share of
// > the names, from all down to half, so that one list suits vectors of any scale.

// %%
const reaches = points.map((point) => distance(point, plainMean)).sort((a, b) => a - b);
const trims = [1, 0.95, 0.9, 0.8, 0.7, 0.5].map((share) => {
  const q = reaches[Math.ceil(share * points.length) - 1];
  const { radius, f1 } = bestRadius(distancesFrom(trimmedMean(points, q), vectors), train);
  return { "share kept": share, q, radius, F1: f1 };
});
table(trims, { caption: `Trimming the names of ${train.type}: F1 on the training words` });

// %% [markdown]
// That is the whole method. The library's `fitSphere` should arrive at the same place. Its
// `sphereScores` gives every word the score $1 - \lVert x - O\rVert/r$, which is 1 at the centre, 0
// on the surface and negative outside, and `judge` counts the hits among the words that we held
// out.

// %%
const bestTrim = trims.reduce((best, next) => (next.F1 > best.F1 ? next : best));
const sphere = fitSphere(train, { method: "paper" });
const scores = sphereScores(sphere, vectors);
check("The library's sphere has the same F1", judge(scores, train).f1, bestTrim.F1, 0.01);
say`F1 is ${bestTrim.F1} on the training words, and ${judge(scores, test).f1} on the held-out ones.`;

// %% [markdown]
// Trimming helps, and it helps most at the hardest cut that we try. The paper expects $q$ to be
// much larger than the radius, so that only a few stray names go. Here the best $q$ is hardly
// larger. Perhaps WordNet's people are too mixed a crowd, with their saints, pharaohs and
// physicists, and a sphere does better to settle on the largest group among them. Do not make much
// of the gap between the last two figures: a few hundred held-out names give a noisy score, and we
// will average over many splits below.
//
// ## Move the sphere yourself
//
// A flat picture of a hundred dimensions usually lies about distances. This one keeps the only
// distance that matters: each word is drawn at its true distance from the centre, so it is inside
// the circle exactly when it is inside the sphere. Only its direction is approximate, taken from
// the first two principal components.

// %% Draw words at their true distance from a centre tags=["fold"]
const random = new Random(settings.seed);
const samples = [
  { type: "O", name: "other words", rows: random.sample(train.others, 250) },
  { type: train.type, name: train.type, rows: random.sample(train.names, 100) },
];
const sampled = samples.flatMap(({ rows }) => rows.map((row) => vectors.vector(row)));
const axes = principalAxes(sampled, 2);
const farthest = reaches[reaches.length - 1];

async function drawSphere(centre: Vector, radius: number): Promise<void> {
  const [centreX, centreY] = axes.project(centre);
  const traces = samples.map(({ type, name, rows }) => {
    const places = rows.map((row) => {
      const [x, y] = axes.project(vectors.vector(row));
      const angle = Math.atan2(y - centreY, x - centreX);
      const away = distance(vectors.vector(row), centre);
      return [away * Math.cos(angle), away * Math.sin(angle)];
    });
    return {
      name,
      mode: "markers",
      marker: { color: colour(type), size: 5 },
      x: places.map(([x]) => x),
      y: places.map(([, y]) => y),
      text: rows.map((row) => vectors.words[row]),
      hoverinfo: "text",
    };
  });
  const corners = { x0: -radius, y0: -radius, x1: radius, y1: radius };
  const axis = { range: [-1.1 * farthest, 1.1 * farthest], visible: false, constrain: "domain" };
  await plot(traces, {
    caption: `A sample of the training words round the centre of ${train.type}. Names are over-represented`,
    layout: {
      height: 460,
      shapes: [{ type: "circle", ...corners, line: { color: "#e69f00", width: 2.5 } }],
      xaxis: axis,
      yaxis: { ...axis, scaleanchor: "x" },
    },
  });
}
/** A slider over distances, in hundredths. */
function slider(value: number, least: number): Record<"value" | "min" | "max" | "step", number> {
  const up = (length: number): number => Math.ceil(100 * length) / 100;
  return { value: up(value), min: up(least), max: up(Math.max(value, farthest)), step: 0.01 };
}

// %% tags=["cover"]
const sliders = { radius: slider(sphere.radius, 0.01), q: slider(bestTrim.q, reaches[0]) };
await controls(sliders, async ({ radius, q }) => {
  const centre = Array.from(trimmedMean(points, q));
  const moved = sphereScores({ ...sphere, centre, radius }, vectors);
  const { found, precision, recall, f1 } = judge(moved, train);
  const justIn = Array.from(train.others.filter((row) => moved[row] >= 0 && moved[row] < 0.02));
  const lastIn = justIn.sort((a, b) => moved[a] - moved[b]).slice(0, 6);
  say`${found} words are inside. Precision is **${precision}**, recall **${recall}** and F1 **${f1}**.`;
  say`Unlisted words that only just got in: ${lastIn.map((row) => vectors.words[row]).join(", ") || "none"}.`;
  await drawSphere(centre, radius);
});

// %% [markdown]
// The middle is empty. No word is near the centre, not even the names whose mean it is. That is
// normal in many dimensions: a squared distance is a sum over a hundred coordinates, and such sums
// vary little from word to word. Names and other words both lie in a ring, with the names only a
// little nearer, and the radius has to cut between them. Widen it by a tenth and see how many words
// rush in.
//
// ## Errors and finds
//
// A score says how often a model is wrong. To learn why, we must read its mistakes. We fit each
// type on the whole dictionary, and list the two kinds: unlisted words that lie nearest the centre
// (*false positives*), and listed names that lie farthest outside (*false negatives*).

// %%
const spheres = examples.map((all) => fitSphere(all, { method: "paper" }));
const allScores = spheres.map((fitted) => sphereScores(fitted, vectors));
const mistakes = examples.map(({ type, names }, i) => {
  const nearest = discover(vectors, { spheres: [spheres[i]] }, { without: gazetteer, top: 8 });
  const worstFirst = Array.from(names).sort((a, b) => allScores[i][a] - allScores[i][b]);
  return {
    type,
    "not listed, nearest the centre": nearest.map(({ word }) => word),
    "listed, farthest outside": worstFirst.slice(0, 8).map((row) => vectors.words[row]),
  };
});
table(mistakes, { caption: "The worst mistakes of each sphere, by the dictionary's count" });

// %% [markdown]
// The first row holds good news. The "errors" nearest the centre of PER are surnames that WordNet
// lacks, which is just what an open model is for. Precision by dictionary counts them all as wrong,
// so it understates how useful this sphere is.
//
// The other rows are real failures. The words nearest the centres of LOC and ORG are not names of
// anything. Places lie in many directions, so that their mean is a short vector near the middle of
// the whole space. The means of names such as *South China Sea* pull it further towards common
// words. Its neighbours are then bland words that go with any topic. [Chapter
// 1.3](1.3-better-spheres.ipynb) starts by mending this. The missed names are of two sorts:
// particles and abbreviations such as *de* and *al*, and real names that appear in very particular
// company.
//
// ## Multi-word names
//
// Many places and most organisations have names of several words, for which GloVe has no vector.
// The means of their words shape the centre. Should they also count as names to find? There is a
// trap here. Averaging vectors that point different ways gives a shorter one: $(1,0)$ and $(0,1)$
// have length 1, and their mean has length 0.71. So a mean lies nearer to the middle of the space
// than real words do, and none of the other words is a mean.

// %% Score the dictionary without and with the means tags=["fold"]
const multiWord = examples.map((all, i) => {
  const ofWords = distancesFrom(spheres[i].centre, vectors);
  const ofMeans = all.phrases.map((x) => sphereDistance(spheres[i], x));
  const both = Float32Array.from([...ofWords, ...ofMeans]);
  const withMeans = Int32Array.from([...all.names, ...ofMeans.map((_, j) => ofWords.length + j)]);
  return {
    type: all.type,
    means: ofMeans.length,
    "F1 on words": bestRadius(both, all).f1,
    "F1 with means counted": bestRadius(both, { ...all, names: withMeans }).f1,
  };
});
table(multiWord, { caption: "Best F1 on the whole dictionary, without and with the means" });

// %% [markdown]
// The centres are the same in both columns. A sphere that finds almost no organisation among real
// words gets a fine score once the means count, because it has become a detector of averages. The
// paper does not say whether it counts them. We therefore report both figures, and judge the paper
// by the one that is kinder to it.
//
// ## On the paper's own terms
//
// It would be unfair to judge the paper on GloVe alone, which it never used.
//
// > **The paper says** that $F_1$ is almost 0.5 for each type, and best for people. It trains its
// > own vectors, with a vector for most multi-word names, in 16 dimensions for PER and ORG and 24
// > for LOC.
//
// > **Reconstructed**: we trained such vectors too, but on far less text. Our copy of the paper
// > lacks Tables IV and V, so we read "almost 0.5" as generously as we can: above 0.4.
//
// One fit with its score is a *trial*, and a grid of trials is a *sweep*. This sweep covers ten
// splits of each type in each space. Its results are stored with the book, and a quick run repeats
// only a little of it.

// %% The sweep: three spaces, two measures, ten splits tags=["sweep", "fold"]
const { approximateF1, bestDimensions, bestType } = published.hypersphere;
const ownPlan = (splits: number): SphereSettings[] =>
  Object.entries(bestDimensions).flatMap(([type, dimensions]) =>
    [
      ...settings.languages.map((language) => ({
        vectors: `${language.vectors}-${dimensions}`,
        names: language.names,
      })),
      { vectors: "glove", names: "wordnet" },
    ].flatMap((space) =>
      grid({ means: [false, true], split: range(splits) }).map((varied) => ({
        ...space,
        ...varied,
        type,
        method: "paper" as const,
        words: 50_000,
        corpora: [],
        seed: settings.seed,
      })),
    ),
  );
const { largest: ownTerms } = await runTrials(sphereExperiment, {
  name: "sphere-own-terms",
  quick: ownPlan(1).slice(0, 2),
  full: ownPlan(10),
});

// %% [markdown]
// The paper's dictionaries were large, and WordNet has only some thousands of names. So we repeat
// the English trials with the lists of the tagger SENNA, which have about 100,000 words of people's
// names, 35,000 places and 6,000 organisations. Like any list that was gathered from many sources,
// they are noisy: even *the* is listed. We drop the entries that our English text mostly writes in
// lower case. The lists are licensed for research only, so the book holds our scores, and a full
// run downloads the names.

// %% The same sweep with the large list tags=["sweep", "fold"]
const [english] = settings.languages;
const [largeNames] = full
  ? await orSample([settings.largeNames], ["wordnet"])
  : [settings.largeNames];
/** A quick run shows the stored trials, and so needs no download. */
async function withLargeList<Settings extends object, Result extends object>(
  experiment: Experiment<Settings, Result>,
  name: string,
  plan: Settings[],
): Promise<Results<Trial<Settings, Result>>> {
  if (full) return (await runTrials(experiment, { name, quick: [], full: plan })).largest;
  return (await storedTrials(experiment, name)) ?? { trials: [], size: "quick run" };
}
const largeTerms = await withLargeList(
  sphereExperiment,
  "sphere-large-list",
  ownPlan(10)
    .filter((trial) => trial.vectors.startsWith(english.vectors))
    .map((trial) => ({ ...trial, names: largeNames })),
);

// %% Tabulate both sweeps tags=["fold"]
const paperTypes = ["PER", "LOC", "ORG"];
const largeList = largeTerms.trials.at(0)?.names ?? largeNames;
const ownTrials = [...largeTerms.trials, ...ownTerms.trials];
function spaceOf(trial: SphereSettings): string {
  const small = settings.languages.find((entry) => trial.vectors.startsWith(entry.vectors));
  const space = small ? `${small.language}, 16-D and 24-D` : "English, GloVe";
  return `${space}, ${trial.names}${trial.means ? ", means counted" : ""}`;
}
const labelledTrials = paperTypes
  .flatMap((type) => ownTrials.filter((trial) => trial.type === type))
  .map((trial) => ({ ...trial, "vectors and names": spaceOf(trial) }));
const ownResults = new DataFrame(flatRows(labelledTrials));
table(pivot(ownResults, { rows: "vectors and names", columns: "type", values: "dictionary.f1" }), {
  caption: "The paper's sphere on its own terms: held-out F1",
  size: ownTerms.size,
});

// %% [markdown]
// Each entry is a mean over the splits, with its standard deviation. The paper's choice of vectors
// matters: on the small English ones, places and organisations do far better than on GloVe. Our
// Chinese text is far too small to stand for the paper's, so only English judges here, with the
// large list, which is the nearer to the paper's.
//
// To judge a claim we use one rule throughout the book. It *holds* if the whole 95% confidence
// interval agrees with it, fails if none of the interval does, and is otherwise *inconclusive*. A
// failure on the paper's own material *refutes* the claim. On stand-ins, such as our vectors and
// WordNet's names, we say only that it is *not reproduced*.

// %% Judge the two claims tags=["fold"]
const ownF1 = (type: string, means: boolean): number[] =>
  largeTerms.trials
    .filter((trial) => trial.means === means && trial.type === type)
    .map(({ dictionary }) => dictionary.f1);
/** A type's F1 in each split, by whichever measure is kinder. */
const kinder = (type: string): number[] =>
  [ownF1(type, false), ownF1(type, true)].sort((a, b) => mean(b) - mean(a))[0];
const minus = (a: number[], b: number[]): number[] => a.map((value, i) => value - b[i]);
const leads = paperTypes
  .filter((type) => type !== bestType)
  .map((type) => minus(ownF1(bestType, false), ownF1(type, false)));
const ownClaims = [
  finding({
    claim: "F1 is almost 0.5 for each type",
    published: phrase`about ${approximateF1}`,
    source: "Luo et al., Tables IV and V",
    measured: phrase`${paperTypes.map((type) => mean(kinder(type)))} with ${largeList}'s names`,
    holds: onStandIns(allOf(paperTypes.map((type) => between(kinder(type), 0.4)))),
    section: "On the paper's own terms",
  }),
  finding({
    claim: "People are the easiest type",
    published: bestType,
    source: "Luo et al., Tables IV and V",
    measured: phrase`without means, ${bestType} leads the others by ${leads.map(mean)}`,
    holds: allOf(leads.map((lead) => aboveZero(lead))),
    section: "On the paper's own terms",
  }),
];

// %% [markdown]
// With the large list, people pass the published level, and so do places if the means count. Much of
// that gain over WordNet is to be expected of a fuller list, which calls fewer of a sphere's finds
// wrong. Organisations fall short with either list, so the claim as a whole is not reproduced. The
// method need not be to blame. These vectors know WordNet's phrases and not SENNA's. The
// authors had all of Wikipedia to train on, and a dictionary that they enlarged by labelling words
// *near* the names that they already had. That would raise precision, since it lists the very words
// that a sphere is going to enclose.
//
// ## A second judge
//
// We saw that a dictionary punishes a sphere for its discoveries. Tagged text, or a *corpus*, does
// not have that fault, since every word in it has been marked as a name or not. So from here on we
// judge in two ways.
//
// - *By dictionary*, as in the paper: a held-out word is a name if it is listed.
// - *By corpus*: a word is a name if that is its commonest tag in the text. Only words that the
//   dictionary lacks are counted, so this measures discovery alone.
//
// We also add a measure that ignores the radius. If there are $n$ names to find, *R-precision* is
// the share of names among the $n$ best-scored words. It tells a bad ranking from a badly placed
// surface. This sweep returns to the vectors of the settings, and does not count the means.

// %% The sweep: thirty splits of each type tags=["sweep", "fold"]
const splitPlan = (splits: number): SphereSettings[] =>
  grid<SphereSettings>({
    vectors: [settings.vectors],
    words: [settings.words],
    names: [settings.names],
    corpora: [corpora],
    method: ["paper"],
    type: types,
    split: range(splits),
    seed: [settings.seed],
  });
const { largest } = await runTrials(sphereExperiment, {
  name: "sphere-splits",
  quick: splitPlan(1),
  full: splitPlan(30),
});

// %%
const judgements = largest.trials.flatMap(({ type, split, dictionary, corpus }) => [
  { by: "dictionary", type, split, ...dictionary },
  { by: "corpus", type, split, ...corpus },
]);
const results = new DataFrame(judgements.filter(({ gold }) => gold > 0));
const measures = ["precision", "recall", "f1", "rPrecision"];
table(pivot(results, { rows: ["type", "by"], values: measures }), {
  caption: "The paper's sphere before both judges",
  size: largest.size,
});

// %% [markdown]
// For people, precision doubles when the corpus judges, which confirms what we read in the errors.
// For places and organisations both judges agree that the sphere fails, and the low R-precision
// puts the fault in the ranking, not in the radius. Compare the judges with care, though. They look
// at different words, and the corpus is the same in every split, so its small spreads leave out the
// luck of which texts we chose.
//
// `results` is a danfo frame with a row for each judgement. Beside the columns above it has
// `split`, and the counts `correct`, `found` and `gold`, which are our $c$, $k$ and $n$. You can
// ask it your own questions. For instance, how many held-out words does each sphere take in?

// %%
const byDictionary = results.query(results.column("by").str.includes("dictionary"));
const counts = byDictionary.groupby(["type"]).agg({ gold: "mean", found: "mean", correct: "mean" });
table(counts, { caption: "Mean counts in a held-out tenth", size: largest.size });

// %% [markdown]
// The sphere of ORG takes in about a hundred words for each name that there is to find. Its ranking
// is so poor that the best $F_1$ comes from enclosing a large part of the vocabulary.
//
// ## Names with several meanings
//
// A word has one vector, however many things it names.
//
// > **The paper says** that *Washington* lies between the spheres of people and places, so that
// > neither is sure of it.
//
// Scores of different spheres do not compare well, since one sphere may be much tighter than
// another. So we ask instead what share of a type's own names a word beats. A typical name beats
// half of them.

// %%
function beats(i: number, row: number): number {
  const { names } = examples[i];
  return names.filter((other) => allScores[i][other] < allScores[i][row]).length / names.length;
}
const knownRows = settings.ambiguous.map((word) => vectors.find(word)).filter((row) => row >= 0);
const standings = knownRows.map((row) => ({
  word: vectors.words[row],
  ...Object.fromEntries(types.map((type, i) => [type, beats(i, row)] as const)),
}));
table(standings, { caption: "The share of each type's names that lie farther from its centre" });

// %% [markdown]
// *Washington* is indeed a poor person, but it is a good place and a better organisation, as it
// often is in the news. Four words prove nothing, though, and on GloVe the spheres of LOC and ORG
// are weak instruments. So we ask the same of every name that is listed under two types, on the
// small English vectors, where places have a usable sphere too.

// %% The sweep: every name with two types, in both lists tags=["sweep", "fold"]
const twoTypes = await withLargeList(
  ambiguityExperiment,
  "sphere-ambiguity",
  [largeNames, english.names].flatMap((names) =>
    Object.entries(bestDimensions).map(([type, size]) => ({
      vectors: `${english.vectors}-${size}`,
      names,
      type,
    })),
  ),
);

// %% Tabulate it, and judge the claim tags=["fold"]
table(
  twoTypes.trials.map(({ names, type, standings: shares }) => ({
    list: names,
    type,
    "names with two types": shares.length,
    "share beaten": mean(shares),
    "95% margin": margin(shares),
  })),
  { caption: "The share of a type's names that its ambiguous ones beat", size: twoTypes.size },
);
const ofTwoTypes = twoTypes.trials.slice(0, paperTypes.length).flatMap((trial) => trial.standings);
const ambiguityClaim = finding({
  claim: "Names with two types score low",
  published: "one example",
  source: "Luo et al., on Table XII",
  measured: phrase`they beat ${mean(ofTwoTypes) || 0} of their types' names, in ${largeList}'s lists`,
  holds: onStandIns(between(ofTwoTypes, 0, 0.5)),
  section: "Names with several meanings",
});

// %% [markdown]
// The two lists disagree. WordNet's ambiguous names do score low, as the paper says. In the large
// list they score like any other name, so nearly that the interval holds one half. That list has
// thousands of words under two types, such as a town that is also someone's surname. One sense
// usually dominates such a word's use, and its vector may simply follow that sense. We chose the
// large list as the judge before we saw either result, so the claim stays open. To settle it we
// would need a large list that says how common each sense is.
//
// ## From 2 to 300 dimensions
//
// How many numbers should a word vector have? With too few, there is no room to keep the types
// apart. With many, most coordinates are about other matters, such as topic and grammar, and each
// adds its share to the distance. The few that mark a name are drowned, and we get the thin ring
// that we saw above. This is one form of the *curse of dimensionality*.
//
// > **The paper says** that it trained vectors of every size on Wikipedia, that 16, 16 and 24
// > dimensions suit ORG, PER and LOC best, and that the curse may be why $F_1$ falls in more.
//
// > **Reconstructed**: we train plain skip-gram vectors of ten sizes, with the dictionary's names
// > joined into single tokens, and take held-out $F_1$ by dictionary on the first 50,000 words. Our
// > texts are far smaller than the paper's: 16 million words of English, and under one million of
// > Chinese.
//
// For comparison, each space also gets the *learned metric* of the next chapter, marked "ours". It
// is a sphere that learns which directions matter.

// %% The sweep: vectors of ten sizes in two languages tags=["sweep", "fold"]
const sizes = [2, 4, 8, 16, 24, 32, 50, 100, 200, 300];
async function trainVectors(): Promise<Results<DimensionSettings & DimensionResult>> {
  const wanted = settings.languages.map(({ text }) => text);
  const texts = await orSample(wanted, ["wordnet"]);
  const plan = (dimensions: number[], splits: number): DimensionSettings[] =>
    dimensions.flatMap((size) =>
      texts.map((text, i) => {
        const { names, epochs } = settings.languages[i];
        return { text, names, epochs, dimensions: size, splits, seed: settings.seed };
      }),
    );
  const outcome = await runTrials(dimensionExperiment, {
    name: "sphere-dimensions",
    quick: plan([16, 4], 1).map((trial) => ({ ...trial, files: 5 })),
    full: plan([...sizes].reverse(), 10),
  });
  return outcome.largest;
}
// The texts are large, so a quick run shows the stored scores without opening them.
const sizeRun =
  full || settings.retrain
    ? await trainVectors()
    : await storedTrials(dimensionExperiment, "sphere-dimensions");

// %% Put the scores in a frame, and draw a figure for each language tags=["fold"]
const sizeScores = (sizeRun?.trials ?? []).flatMap((trial) => {
  const language = settings.languages.find(({ text }) => text === trial.text)?.language;
  const space = { language: language ?? trial.text, dimensions: trial.dimensions };
  return Object.entries({ paper: trial.paper, ours: trial.metric }).flatMap(([method, byType]) =>
    Object.entries(byType).flatMap(([type, f1s]) =>
      f1s.map((f1, split) => ({ ...space, method, type, split, f1 })),
    ),
  );
});
const sizeResults = new DataFrame(sizeScores);
const sizeLanguages = [...new Set(sizeScores.map(({ language }) => language))];
for (const language of sizeLanguages) {
  const ofLanguage = sizeResults
    .query(sizeResults.column("language").str.includes(language))
    .resetIndex();
  const traces = Object.entries({ paper: "dot", ours: "solid" }).flatMap(([method, dash]) => {
    const ofMethod = ofLanguage.query(ofLanguage.column("method").str.includes(method));
    return curves(ofMethod, { x: "dimensions", y: "f1", by: "type" }).map((trace) => ({
      ...trace,
      name: `${String(trace.name)}, ${method}`,
      line: { color: colour(String(trace.name)), dash },
    }));
  });
  await plot(traces, {
    x: "dimensions",
    y: "held-out F1",
    caption: `${language}: the paper's sphere (dotted) and ours, with 95% intervals over the splits`,
    size: sizeRun?.size,
    layout: { xaxis: { type: "log", tickvals: [2, 4, 8, 16, 32, 100, 300] } },
  });
}

// %% Find where each curve peaks tags=["fold"]
const sizeTypes = [...new Set(sizeScores.map(({ type }) => type))];
const tasks = grid({ language: sizeLanguages, type: sizeTypes }).map(({ language, type }) => {
  const own = sizeScores.filter((row) => row.language === language && row.type === type);
  /** F1 in each split. */
  const at = (size: number | undefined, method = "paper"): number[] =>
    own.filter((row) => row.dimensions === size && row.method === method).map(({ f1 }) => f1);
  return { language, type, at, claimed: bestDimensions[type] };
});
const peaks = tasks.map(({ language, type, at, claimed }) => {
  const trained = sizes.filter((size) => at(size).length > 0);
  const best = (method: string): number =>
    [...trained].sort((a, b) => mean(at(b, method)) - mean(at(a, method)))[0];
  return {
    language,
    type,
    "paper: best D": best("paper"),
    "F1 there": mean(at(best("paper"))),
    "F1 at the published D": mean(at(claimed)),
    "ours at the published D": mean(at(claimed, "ours")),
    "ours: best D": best("ours"),
    "our F1": mean(at(best("ours"), "ours")),
  };
});
table(peaks, { caption: "Where each curve peaks", size: sizeRun?.size });

// %% [markdown]
// The dotted curves rise at first and then stay nearly flat, so their peaks fall almost anywhere.
// Only English people show the kind of decline that the paper describes. From 16 dimensions on, the
// solid curves lie well above them, and in English they go on rising far beyond the paper's sizes.
// So the extra dimensions do hold information about names, which a plain distance cannot use.
//
// The frame `sizeResults` has every score, by `language`, `dimensions`, `method`, `type` and `split`.

// %% Judge our claim tags=["fold"]
const oursOver = tasks.map(({ at, claimed }) => minus(at(claimed, "ours"), at(claimed)));
const metricClaim = finding({
  claim: "In the paper's own dimensions, the learned metric beats its sphere on every type",
  measured: phrase`by ${oursOver.map(mean)}`,
  holds: allOf(oursOver.map((gains) => aboveZero(gains))),
  section: "From 2 to 300 dimensions",
});

// %% [markdown]
// ## The sizes again, with more names
//
// Those curves are too noisy to judge the paper by, since a held-out tenth of WordNet has only a
// few organisations. So we train new English vectors of five sizes, which join the names of the
// large list, and score them by that list.
//
// It is tempting to read the best size off a table, but the highest of several noisy points is
// high partly by luck. We therefore let half of the splits choose the best rival of each published
// size, and compare the two on the other half. And no experiment can show that a lead is exactly
// zero, so we must say beforehand what lead is too small to count. We take a twentieth of the
// published F1, or 0.025.

// %% The sweep: five sizes, with the large list tags=["sweep", "fold"]
const fewSizes = [8, 16, 24, 50, 300];
const [largeText] = full ? await orSample([english.text], ["wordnet"]) : [english.text];
const resized = await withLargeList(
  dimensionExperiment,
  "sphere-large-dimensions",
  fewSizes.map((dimensions) => ({
    text: largeText,
    names: largeNames,
    epochs: english.epochs,
    dimensions,
    splits: 10,
    seed: settings.seed + 1,
  })),
);

// %% Tabulate it, and judge the two claims tags=["fold"]
const ofSize = (size?: number): DimensionResult | undefined =>
  resized.trials.find(({ dimensions }) => dimensions === size);
/** F1 in each split. */
const largeF1 = (type: string, size?: number): number[] => ofSize(size)?.paper[type] ?? [];
table(
  fewSizes.map((size) => ({
    dimensions: size,
    ...Object.fromEntries(paperTypes.map((type) => [type, spread(largeF1(type, size))])),
  })),
  {
    caption: "The paper's sphere at five sizes, with the large list: held-out F1",
    size: resized.size,
  },
);
const gains = paperTypes.map((type) => {
  const claimed = largeF1(type, bestDimensions[type]);
  const [rival] = fewSizes
    .filter((size) => size !== bestDimensions[type])
    .map((size) => largeF1(type, size))
    .sort((a, b) => mean(b.slice(0, 5)) - mean(a.slice(0, 5)));
  return { overRival: minus(claimed, rival).slice(5), over300: minus(claimed, largeF1(type, 300)) };
});
/** A gain in each split, averaged over the types. */
const pooled = (key: "overRival" | "over300"): number[] =>
  gains[0][key].map((_, split) => mean(gains.map((gain) => gain[key][split])));
const inHundredths = (values: number[]): string =>
  `${interval(values.map((value) => 100 * value))} hundredths`;
const leastLead = approximateF1 / 20;
const sizeClaims = [
  finding({
    claim: "16, 24 and 16 dimensions are best for PER, LOC and ORG",
    published: phrase`${paperTypes.map((type) => bestDimensions[type] ?? NaN)}`,
    source: "Luo et al., before Tables IV and V",
    measured: `they lead their best rivals by ${inHundredths(pooled("overRival"))}`,
    holds: onStandIns(aboveZero(pooled("overRival"), leastLead)),
    section: "The sizes again, with more names",
  }),
  finding({
    claim: "The paper's sphere is worse in high dimensions",
    published: "concluded",
    source: "Luo et al., before Tables IV and V",
    measured: `the published sizes lead 300 by ${inHundredths(pooled("over300"))}`,
    holds: onStandIns(aboveZero(pooled("over300"), leastLead)),
    section: "The sizes again, with more names",
  }),
];

// %% [markdown]
// The curves are still nearly flat, but now we can say how flat. If the published sizes lead their
// neighbours at all, it is by less than we agreed to count: 8 or 50 dimensions would do about as
// well. The fall at 300 does show, mostly for people. It is smaller than that margin too, though,
// and cannot be what keeps $F_1$ near one half. Our intervals cover the splits, but not the luck of
// training the vectors, which happened once for each size. These vectors also had half the training
// of the book's `english-16`, which may be why people score lower on them.
//
// These vectors can answer one more question.
//
// > **The paper says** that its English vectors cover 82% of its places and 70% of its
// > organisations. The other names get the mean of their words.
//
// We count the names that got a vector of their own, and allow a twentieth less than the paper's share.

// %% Judge the coverage tags=["fold"]
const statedCoverage = Object.entries(published.hypersphere.englishCoverage);
const covered = statedCoverage.map(([type]) => ofSize(16)?.coverage?.[type] ?? NaN);
const coverageClaim = finding({
  claim: "The vectors cover most of the dictionary's LOC and ORG names",
  published: phrase`${statedCoverage.map(([, share = NaN]) => share)}`,
  source: "Luo et al., Table II",
  measured: phrase`${covered} of ${largeList}'s names`,
  holds: covered.some(Number.isNaN)
    ? "needs --full"
    : onStandIns(statedCoverage.every(([, share = NaN], i) => covered[i] >= 0.95 * share)),
  section: "The sizes again, with more names",
});

// %% [markdown]
// Ours cover about a fifth. A name needs five occurrences to get a vector, and most of the list's
// towns and firms never reach that in 16 million words. The authors read all of Wikipedia, and drew
// part of their dictionary from it. So this shortfall says much about the size of our text, and
// little against their figure.
//
// ## What held

// %% Collect the verdicts tags=["fold"]
verdicts([...ownClaims, ambiguityClaim, metricClaim, ...sizeClaims, coverageClaim], {
  size: ownTerms.size,
});

// %% [markdown]
// A claim that is not reproduced here fails for our reconstruction, on our material. That does not
// show that the paper's figures are wrong on its own.
//
// ## Summary
//
// - The paper's sphere is a trimmed mean and a radius. Since $F_1 = 2c/(k+n)$, one sort of the
//   words gives the best radius exactly.
// - It does find people that the dictionary lacks. Judging by dictionary counts those finds as
//   errors, so we also judge by a tagged corpus.
// - It depends on the vectors. On GloVe, the centres of places and organisations fall among bland
//   common words. On small vectors that know phrases, it does much better.
// - With a large dictionary it reaches the published $F_1$ for people, but not for organisations. The
//   number of dimensions matters little.
// - Counting the means of multi-word names can turn a useless sphere into a high score. Ask of any
//   evaluation whether the positives differ from the negatives in some way that is beside the
//   point.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { unfairPrecision: 1 / 11 };

// %% [markdown]
// **1. R-precision by hand.** What is the R-precision of the toy sphere before trimming, with its
// centre at $(4,2)$? Read it from the table of nine words, and put it in place of `undefined`.

// %% tags=["exercise"]
const yourRPrecision: number | undefined = undefined;
const toyScores = distancesFrom([4, 2], toy.vectors).map((away) => -away);
check("R-precision of the toy sphere", yourRPrecision, judge(toyScores, toy).rPrecision);

// %% Solution tags=["solution"]
// There are four names. The four nearest words are Oslo, town, river and Bern, and two are names.
check("R-precision of the toy sphere", 2 / 4, judge(toyScores, toy).rPrecision);

// %% [markdown]
// **2. The easy mistake.** Suppose that we had held out a tenth of the names, but judged them
// against *all* the other words, which are ten times as many. Write the precision that we would
// then expect, as a function of the fair precision $P$.

// %% tags=["exercise"]
const yourPrecision: (fair: number) => number | undefined = () => undefined;
check("What a fair precision of 0.5 becomes", yourPrecision(0.5), answers.unfairPrecision);

// %% Solution tags=["solution"]
// The hits stay the same, and the false positives are ten times as many.
const unfairPrecision = (fair: number): number => fair / (fair + 10 * (1 - fair));
check("What a fair precision of 0.5 becomes", unfairPrecision(0.5), answers.unfairPrecision);
const fairly = judge(scores, test).precision;
const unfairly = judge(scores, { ...test, others: examples[0].others }).precision;
say`From ${fairly} we expect ${unfairPrecision(fairly)}, and the mistake really gives ${unfairly}.`;

// %% [markdown]
// **3. The floor.** A vocabulary of $N$ words has $n$ names. What $F_1$ does a sphere get by
// enclosing everything? Work it out for 2,500 people and for 150 organisations among 50,000 words.
// What does that mean for the claim that people are the easiest type?
//
// <details><summary>Solution</summary>
//
// Then $k = N$ and $c = n$, so $F_1 = 2n/(N+n)$: about 0.095 for the people, and 0.006 for the
// organisations. A type with more names scores higher with no skill at all, so part of the lead of
// PER may come from the size of its list. It also shows that on GloVe the sphere of ORG is no
// better than this floor.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. The
//   fitting method takes one paragraph. Read it, and list the choices that it leaves to you.
// - The scikit-learn user guide, *Tuning cut-off decision threshold for classes prediction*. A
//   radius is a decision threshold, and this page explains why ranking and thresholding are
//   separate problems.
// - Zhang, Tang, Li and Zhao, *Modeling Named Entity Embedding Distribution into Hypersphere*
//   (arXiv 1909.01065), of which we could read only the opening. It shares three authors and its
//   model with our paper, so it is the place to look for the details that our copy lacks.
