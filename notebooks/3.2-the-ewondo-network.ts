// %% [markdown]
// # The Ewondo network
//
// A small network learns which English words are names, and is then asked about Ewondo words that
// it has never seen. Does the published score reproduce, and what is it that earns that score?
//
// ![English words and their tags train a network. The same network then reads the vectors of Ewondo words, and tags them.](diagrams/3.2-transfer.svg)
//
// *A word's vector says only which verses it occurs in, so the network cannot tell which language
// it is reading.*
//
// Most of the world's languages have no tagged text, and many have a translated Bible. Mbouopda and
// Melatagia turn the one into the other with a network that trains in seconds. That makes their
// paper a good place to practise something harder than building a model: finding out *why* it
// works. Their numbers will come back almost exactly. Some of their explanations will not.
//
// By the end you will be able to build and train the network in tfjs, reproduce the paper's table,
// and design the *control*, an experiment with one thing changed, that tells two explanations of a
// result apart. We use the word vectors of [chapter 3.1](3.1-a-parallel-corpus.ipynb), and recall
// what we need of them.

// %% [markdown]
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Mbouopda and Melatagia | Section 2 | The baseline network, with layers of 640 and 160 units | [The network](#The-network) |
// | Mbouopda and Melatagia | Section 2 | The protocol of folds and repeats | [Table 1](#Table-1) |
// | Mbouopda and Melatagia | Table 1 | Precision, recall and F1 of six networks | [Table 1](#Table-1) |
// | Mbouopda and Melatagia | Section 3 | The sizes, order and ratio of the layers | [Layer sizes](#Layer-sizes) |
// | Mbouopda and Melatagia | Section 3 | Folds matter most for small networks | [Folds, epochs and repeats](#Folds,-epochs-and-repeats) |
// | Mbouopda and Melatagia | Section 3 | More folds help by giving more data | [More folds, or more epochs](#More-folds,-or-more-epochs) |
// | Mbouopda and Melatagia | Section 1 | Inverse frequency beats binary vectors | [Inverse frequency, or scale](#Inverse-frequency,-or-scale) |

// %% tags=["setup"]
const settings = {
  // A tagged text, and its translation with tags to score against.
  source: "ewondo/corpus-en.txt",
  target: "ewondo/corpus-ewo.txt",
  seed: 1,
};

// %% Imports tags=["setup", "fold"]
import * as tf from "@tensorflow/tfjs";
import { DataFrame } from "danfojs-node";
import { type Corpus, correlation, mean, networkExperiment, openCorpus } from "namesphere";
import { type NetworkResult, type NetworkSettings, published, Random, range } from "namesphere";
import { scoreSpans, scoreWordTypes, tagByWord, trainPaperNetwork } from "namesphere";
import { withFourTypes, type WordType, wordTypes } from "namesphere";
import { aboveZero, allOf, begin, between, check, controls, curves } from "namesphere/notebook";
import { finding, flatRows, interval, orSample, phrase, pivot } from "namesphere/notebook";
import { type Plans, plot, type Results, runTrials, say, sentences } from "namesphere/notebook";
import { spread, table, verdictOf, verdicts } from "namesphere/notebook";

const files = await orSample([settings.source, settings.target], ["english.conll", "french.conll"]);
await begin(settings);

// %% [markdown]
// ## The network
//
// The network never reads a sentence. Its examples are *word types*, that is, distinct words, each
// with one tag: `PER`, `LOC`, `ORG`, `MISC`, or `O` for a word that is no name. The vector
// $\mathbf{x}$ of a word has an entry for each verse. The entry is 0 if the word is not in that
// verse, and otherwise it is the word's *inverse frequency* $N / n_w$, where the corpus has $N$
// tokens and $n_w$ of them are this word. The English words are `known`, since we may use their
// tags, and the Ewondo ones `unknown`.

// %%
const [source, target] = (await Promise.all(files.map(openCorpus))).map(withFourTypes);
const [known, unknown] = [source, target].map(wordTypes);
const tokenCount = [...known, ...unknown].reduce((sum, { count }) => sum + count, 0);
const tags = [...new Set(["O", ...known.map(({ type }) => type)])];
const vectorOf = (word: WordType): number[] =>
  source.map((_, verse) => (word.sentences.includes(verse) ? tokenCount / word.count : 0));
const inputs = (words: WordType[]): tf.Tensor2D => tf.tensor2d(words.map(vectorOf));
const labels = (words: WordType[]): tf.Tensor2D =>
  tf.tensor2d(words.map(({ type }) => tags.map((tag) => Number(tag === type))));
say`There are ${known.length} words to learn from and ${unknown.length} to tag. Each is a vector of ${source.length} entries.`;

// %% [markdown]
// > **The paper says** that a network with two hidden layers, of 640 and 160 units, learns the tag
// > of each English word from its vector, and is then given the Ewondo words.
//
// > **Reconstructed** from the authors' public notebooks, since the paper gives no more: the hidden
// > layers are sigmoid, the last is a softmax, and training is by RMSprop in batches of 32.
//
// ![A vector with an entry for each verse passes through sigmoid layers of 640 and 160 units, and a softmax gives a probability for each of five tags.](diagrams/3.2-network.svg)
//
// This is a *multilayer perceptron*. With the sigmoid $\sigma(a) = 1 / (1 + e^{-a})$ applied to
// each entry, it computes
//
// $$\begin{aligned} \mathbf{h}_1 &= \sigma(\mathbf{x} W_1 + \mathbf{b}_1) \\ \mathbf{h}_2 &= \sigma(\mathbf{h}_1 W_2 + \mathbf{b}_2) \\ \mathbf{p} &= \operatorname{softmax}(\mathbf{h}_2 W_3 + \mathbf{b}_3) \end{aligned}$$
//
// and is trained to lower the *cross-entropy* $-\log p_y$, where $y$ is the word's true tag.
//
// **By hand.** Shrink it to three verses, one hidden layer of two units, two tags and no biases. A
// name occurs only in the second verse, so $\mathbf{x} = (0, 4, 0)$. The zeros wipe out every row
// of $W_1$ but the second. If that row is $(0.5, -0.25)$, the units receive $(2, -1)$ and give
// $(0.881, 0.269)$. Let the score of `O` be the second unit, 0.269, and the score of `PER` twice
// the first, 1.762. The softmax then gives `PER` the probability
// $1 / (1 + e^{0.269 - 1.762}) = 0.816$.
//
// The library's code for this section is `Network` in `lib/projection/network.ts`.

// %%
const tiny = tf.tidy(() => {
  const first = tf.tensor2d([9, 9, 0.5, -0.25, 9, 9], [3, 2]); // The nines are never read.
  const last = tf.tensor2d([0, 2, 1, 0], [2, 2]);
  const hidden = tf.sigmoid(tf.matMul([[0, 4, 0]], first));
  return tf.softmax(tf.matMul(hidden, last)).dataSync();
});
check("the probabilities of O and PER are those worked by hand", tiny, [0.184, 0.816], 0.001);

// %% [markdown]
// The example shows what the network can learn. $W_1$ has a row for each verse, and a word adds up
// the rows of its verses. So the network can remember that "a rare word of verse 190 is a person",
// and that lesson applies to the Ewondo words of verse 190 just as well.
//
// Now for the real network. Each layer starts from *Glorot's* weights, drawn uniformly from a range
// that narrows as the layer grows. We draw them ourselves, so that we can later give the library
// the very same start.

// %%
function dense(from: number, units: number, random: Random, isLast = false): tf.layers.Layer {
  const bound = Math.sqrt(6 / (from + units));
  const drawn = range(from * units).map(() => bound * (2 * random.uniform() - 1));
  const weights = [tf.tensor2d(drawn, [from, units]), tf.zeros([units])];
  const activation = isLast ? "softmax" : "sigmoid";
  return tf.layers.dense({ inputShape: [from], units, activation, weights });
}

// %% [markdown]
// *RMSprop* is gradient descent in which each weight divides its gradient $g$ by a running measure
// of that gradient's size:
//
// $$v \leftarrow 0.9\,v + 0.1\,g^2, \qquad w \leftarrow w - 0.001\,\frac{g}{\sqrt{v} + \varepsilon}$$
//
// So a weight moves by a few thousandths at most in a step, however steep or flat the loss is. Keep
// that in mind, for it will explain one of the paper's results.

// %%
function buildNetwork(random: Random): tf.Sequential {
  const network = tf.sequential();
  network.add(dense(source.length, 640, random));
  network.add(dense(640, 160, random));
  network.add(dense(160, tags.length, random, true));
  // tfjs puts ε under the root, so its 1e-14 stands for the 1e-7 of the authors' Keras.
  const optimizer = tf.train.rmsprop(0.001, 0.9, 0, 1e-14);
  network.compile({ optimizer, loss: "categoricalCrossentropy" });
  return network;
}

// %% [markdown]
// We hold out a tenth of the English words, and train on the rest. An *epoch* is one pass over the
// training words in a fresh order. After each we note the loss on the held-out words.

// %%
const random = new Random(settings.seed);
const shuffled = random.sample(known);
const heldOut = shuffled.filter((_, i) => i % 10 === 0);
const training = shuffled.filter((_, i) => i % 10 !== 0);
const model = buildNetwork(random);
const losses: number[] = [];
while (losses.length < 5) {
  const order = random.sample(training);
  const [x, y, heldX, heldY] = [order, heldOut].flatMap((words) => [inputs(words), labels(words)]);
  const options = { batchSize: 32, shuffle: false };
  const { history } = await model.fit(x, y, { ...options, validationData: [heldX, heldY] });
  losses.push(history.val_loss[0] as number);
  tf.dispose([x, y, heldX, heldY]);
}

// %% [markdown]
// The experiments below take millions of such steps, so the library has its own version of this
// network, which touches only the rows of $W_1$ that a batch uses. Given the same seed it draws the
// same split, weights and orders. If both programs are right, they must trace the same losses,
// until their different rounding makes them drift apart.

// %%
const ownRun = trainPaperNetwork(source, target, { seed: settings.seed });
check("both have the same loss after an epoch", losses[0], ownRun[0].losses[0], 0.02);
const rings = { mode: "markers", marker: { size: 13, symbol: "circle-open", line: { width: 2 } } };
const bothCurves = [
  { name: "the library", x0: 1, y: ownRun[0].losses },
  { name: "tfjs", x0: 1, y: losses, ...rings },
];
await plot(bothCurves, { x: "epoch", y: "held-out loss", caption: "Two programs, one network" });

// %% [markdown]
// The curve is ragged because the held-out words include only about ten names, and one confident
// mistake on a name moves the mean.
//
// ## Two ways to score
//
// To project, we give the network each Ewondo word, take its likeliest tag, and write that tag on
// every occurrence of the word. *Precision* is the share of our names that are right, *recall* is
// the share of the true names that we found, and *F1* is their harmonic mean:
//
// $$F_1 = \frac{2 \cdot \text{right}}{\text{found} + \text{true}}$$
//
// But what do we count? The paper counts **by word type**: each distinct word once, with the tag of
// its first occurrence. Most work on names counts **by span**: every mention in the text, which is
// right only if its type and both of its ends are.
//
// **By hand.** In *Obed abye Yesse* ("Obed fathered Jesse") there are two people. Suppose that we
// call all three words `PER`. By word type we found three and two are right, so F1 is
// $2 \cdot 2 / (3 + 2)$, or 80%. By span, neighbours with one tag merge into a single name of three
// words. It matches neither person, and F1 is 0.
//
// The library's code for this section is `scoreWordTypes` in `lib/projection/word-types.ts`.

// %%
const line = ["Obed", "abye", "Yesse"];
const truth = [{ tokens: line, spans: [0, 2].map((i) => ({ start: i, end: i + 1, type: "PER" })) }];
const allPeople = tagByWord(truth, new Map(line.map((word) => [word, "PER"])));
check("F1 by word type is 80", scoreWordTypes(truth, allPeople).f1, 80);
check("F1 by span is 0", scoreSpans(truth, allPeople).f1, 0);

// %% [markdown]
// One wrong word can thus be cheap by one score and ruinous by the other. We judge the paper by its
// own score, and report both. Here is our tfjs network on Ewondo.

// %%
const guesses = tf.tidy(() => tf.argMax(model.predict(inputs(unknown)) as tf.Tensor, 1).dataSync());
const early = tagByWord(target, new Map(unknown.map(({ word }, i) => [word, tags[guesses[i]]])));
say`After ${losses.length} epochs, F1 is **${scoreWordTypes(target, early).f1}** by word type and **${scoreSpans(target, early).f1}** by span.`;

// %% [markdown]
// With the default settings it has learned something about a language of which it saw no tag. It is
// also well short of the published score. To close the gap we need the paper's whole protocol.
//
// ## Table 1
//
// > **The paper says** to train by $k$-fold cross-validation, to repeat that $r$ times, and to give
// > the mean and standard deviation over the repeats.
//
// In *cross-validation* the English words are dealt into $k$ parts, or *folds*. Each part takes a
// turn at being held out while the network trains on the others.
//
// > **Reconstructed** from the same notebooks: in each fold, the epoch with the least held-out loss
// > tags the Ewondo words, and a repeat's score is the mean over its folds. Unlike in the textbook,
// > the network is *not* reset between folds. It goes on from the weights that it has.
//
// ![In textbook cross-validation each fold starts from fresh weights. In the reconstructed protocol each fold goes on from the weights of the one before.](diagrams/3.2-folds.svg)
//
// One repeat is a *trial*, and a list of trials is a *sweep*. The sweeps of this chapter take too
// long to wait for, so their trials are stored with the book. If you change the settings, a much
// smaller sweep is run in their place, and the captions say so.

// %% How a sweep is planned and run tags=["setup", "fold"]
type Trial = NetworkSettings & NetworkResult;
const { table1 } = published.ewondo;
const baseline = {
  source: files[0],
  target: files[1],
  layers: [640, 160],
  folds: 10,
  epochs: 10,
  reset: false,
  scale: "inverse frequency",
} as const;
/** Repeats of the table's first row with some settings changed, each with a seed of its own. */
const repeats = (r: number, change: Partial<NetworkSettings>): NetworkSettings[] =>
  range(r).map((i) => ({ ...baseline, ...change, seed: settings.seed + i }));
/** The quick plan is run only if no stored run has these settings and data. */
async function trialsOf(plans: Plans<NetworkSettings>): Promise<Results<Trial>> {
  const { largest } = await runTrials(networkExperiment, { ...plans, quick: [] });
  return largest.trials.length > 0 ? largest : (await runTrials(networkExperiment, plans)).largest;
}

// %% The sweep: the six rows of Table 1 tags=["sweep", "fold"]
const tableRuns = await trialsOf({
  name: "network-table",
  quick: table1.slice(0, 5).flatMap(({ layers, folds }) => repeats(1, { layers, folds })),
  // The row of 100 and 60 units lies near the edge of its margin, and so needs more repeats.
  full: table1.flatMap(({ layers, folds, epochs, ...row }) =>
    repeats(layers[0] === 100 ? 200 : row.repeats, { layers, folds, epochs }),
  ),
});

// %% Our scores beside the published ones tags=["fold"]
const sized = (trials: Trial[], [first, second]: readonly number[]): Trial[] =>
  trials.filter(({ layers }) => layers[0] === first && layers[1] === second);
const scores = (trials: Trial[]): number[] => trials.map(({ byWord }) => byWord.f1);
const ofRow = table1.map(({ layers }) => sized(tableRuns.trials, layers));
const stated = (figures: readonly number[]): string => figures.map((v) => v.toFixed(1)).join(" ± ");
table(
  table1.map((row, i) => ({
    layers: row.layers.join("–"),
    "our F1": spread(scores(ofRow[i])),
    "their F1": stated(row.f1),
    "our F1 by span": spread(ofRow[i].map(({ bySpan }) => bySpan.f1)),
    "epochs, k, r": [row.epochs, row.folds, ofRow[i].length],
    "P (theirs)": `${spread(ofRow[i].map(({ byWord }) => byWord.precision))}\n(${stated(row.precision)})`,
    "R (theirs)": `${spread(ofRow[i].map(({ byWord }) => byWord.recall))}\n(${stated(row.recall)})`,
  })),
  {
    caption: "Table 1 of Mbouopda and Melatagia, reproduced: F1, precision and recall by word type",
    size: tableRuns.size,
  },
);

// %% [markdown]
// Every row lands within about two points of the published F1, and precision and recall follow too.
// That is good evidence that our reconstruction is what the authors ran. Notice also how much lower
// the score by span is. We will come back to it.
//
// A verdict asks for more than a likeness. Throughout the book a claim *holds* if the whole 95%
// confidence interval of our mean lies where the claim says, is *refuted* if none of it does, and
// is otherwise *inconclusive*. Two settings are compared seed by seed, and the interval of their
// difference is given in brackets.
//
// No rerun gives exactly the published figure, so "reproduces" needs a *margin of equivalence*: the
// largest difference that still counts as the same. The paper supplies one for each row, in the
// standard deviation of its own repeats. We allow two of those, which is the range of most of its
// runs.

// %% Two verdicts on the table tags=["fold"]
/** What each repeat of one setting scores above the same seed's of another. */
const gainsOver = (trials: Trial[], others: Trial[]): number[] =>
  scores(trials.slice(0, others.length)).map((score, i) => score - others[i].byWord.f1);
const statedLead = table1[5].f1[0] - table1[0].f1[0];
const rowTests = table1.map(({ layers, f1: [centre, deviation] }, i) => {
  const gaps = scores(ofRow[i]).map((score) => score - centre);
  const allowed = 2 * deviation;
  return { layers: layers.join("–"), gaps, allowed, holds: between(gaps, -allowed, allowed) };
});
table(
  rowTests.map(({ layers, gaps, allowed, holds }) => ({
    layers,
    "our F1 less theirs": interval(gaps),
    margin: `± ${allowed.toFixed(1)}`,
    verdict: verdictOf(holds),
  })),
  { caption: "Each row against its margin", size: tableRuns.size },
);
const openRows = rowTests
  .filter(({ holds }) => holds !== true)
  .map(
    ({ layers, gaps, allowed }) =>
      `; ${layers} differs by ${interval(gaps)}, with a margin of ${allowed.toFixed(1)}`,
  );
const onTable = [
  finding({
    claim: "Each row of Table 1 reproduces, within two of its standard deviations",
    published: phrase`F1 ${table1.map((row) => row.f1[0])}`,
    source: "Mbouopda and Melatagia, Table 1",
    measured: `${table1.length - openRows.length} of ${table1.length} rows do${openRows.join("")}`,
    holds: allOf(rowTests.map(({ holds }) => holds)),
    section: "Table 1",
  }),
  finding({
    claim: "About 1,000 units is slightly better",
    published: phrase`by ${statedLead}`,
    source: "Mbouopda and Melatagia, section 3",
    measured: `by ${interval(gainsOver(ofRow[5], ofRow[0]))}`,
    holds: aboveZero(gainsOver(ofRow[5], ofRow[0]), statedLead),
    section: "Table 1",
  }),
];

// %% [markdown]
// One row is a near thing. Our network of 100 and 60 units falls almost two points short, and the
// paper's 20 repeats cannot tell whether that is within the margin. So we gave it 200, a number
// that we fixed before running them. The gap is real, but it is smaller than the margin.
//
// The second verdict comes with a caution. The largest network also has more folds and more epochs
// than the baseline, so its lead need not come from its size. When two causes change together like
// this, they are said to be *confounded*.
//
// ## Layer sizes
//
// > **The paper says** that it searched layers of 25 to 1,024 units, and found the network robust.
// > Swapping the two layers changes little, and layers of at least 100 units in a ratio near 0.8
// > can match the baseline.
//
// > **Reconstructed**: the paper does not list its grid, so we run two slices of it. The first
// > varies the layers, at 10 folds and 10 epochs. We call a score similar to the baseline's if it
// > is within two of that row's published standard deviations.

// %% The sweep: pairs of layer sizes tags=["sweep", "fold"]
type Layers = readonly [number, number];
const square = (units: number[]): Layers[] =>
  units.flatMap((first) => units.map((second): Layers => [first, second]));
const sizes = [25, 50, 100, 300, 1024];
const fourFifths = [125, 250, 500].map((first): Layers => [first, (4 * first) / 5]);
const layerRuns = await trialsOf({
  name: "network-layers",
  quick: [...square([25, 100]), fourFifths[0]].flatMap((layers) => repeats(2, { layers })),
  full: [...square(sizes), ...fourFifths, [160, 640] as const].flatMap((layers) =>
    repeats(10, { layers }),
  ),
});

// %% A heat map of the sweep tags=["fold"]
const heat = sizes.map((second) =>
  sizes.map((first) => mean(scores(sized(layerRuns.trials, [first, second]))) || null),
);
const categories = { type: "category", showgrid: false };
await plot(
  [{ type: "heatmap", x: sizes, y: sizes, z: heat, zmin: 0, zmax: 75, texttemplate: "%{z:.1f}" }],
  {
    x: "units in the first layer",
    y: "units in the second layer",
    caption: "F1 by word type, for each pair of layer sizes",
    size: layerRuns.size,
    layout: { xaxis: categories, yaxis: categories },
  },
);

// %% [markdown]
// If swapping the layers changed little, this map would be symmetric about its diagonal. Instead it
// darkens from left to right, and much less from bottom to top. The first layer is the one that
// matters most, as we might have guessed: that is where the verses are remembered.
//
// You can question the trials yourself. `frameOf` makes a danfo data frame with a row for each
// trial. Beside the columns added here, it has `folds`, `epochs` and `seed`, and the separate
// scores, such as `byWord.recall` and `bySpan.precision`.

// %%
function frameOf(trials: Trial[]): DataFrame {
  const records = trials.map((trial) => ({
    ...trial,
    layers: trial.layers.join("–"),
    first: trial.layers[0],
    second: trial.layers[1],
    weights: trial.reset ? "reset" : "kept",
    scale: typeof trial.scale === "number" ? phrase`binary × ${trial.scale}` : trial.scale,
    "epochs in a row": trial.reset ? trial.epochs : trial.folds * trial.epochs,
    "F1 by word type": trial.byWord.f1,
    "F1 by span": trial.bySpan.f1,
  }));
  return new DataFrame(flatRows(records));
}
const bothScores = ["F1 by word type", "F1 by span"];

// %% [markdown]
// For example, these are the networks whose second layer is about four fifths of the first. Try
// `byLayers.column("second").eq(25)` as the query, to see how well a very thin second layer does.

// %%
const tenFolds = [...layerRuns.trials, ...tableRuns.trials.filter(({ folds }) => folds === 10)];
const byLayers = frameOf(tenFolds);
const ratio = byLayers.column("second").div(byLayers.column("first"));
const chosen = byLayers.query(ratio.ge(0.75).and(ratio.le(0.8))).sortValues("first");
table(pivot(chosen, { rows: "layers", values: bothScores }), {
  caption: "Layers in a ratio near 0.8",
  size: layerRuns.size,
});

// %% Two verdicts on the layers tags=["fold"]
const similar = 2 * table1[0].f1[1];
const swapped = gainsOver(sized(tenFolds, [160, 640]), ofRow[0]);
const nearFourFifths = [...fourFifths, table1[3].layers, table1[4].layers].filter(
  (layers) => sized(tenFolds, layers).length > 0,
);
const behind = nearFourFifths.map((layers) => gainsOver(sized(tenFolds, layers), ofRow[0]));
const onLayers = [
  finding({
    claim: "Swapping the layers changes little",
    published: "no significant change",
    source: "Mbouopda and Melatagia, section 3",
    measured: `${interval(swapped)} for the baseline`,
    holds: between(swapped, -similar, similar),
    section: "Layer sizes",
  }),
  finding({
    claim: "A ratio near 0.8 with at least 100 units can match the baseline",
    published: "similar",
    source: "Mbouopda and Melatagia, section 3",
    measured: phrase`${behind.map((gains, i) => `${interval(gains)} at ${nearFourFifths[i].join("–")}`)}`,
    holds: between([...behind].sort((a, b) => mean(b) - mean(a)).at(0) ?? [], -similar),
    section: "Layer sizes",
  }),
];

// %% [markdown]
// The paper says that such a network *can* match the baseline, so the best of them decides, and it
// does match. The ratio seems to be incidental, though. The map has networks far from 0.8 that do
// as well, so long as their first layer is wide.
//
// ## Folds, epochs and repeats
//
// > **The paper says** that in small networks the score is highly correlated with the number of
// > folds, more than with the numbers of epochs and of repeats. It tried 5 to 50 folds, and 10 to
// > 30 epochs and repeats.
//
// Our second slice varies this schedule, for a very small network and a middling one. A setting
// with $r$ repeats is the mean of its first $r$ seeds. *Pearson's correlation* is 1 if the score
// rises along a straight line with a setting, and 0 if it has no such trend.

// %% The sweep: numbers of folds and epochs tags=["sweep", "fold"]
const schedules = [5, 10, 20, 50].flatMap((folds) =>
  [10, 20, 30].map((epochs) => ({ folds, epochs })),
);
const scheduleRuns = await trialsOf({
  name: "network-schedules",
  quick: schedules
    .filter(({ folds, epochs }) => folds * epochs <= 200)
    .flatMap((schedule) => repeats(1, { ...schedule, layers: [50, 35] })),
  full: schedules.flatMap((schedule) => [
    ...repeats(30, { ...schedule, layers: [50, 35] }),
    ...repeats(10, { ...schedule, layers: [300, 225] }),
  ]),
});

// %% The correlations, and a verdict tags=["fold"]
/** Each schedule that was run with these layers, and the scores of its seeds. */
const scheduled = (layers: Layers): { folds: number; epochs: number; reached: number[] }[] =>
  schedules.flatMap(({ folds, epochs }) => {
    const trials = sized(scheduleRuns.trials, layers);
    const reached = scores(trials.filter((one) => one.folds === folds && one.epochs === epochs));
    return reached.length > 0 ? [{ folds, epochs, reached }] : [];
  });
const correlations = [table1[1].layers, table1[3].layers].flatMap((layers) => {
  const points = scheduled(layers).flatMap(({ folds, epochs, reached }) => {
    const counts = new Set([10, 20, 30].map((r) => Math.min(r, reached.length)));
    return [...counts].map((r) => ({ k: folds, e: epochs, r, f1: mean(reached.slice(0, r)) }));
  });
  const f1s = points.map(({ f1 }) => f1);
  const along = (read: (point: (typeof points)[0]) => number): number =>
    correlation(points.map(read), f1s);
  const row = {
    layers: layers.join("–"),
    folds: along(({ k }) => k),
    epochs: along(({ e }) => e),
    repeats: along(({ r }) => r),
    "log(folds × epochs)": along(({ k, e }) => Math.log(k * e)),
  };
  return points.length > 0 ? [row] : [];
});
table(correlations, {
  caption: "Pearson's correlation with F1; 0 where a setting does not vary",
  size: scheduleRuns.size,
});
const smallest = scheduled([50, 35]);
const [foldCounts, epochCounts] = (["folds", "epochs"] as const).map((key) =>
  smallest.map((schedule) => schedule[key]),
);
const foldsAhead = smallest[0].reached.map((_, repeat) => {
  const f1s = smallest.map(({ reached }) => reached[repeat]);
  return correlation(foldCounts, f1s) - correlation(epochCounts, f1s);
});
const onFolds = finding({
  claim: "Folds matter most for small networks",
  published: "highly correlated",
  source: "Mbouopda and Melatagia, section 3",
  measured: phrase`correlation ${correlations[0].folds} with folds, and ${correlations[0].epochs} with epochs`,
  holds: aboveZero(foldsAhead),
  section: "Folds, epochs and repeats",
});

// %% [markdown]
// The observation is right. Repeats cannot matter, since they only average away noise, and folds
// beat epochs. But the grid lets folds vary tenfold and epochs only threefold, which gives folds
// more room to show an effect. And look at the last column. The *product* of the two predicts the
// score better than either. Let us plot against it.

// %%
const bySchedule = frameOf(scheduleRuns.trials);
await plot(curves(bySchedule, { x: "epochs in a row", y: "F1 by word type", by: "layers" }), {
  x: "folds × epochs",
  y: "F1 by word type",
  caption: "Each network's score follows the product of folds and epochs",
  size: scheduleRuns.size,
  layout: { xaxis: { type: "log", tickvals: [50, 100, 200, 500, 1000] } },
});

// %% [markdown]
// These look like ordinary learning curves, and they are. A network that is never reset trains for
// folds × epochs passes in a row. The rest of the chapter follows that lead.
//
// ## Resetting the model
//
// > **Our addition**, from here on. Each experiment changes one thing in the paper's protocol, and
// > keeps the seeds.
//
// The first change is to do cross-validation by the book, with fresh weights for each fold.

// %% The sweep: one change at a time to the baseline tags=["sweep", "fold"]
const changes = [{}, { reset: true }, { scale: 1 }, { scale: 100 }];
const changeRuns = await trialsOf({
  name: "network-changes",
  quick: changes.flatMap((change) => repeats(1, change)),
  full: [...changes, { scale: 10 }, { scale: 1000 }].flatMap((change) => repeats(10, change)),
});

// %% tags=["cover"]
const having = (scale: NetworkSettings["scale"], reset = false): Trial[] =>
  changeRuns.trials.filter((trial) => trial.scale === scale && trial.reset === reset);
const kept = having("inverse frequency");
const fresh = having("inverse frequency", true);
const protocol = (reset: boolean): string => (reset ? "reset for each fold" : "as in the paper");
const foldRows = [...kept, ...fresh].flatMap(({ reset, byFold }) =>
  byFold.map((f1, i) => ({ protocol: protocol(reset), fold: i + 1, f1 })),
);
await plot(curves(new DataFrame(foldRows), { x: "fold", y: "f1", by: "protocol" }), {
  x: "fold",
  y: "F1 by word type",
  caption: "The baseline's score in each fold, with 95% intervals",
  size: changeRuns.size,
});

// %% The verdict on resets tags=["fold"]
const onResets = finding({
  claim: "The score depends on not resetting the model",
  measured: `resets change it by ${interval(gainsOver(fresh, kept))}`,
  holds: aboveZero(gainsOver(kept, fresh)),
  section: "Resetting the model",
});

// %% [markdown]
// In the first fold the two protocols are the same. After that, one network starts over and stays
// where it was, while the other goes on learning. The reset network is also far less steady. Ten
// epochs are barely enough, and now and then it ends a fold without having learned any names at
// all.
//
// Does this make the published score unfair? It does not, since no Ewondo tag is ever used in
// training. What is lost is the meaning of the *English* held-out loss, because from the second
// fold on the network has already trained on the words that are held out. And "10 epochs" in the
// table really means up to 100.
//
// Now train it yourself. Each change below runs all ten folds, which takes a few seconds at most
// with 10 epochs. See how much the smallest network depends on keeping its weights, and whether
// more epochs can make up for a reset.

// %%
const ways = { "with and without": [false, true], never: [false], "for each fold": [true] };
await controls(
  {
    resets: { label: "reset", value: "with and without", choices: Object.keys(ways) },
    units: { label: "layers", value: "300–25", choices: ["50–35", "300–25", "640–160"] },
    passes: { label: "epochs in a fold", value: "10", choices: ["3", "10", "30"] },
  },
  async ({ resets, units, passes }) => {
    const [first, second] = units.split("–").map(Number);
    const plan = { layers: [first, second] as const, epochs: Number(passes), seed: settings.seed };
    const traces = ways[resets as keyof typeof ways].map((reset) => {
      const run = trainPaperNetwork(source, target, { ...plan, reset });
      const y = run.map(({ tagged }) => scoreWordTypes(target, tagged).f1);
      return { name: protocol(reset), x0: 1, y, showlegend: true };
    });
    const layout = { height: 320, yaxis: { range: [-2, 85] } };
    await plot(traces, { x: "fold", y: "F1 by word type", caption: "One repeat", layout });
  },
);

// %% [markdown]
// ## More folds, or more epochs
//
// > **The paper says** that more folds help because they leave more data to train on, and concludes
// > that a larger corpus would help too.
//
// With 5 folds the network trains on 80% of the words at a time, and with 50 folds on 98%. But we
// now have a rival explanation: 50 folds also train ten times as long. The two make different
// predictions. If it is the data, then folds should still help when the model is reset. If it is
// the time, then 5 folds of 100 epochs should do about as well as 50 folds of 10. We try both on
// the paper's smallest network.

// %% The sweep: folds against epochs tags=["sweep", "fold"]
const rivals = [
  { folds: 5, epochs: 10 },
  { folds: 50, epochs: 10 },
  { folds: 5, epochs: 100 },
].flatMap((schedule) => [false, true].map((reset) => ({ ...schedule, reset })));
const rivalPlan = (r: number): NetworkSettings[] =>
  rivals.flatMap((schedule) => repeats(r, { ...schedule, layers: [50, 35] }));
const rivalRuns = await trialsOf({
  name: "network-reset",
  quick: rivalPlan(1),
  full: rivalPlan(20),
});

// %%
const byRival = frameOf(rivalRuns.trials);
table(
  pivot(byRival, { rows: ["folds", "epochs"], columns: "weights", values: "F1 by word type" }),
  {
    caption: "F1 by word type of layers 50–35, with the weights kept or reset between folds",
    size: rivalRuns.size,
  },
);

// %% The verdict on more data tags=["fold"]
const [few, fewReset, many, manyReset] = rivals.map(({ folds, epochs, reset }) =>
  rivalRuns.trials.filter(
    (trial) => trial.folds === folds && trial.epochs === epochs && trial.reset === reset,
  ),
);
const onData = finding({
  claim: "More folds help mostly because they give more data",
  published: "concluded",
  source: "Mbouopda and Melatagia, section 3",
  measured: `50 folds add ${interval(gainsOver(many, few))}, but ${interval(gainsOver(manyReset, fewReset))} with resets`,
  holds: aboveZero(
    gainsOver(manyReset, fewReset).map((gain, i) => gain - gainsOver(many, few)[i] / 2),
  ),
  section: "More folds, or more epochs",
});

// %% [markdown]
// We read "mostly" as at least half of the gain, and with resets none of it survives. That test
// alone is blunt, because in ten epochs so small a network learns no names at all, and a score of
// zero can hide a small benefit. The last row is more telling: with no more data than the first, it
// recovers most of the gain by training longer. What remains may be the data after all, or just the
// extra steps in an epoch over more words.
//
// None of this shows that a larger corpus would be useless. It shows that varying the folds cannot
// tell us.
//
// ## Inverse frequency, or scale
//
// > **The paper says** that inverse frequency is far better than the binary vectors of Zennaki et
// > al., whose entries are 0 or 1. Its reason is that names are rarer than other words.
//
// Here too, two things change at once. Inverse frequency tells the network how rare a word is, and
// it also makes the inputs enormous. Why would size matter? Take a word that occurs once, with the
// entry $x$. A unit of the first layer receives $x\,w$ from it, and RMSprop moves $w$ by about
// 0.001 in a step. With $x = 1$, it takes thousands of steps to swing the sigmoid from off to on.
// With $x$ in the thousands, one step does it. So the scale of the inputs acts as a learning rate
// for the first layer.
//
// The control is to multiply the binary vectors by a constant. That changes their scale, and tells
// the network nothing new about any word.

// %%
const byScale = frameOf([...[1, 10, 100, 1000].flatMap((scale) => having(scale)), ...kept]);
const scaleTable = pivot(byScale, { rows: "scale", values: bothScores });
table(scaleTable, { caption: "The value of a vector's entries", size: changeRuns.size });

// %% Two verdicts on the vectors tags=["fold"]
const overBinary = gainsOver(kept, having(1));
const overScaled = gainsOver(kept, having(100));
const onScale = [
  finding({
    claim: "Inverse frequency beats binary vectors",
    published: "those fail",
    source: "Mbouopda and Melatagia, section 1",
    measured: `by ${interval(overBinary)}`,
    holds: aboveZero(overBinary),
    section: "Inverse frequency, or scale",
  }),
  finding({
    claim: "Most of that lead comes from the scale",
    measured: `over binary × 100 it is ${interval(overScaled)}`,
    holds: aboveZero(overBinary.map((lead, i) => lead / 2 - overScaled[i])),
    section: "Inverse frequency, or scale",
  }),
];

// %% [markdown]
// The paper's comparison holds, but a constant does as well as inverse frequency. Nor is 100 a
// lucky choice, since 10 and 1,000 come close. This does not mean that rarity is irrelevant to
// names. A binary vector already shows how rare its word is, by how few of its entries are not
// zero.
//
// ## Two rules without a network
//
// A score means little until we know what a simple rule gets. Our first rule needs no English at
// all: a word that has a capital in mid-sentence is a person. The second uses the paper's vectors
// and no training. It gives each word the tag of the nearest English word by *cosine*, the measure
// of angle that ignores a vector's length.

// %%
const capitalised = target.flatMap(({ tokens }) =>
  tokens.filter((token, i) => i > 0 && /^\p{Lu}/u.test(token)).map((token) => token.normalize()),
);
const byCapital = tagByWord(target, new Map(capitalised.map((word) => [word, "PER"])));

// %%
const cosine = (a: WordType, b: WordType): number =>
  a.sentences.filter((verse) => b.sentences.includes(verse)).length /
  Math.sqrt(a.sentences.length * b.sentences.length);
function nearestTag(word: WordType): string {
  const cosines = known.map((other) => cosine(word, other));
  return known[cosines.indexOf(Math.max(...cosines))].type;
}
const neighbourTags = new Map(unknown.map((word) => [word.word, nearestTag(word)]));
const byNeighbour = tagByWord(target, neighbourTags);

// %% [markdown]
// We add an *oracle*, a method that is allowed to cheat. It gives each Ewondo word its true tag,
// and so shows what a perfect score by word type would be worth by span.

// %% The rules beside the network tags=["fold"]
const oracle = tagByWord(target, new Map(unknown.map(({ word, type }) => [word, type])));
const ofRule = (tagged: Corpus): number[] =>
  [scoreWordTypes, scoreSpans].map((score) => score(target, tagged).f1);
const ofNetwork = (trials: Trial[]): number[] => [
  mean(scores(trials)),
  mean(trials.map(({ bySpan }) => bySpan.f1)),
];
const methods = Object.entries({
  "reset for each fold": ofNetwork(fresh),
  "the paper's network": ofNetwork(kept),
  "capital letter": ofRule(byCapital),
  "nearest word": ofRule(byNeighbour),
  "right tag for each word": ofRule(oracle),
});
table(
  { columns: ["method", ...bothScores], values: methods.map((entry) => entry.flat()) },
  { caption: "The network and the rules in numbers", size: changeRuns.size },
);
const ruleLeads = [byCapital, byNeighbour].map((tagged) =>
  kept.map(({ bySpan }) => scoreSpans(target, tagged).f1 - bySpan.f1),
);
const onRules = finding({
  claim: "Both rules beat the network by span",
  measured: phrase`by ${ruleLeads.map(interval)}`,
  holds: allOf(ruleLeads.map((leads) => aboveZero(leads))),
  section: "Two rules without a network",
});

// %% [markdown]
// By the paper's own score the network beats both rules, and it deserves that credit. By span the
// order is reversed. To see why, we must look at its mistakes.
//
// ## What the network gets wrong
//
// These are the commonest words that the last fold of our own run tags wrongly. The score by word
// type charges each of them once. The score by span charges for every occurrence.

// %%
const lastFold = ownRun[ownRun.length - 1].tagged;
const given = wordTypes(lastFold);
const mistakes = unknown
  .map(({ word, count, type }, i) => ({ word, count, "true tag": type, given: given[i].type }))
  .filter((row) => row["true tag"] !== row.given)
  .sort((a, b) => b.count - a.count);
table(mistakes.slice(0, 8), { caption: phrase`The commonest of ${mistakes.length} wrong words` });

// %% tags=["quotes-corpus"]
const spoiled = range(target.length).filter((verse) =>
  lastFold[verse].spans.some(({ start, end }) => end - start > 2),
);
const pick = (side: Corpus): Corpus => spoiled.slice(-2).map((verse) => side[verse]);
sentences(
  { "the network": pick(lastFold), "the true tags": pick(target) },
  { caption: "Verses in which names have run together" },
);

// %% [markdown]
// In the default run there are two kinds of mistake. The network misses *frequent* names, such as
// *Zamba* (God), *Nti* (Lord) and *Yerusalem*. Most of the names that it trained on are rare, and a
// frequent word occurs in many verses, so it probably looks like an ordinary word to the network.
// (*Zamba* is a place by the rule of the first occurrence, which is in "the kingdom of God".)
//
// It also calls ordinary words names when they keep company with names. *Abye* is the verb of
// Matthew's genealogy, in whose verses almost every other word is a person. It stands between two
// names each time, so this one mistake welds them together and loses both, just as in our example
// by hand.
//
// Even the oracle is far from perfect by span, because a word can have one tag in this verse and
// another in the next. To do better, a method has to read each sentence, as the one in
// [chapter 3.3](3.3-better-projection.ipynb) does.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([...onTable, ...onLayers, onFolds, onResets, onData, ...onScale, onRules], {
  size: tableRuns.size,
});

// %% [markdown]
// ## Summary
//
// - The network learns which verses hold names, and that knowledge carries over to any translation
//   of those verses.
// - The paper's table comes back to within about two points, provided that the weights are kept
//   from one fold to the next.
// - More folds then mean longer training, and inverse frequency means larger inputs. In both cases
//   the paper's observation is right, and a control points to a plainer cause than the one it
//   gives.
// - The choice of score decides the ranking. By word type the network beats two simple rules, and
//   by span it loses to both.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { swing: 3.162 };

// %% [markdown]
// **1. One step of RMSprop.** A weight of the first layer gets its first gradient, $g = 0.5$, while
// $v$ is still 0. The word that caused it has the entry $x = 1000$. By how much does the unit's
// input $x\,w$ change, leaving out the sign and $\varepsilon$? Would $g = 0.005$ change your
// answer?

// %% tags=["exercise"]
const swing: number | undefined = undefined;
check("the change in the unit's input", swing, answers.swing, 0.01);

// %% Solution tags=["solution"]
// The gradient cancels: the step is 0.001 / √0.1 for any g. With x = 1 the input would barely move.
const firstStep = (g: number): number => (0.001 * g) / Math.sqrt(0.1 * g ** 2);
check("the change in the unit's input", 1000 * firstStep(0.5), answers.swing, 0.01);
check("a smaller gradient gives the same step", firstStep(0.005), firstStep(0.5));

// %% [markdown]
// **2. Combine the rules.** The capital letter knows *whether* a word is a name, and the nearest
// English word knows *what kind*. Write a function that gives a word its nearest neighbour's tag if
// it is in `capitalised`, and `O` otherwise. Then score it. Does it beat the network by word type?

// %% tags=["exercise"]
const combined = undefined as ((word: string) => string) | undefined;
const examples = [capitalised[0], unknown[0].word.toLowerCase()];
const wanted = [neighbourTags.get(examples[0]) ?? "O", "O"];
check("a name and another word", combined && examples.map(combined), wanted);

// %% Solution tags=["solution"]
const byBoth = (word: string): string =>
  capitalised.includes(word) ? (neighbourTags.get(word) ?? "O") : "O";
check("a name and another word", examples.map(byBoth), wanted);
const together = tagByWord(target, new Map(unknown.map(({ word }) => [word, byBoth(word)])));
say`F1 by word type and by span: ${ofRule(together)}. The network has ${ofNetwork(kept)}.`;

// %% [markdown]
// **3. Remove a confound.** The last row of Table 1 has wider layers than the first, and also more
// folds and epochs. Which experiment would show whether width helps? Has this chapter already run
// it?
//
// <details><summary>Solution</summary>
//
// Hold the schedule fixed, and change only the layers. The heat map does so, at 10 folds and 10
// epochs, and its last column is only about a point above the baseline. For the other half of the
// answer, give the baseline the longer schedule: `trainPaperNetwork(source, target, { folds: 20,
// epochs: 15 })`. One seed is not enough to judge a difference of a point, so run several.
//
// </details>
//
// ## Sources
//
// - Mbouopda and Melatagia, *Neural Networks for Projecting Named Entities from English to Ewondo*.
//   The paper of this chapter. It is short, and its section 3 has most of the claims that we
//   tested.
// - Mbouopda, the repository *Word2vec-For-NER-In-Low-Resource-Languages* on GitHub. Its Keras
//   notebooks show the activations, the optimiser and the score. In `algoCrossVal` you can see the
//   model being made once, before the loop over the folds.
// - The scikit-learn user guide, *Cross-validation: evaluating estimator performance*. What folds
//   are normally for, and why a model must not be judged on data that it has seen.
// - TensorFlow.js, the source of `RMSPropOptimizer`. The update in a dozen lines, with its
//   $\varepsilon$ under the root.
