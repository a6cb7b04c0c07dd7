// %% [markdown]
// # Mapping without seeds
//
// Can the shapes of two vocabularies alone tell us how to turn one onto the other, with no
// translation at all?
//
// ![A cloud of source words with its names marked, an unmarked cloud of target words, and the first cloud turned so that it covers the second.](diagrams/2.2-two-clouds.svg)
//
// *If only one turn makes the clouds match, then finding that turn finds the names.*
//
// [Chapter 2.1](2.1-affine-mapping.ipynb) needed a speaker to translate some names. The paper's
// other method needs nobody. It treats each vocabulary as a cloud of points, and looks for the
// matrix that lays one cloud on the other. If that works, raw text is all that a language needs to
// get a name dictionary.
//
// It is a bold idea, and it does sometimes work. We build it on a problem small enough to watch,
// and then see what happens on real languages. By the end you will be able to
//
// - measure how far apart two clouds are, with the earth mover's distance;
// - derive the Wasserstein GAN from that distance, and train one in tfjs;
// - align two spaces by Procrustes and self-learning, and tell a run that worked from one that did
//   not.
//
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | "EMD Mapping", after Figure 5 | the earth mover's distance | [The earth mover's distance](#The-earth-mover's-distance) |
// | Luo et al. | "EMD Mapping", after Figure 5 | the critic's and the generator's objectives | [The Wasserstein GAN](#The-Wasserstein-GAN) |
// | Luo et al. | footnote 9 | self-learning, which the authors also tried | [Self-learning](#Self-learning) |
// | Luo et al. | "EMD Mapping", before Figure 8 | the GAN at Zhang et al.'s settings | [A long run of the GAN](#A-long-run-of-the-GAN) |
// | Luo et al. | "EMD Mapping", before Figure 8 | the GAN aligns two languages | [A game that converges](#A-game-that-converges) |
// | Luo et al. | Figure 5 | a sphere carried by the GAN's matrix | [The spheres that result](#The-spheres-that-result) |

// %% tags=["setup"]
const settings = {
  // Two spaces of one dimension, and a lexicon that has the target's words in its first column.
  source: "emd-zh-en/word2vec.zh",
  target: "emd-zh-en/word2vec.en",
  lexicon: "lexicons/chinese.txt",
  // For the GAN on real languages: each word's frequency in the two languages.
  frequencies: ["emd-zh-en/vocab-freq.zh", "emd-zh-en/vocab-freq.en"],
  // Vectors and names for a copy that is turned by a known rotation.
  copied: { vectors: "english", names: "wordnet" },
  seed: 1,
};

// %% Imports and data tags=["setup", "fold"]
import * as tf from "@tensorflow/tfjs";
import { DataFrame } from "danfojs-node";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { alignmentExperiment, type AlignmentSettings, alignSpaces } from "namesphere";
import { dictionaryExamples, distance, fitSpheres, ganExperiment } from "namesphere";
import { type GanSettings, judge, mapSpheres, mean, openNames, openVectors } from "namesphere";
import { Random, range, rotatedCopy, type Sphere, sphereScores } from "namesphere";
import { ganSearchExperiment, toUnit, WordVectors } from "namesphere";
import { begin, check, controls, finding, flatRows } from "namesphere/notebook";
import { orSample, phrase, plot, runTrials, say, spread, table } from "namesphere/notebook";
import { type Trace, verdicts } from "namesphere/notebook";

await begin(settings);
const files = await orSample(
  [settings.source, settings.target, settings.lexicon],
  ["chinese", "english", "english-chinese"],
);

// %% [markdown]
// ## The earth mover's distance
//
// With seed pairs we could measure a map by how far each word landed from its translation. Now we
// do not know which word goes with which, so we need a distance between whole clouds.
//
// Think of each source word as a heap of earth, and each target word as a place where a heap must
// end up. Moving earth costs its amount times the distance. The *earth mover's distance* (EMD) is
// the cost of the cheapest way to move it all. Mathematicians call it the Wasserstein distance.
//
// ![Two heaps of earth at 0 and 4 on a line must be moved to 1 and 2. One moves by 1 and the other by 2.](diagrams/2.2-moving-earth.svg)
//
// Here half of the earth is at 0 and half at 4, and it must go to 1 and 2. Sending 0 to 1 and 4 to
// 2 costs $\frac12 \cdot 1 + \frac12 \cdot 2 = 1.5$. Crossing them over costs
// $\frac12 \cdot 2 + \frac12 \cdot 3 = 2.5$, and splitting the heaps costs something in between. So
// the distance is 1.5.
//
// > **The paper says**, following Zhang et al., to give each word its frequency as its amount of
// > earth, $p_i$ in the source and $q_j$ in the target, and to find the matrix $G$ that makes this
// > distance least:
// > $$\mathrm{EMD} = \min_T \sum_{i,j} T_{ij} \, \lVert x_i G - z_j \rVert$$
//
// The *transport plan* $T$ says how much earth goes from word $i$ to word $j$. Its entries cannot
// be negative, row $i$ must add up to $p_i$, and column $j$ to $q_j$. A good plan is a kind of
// dictionary.
//
// *Sinkhorn's algorithm* finds a nearly cheapest plan very simply. Start with a table that strongly
// prefers short trips, $e^{-\text{cost}/\varepsilon}$. Its sums are wrong, so scale each row to the
// right sum. That spoils the columns, so scale those, and repeat. The smaller $\varepsilon$ is, the
// sharper the plan, and the more rounds it needs. We give all points equal amounts.

// %%
function earthMovers(X: Matrix, Z: Matrix, epsilon = 0.05): number {
  const targets = Z.to2DArray();
  const cost = new Matrix(X.to2DArray().map((x) => targets.map((z) => distance(x, z))));
  const plan = Matrix.div(cost, -epsilon).exp();
  for (let round = 0; round < 30; round++) {
    plan.divColumnVector(plan.sum("row").map((sum) => sum * X.rows));
    plan.divRowVector(plan.sum("column").map((sum) => sum * Z.rows));
  }
  return plan.mul(cost).sum();
}
const heaps = Matrix.columnVector([0, 4]);
const places = Matrix.columnVector([1, 2]);
check("moving the two heaps costs 1.5", earthMovers(heaps, places), 1.5);

// %% [markdown]
// Now two toy languages in the plane. Each has 100 words in three clusters of different sizes, and
// is centred on the origin. They are drawn separately, so no word has an exact translation, and the
// second is turned by one radian. The toy has a seed of its own, so that it is the same whatever
// your settings are.

// %%
const random = new Random(1);
const cluster = (size: number, centre: number[], width: number): number[][] =>
  range(size).map(() => centre.map((value) => value + width * random.normal()));
function toyLanguage(): Matrix {
  const small = [...cluster(25, [0.9, 0.3], 0.12), ...cluster(15, [-0.2, 0.9], 0.08)];
  return new Matrix([...cluster(60, [-0.4, -0.3], 0.22), ...small]).center("column");
}
const turn = (angle: number): Matrix =>
  Matrix.from1DArray(2, 2, [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle)]);
const toySource = toyLanguage();
const toyTarget = toyLanguage().mmul(turn(1));

// %% [markdown]
// In the plane a rotation is a single angle, so we can simply try them all.

// %%
const angles = range(32).map((i) => i / 5);
const landscape = angles.map((angle) => earthMovers(toySource.mmul(turn(angle)), toyTarget));
await plot([{ x: angles, y: landscape }], {
  x: "angle by which the source is turned (radians)",
  y: "earth mover's distance",
  caption: "One deep valley, at the true angle",
  layout: { height: 300, yaxis: { rangemode: "tozero" } },
});

// %% [markdown]
// The distance knows the answer: it is least at one radian. It is not zero there, since the clouds
// are different samples. But look at the rest of the curve. Away from the valley it is nearly flat,
// with shallow dips where the wrong clusters happen to meet. A search that starts there has no
// slope to follow. And in 50 dimensions a rotation has 1,225 angles, so trying them all is out of
// the question.
//
// ## The Wasserstein GAN
//
// A plan has an entry for every two words, and must be found again whenever $G$ moves. There is a
// way to get the distance without one.
//
// Imagine a price $f$ for earth at every point, which never changes faster than distance does:
// $f(z) - f(x) \le \lVert z - x \rVert$. Such a function is called *1-Lipschitz*. No trip can then
// gain more in price than it costs. Add that up over any plan, and use its row and column sums:
//
// $$\sum_{i,j} T_{ij} \lVert z_j - x_i G \rVert \; \ge \; \sum_j q_j f(z_j) - \sum_i p_i f(x_i G)$$
//
// The plan has vanished from the right side, which is just a gap between two mean prices. So every
// such $f$ gives a lower bound on the distance, and a theorem of Kantorovich and Rubinstein says
// that the best $f$ reaches it. For our heaps, try $f(x) = -\lvert x - 1.5 \rvert$. Its mean is
// −0.5 where the earth must go and −2 where it lies, a gap of 1.5.
//
// The library's code for this section is `WassersteinGan` in `lib/mapping/wasserstein-gan.ts`.

// %%
const meanPrice = (points: Matrix): number =>
  mean(points.to1DArray().map((x) => -Math.abs(x - 1.5)));
const priceGap = meanPrice(places) - meanPrice(heaps);
check("the gap in price is the distance", priceGap, earthMovers(heaps, places));

// %% [markdown]
// Means can be estimated from small batches, and $f$ can be a neural network. That turns the
// problem into a game for two players, a *generative adversarial network* or GAN.
//
// > **The paper says** to train a *critic* $f$, which measures the distance by widening the gap,
// > against a *generator* $G$, which narrows it:
// > $$\min_G \max_f \; \mathbb{E}_z f(z) - \mathbb{E}_x f(xG)$$
//
// ![Source words pass through the generator's matrix and then the critic. Target words go straight to the critic. The gap between the critic's two mean scores trains both.](diagrams/2.2-gan.svg)
//
// The critic has one hidden layer. Left alone, it would widen the gap for ever by growing steeper,
// so after each step we *clip* its weights to ±0.01. That bounds its slope by some constant, and
// the gap then estimates the distance up to an unknown factor, which does not change the best $G$.

// %%
const CLIP = 0.01;
const newWeights = (shape: number[], seed: number): tf.Variable =>
  tf.variable(tf.randomUniform(shape, -CLIP, CLIP, "float32", seed));
const newCritic = (units: number): tf.Variable[] => [
  newWeights([2, units], 1),
  newWeights([1, units], 2),
  newWeights([units, 1], 3),
];
const meanScore = ([hidden, bias, output]: tf.Variable[], points: tf.Tensor): tf.Scalar =>
  tf.mean(tf.matMul(tf.relu(tf.add(tf.matMul(points, hidden), bias)), output));

// %% [markdown]
// The generator's gradient means something only if the critic is nearly at its best, so the critic
// gets five steps for each of the generator's. Both use RMSprop, which divides each gradient by its
// recent size. With weights this small the gradients are tiny, so we make its guard against
// dividing by zero tinier still. The toy is small enough for every batch to be the whole cloud.

// %%
function play(start: Matrix, steps: number): Matrix[] {
  const [x, z] = [toySource, toyTarget].map((cloud) => tf.tensor2d(cloud.to2DArray()));
  const G = tf.variable(tf.tensor2d(start.to2DArray()));
  const critic = newCritic(64);
  const gap = (): tf.Scalar => tf.sub(meanScore(critic, z), meanScore(critic, tf.matMul(x, G)));
  const [forCritic, forG] = [0.001, 0.02].map((rate) => tf.train.rmsprop(rate, 0.9, 0, 1e-20));
  const history = [start];
  for (let step = 0; step < steps; step++) {
    for (let round = 0; round < 5; round++) {
      forCritic.minimize(() => tf.neg(gap()), false, critic);
      tf.tidy(() => critic.forEach((w) => w.assign(tf.clipByValue(w, -CLIP, CLIP))));
    }
    forG.minimize(gap, false, [G]);
    history.push(Matrix.from1DArray(2, 2, G.dataSync()));
  }
  tf.dispose([x, z, G, ...critic]);
  for (const optimiser of [forCritic, forG]) optimiser.dispose();
  return history;
}

// %% [markdown]
// We play twice: from an angle of 0, on the rim of the valley, and from an angle of 4, out on the
// plain. The first game should find the turn, and so should the library's GAN. Neither can be
// exact, since the samples differ.

// %%
const games: Record<string, Matrix[]> = { near: play(turn(0), 160), far: play(turn(4), 160) };
const truth = turn(1).to2DArray();
check("the game finds the turn, within 0.25", games.near[160].to2DArray(), truth, 0.25);

const asWords = (cloud: Matrix): WordVectors =>
  new WordVectors(range(cloud.rows).map(String), 2, Float32Array.from(cloud.to1DArray()));
const byLibrary = await alignSpaces(asWords(toySource), asWords(toyTarget), { method: "wgan" });
check("so does the library's", byLibrary.matrix, truth, 0.25);

// %% Draw the clouds at any step of either game tags=["fold", "cover"]
function cloudOf(name: string, points: Matrix, marker: object): Trace {
  return { name, mode: "markers", x: points.getColumn(0), y: points.getColumn(1), marker };
}
const moment = {
  start: { label: "start", value: "near", choices: Object.keys(games) },
  step: { label: "step", value: 160, min: 0, max: 160, step: 2 },
};
await controls(moment, ({ start, step }) => {
  const [before, after] = [0, step].map((at) => toySource.mmul(games[start][at]));
  const clouds = [
    cloudOf("source at the start", before, { color: "#b5b9c0", size: 5 }),
    cloudOf("source now", after, { color: "#e69f00", size: 7 }),
    cloudOf("target", toyTarget, { color: "#332288", size: 7, symbol: "circle-open" }),
  ];
  const axis = { range: [-1.6, 1.6] };
  return plot(clouds, {
    caption: "The generator moves the source's words onto the target's",
    layout: { height: 440, xaxis: axis, yaxis: { ...axis, scaleanchor: "x" } },
  });
});

// %% [markdown]
// The three clusters have found their partners, and nobody said which was which. On a live page you
// can replay both games. To compare them here, we measure the real distance as each goes on.

// %%
const checkpoints = range(17).map((i) => 10 * i);
const progress = Object.entries(games).map(([start, history]) => ({
  name: `${start} start`,
  x: checkpoints,
  y: checkpoints.map((step) => earthMovers(toySource.mmul(history[step]), toyTarget)),
}));
await plot(progress, { x: "step", y: "earth mover's distance", caption: "One game converges" });

// %% [markdown]
// The near start wanders at first, and then falls into the valley. The far start has not found it.
// Nothing forces $G$ to stay a rotation, so it may also squash or mirror the cloud in search of a
// smaller gap. Remember this picture, because it is the whole difficulty: the method can recognise
// the right answer, but can reach it only from nearby.
//
// ## Procrustes
//
// There is another way to search. If we knew the pairs, we could solve for the matrix. If we knew
// the matrix, we could read off the pairs. So guess one, and improve each in turn.
//
// The first half needs care. Least squares, as in chapter 2.1, would bend the space to fit wrong
// pairs. So we allow only *orthogonal* matrices, with $W^\top W = I$. They keep all lengths and
// angles, and we will call them rotations, though they include mirrorings. Finding the best is the
// *Procrustes problem*. Since $W$ keeps lengths,
//
// $$\lVert XW - Z \rVert^2 = \text{const} - 2 \operatorname{tr}(W^\top X^\top Z)$$
//
// Write $X^\top Z = U \Sigma V^\top$, its singular value decomposition. The trace becomes
// $\operatorname{tr}(Q \Sigma)$ with $Q = V^\top W^\top U$, which weights each singular value by a
// diagonal entry of $Q$. As $Q$ is orthogonal, no entry exceeds 1, so the best is $Q = I$:
//
// $$W = U V^\top$$
//
// In words: keep the turning, and throw away the stretching. If $(1, 0)$ goes to $(0, 2)$ and
// $(0, 1)$ to $(-2, 0)$, we should get the quarter turn without the doubling.
//
// The library's code for this section is `procrustes` in `lib/mapping/translate.ts`.

// %%
function procrustes(X: Matrix, Z: Matrix): Matrix {
  const svd = new SingularValueDecomposition(X.transpose().mmul(Z));
  return svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose());
}
const doubled = Matrix.from1DArray(2, 2, [0, 2, -2, 0]);
check("a quarter turn is left", procrustes(Matrix.eye(2), doubled).to1DArray(), [0, 1, -1, 0]);

// %% [markdown]
// ## Self-learning
//
// > **The paper says** in a footnote that the authors also tried Artetxe et al.'s *self-learning*,
// > known by its software as VecMap, and that it mapped their spheres no better.
//
// ![A first guess at the pairs leads into a loop: fit a rotation to the pairs, then pair each word with its nearest.](diagrams/2.2-self-learning.svg)
//
// The loop needs a first guess, made without any map. Take a word's cosines to all the words of its
// own language, and sort them. This *profile* says whether the word lives in a crowd or on its own,
// and how far off the other crowds are. No rotation changes it, and the sorting means that we need
// not know which word is which. Words with similar profiles are our first pairs.

// %%
const unitRows = (points: Matrix): Matrix => new Matrix(points.to2DArray().map(toUnit));
function profiles(points: Matrix): Matrix {
  const cosines = points.mmul(points.transpose()).to2DArray();
  const sorted = new Matrix(cosines.map((row) => row.sort((a, b) => a - b)));
  return unitRows(sorted.center("column"));
}
/** For each row of `from`, the row of `to` with the largest dot product. */
function nearest(from: Matrix, to: Matrix): number[] {
  const products = from.mmul(to.transpose());
  return range(from.rows).map((row) => products.maxRowIndex(row)[1]);
}

// %% [markdown]
// Most of those pairs may be wrong. But wrong pairs pull in all directions and largely cancel,
// while right pairs all pull the same way. So the rotation can be better than the pairs that it was
// fitted to, and give better pairs back.

// %%
function selfLearn(X: Matrix, Z: Matrix, rounds: number): number[][] {
  const guesses = [nearest(profiles(X), profiles(Z))];
  for (let round = 0; round < rounds; round++) {
    const W = procrustes(X, Z.subMatrixRow(guesses[round]));
    guesses.push(nearest(X.mmul(W), Z));
  }
  return guesses;
}

// %% [markdown]
// We test it where we know the answer. The source is the 300 commonest English words, in 64
// dimensions. The target is the same words at length 1, turned at random and then shaken by noise,
// so word $i$ should be paired with word $i$. As VecMap does, we centre each side and scale its
// words to length 1.

// %%
const english = await openVectors(settings.copied.vectors, { limit: 4000 });
const common = english.head(300);
function prepared(vectors: WordVectors): Matrix {
  const points = Matrix.from1DArray(vectors.words.length, vectors.dimensions, vectors.matrix);
  return unitRows(unitRows(points).center("column"));
}
const attempts = [0.1, 0.3, 0.5].map((noise) => {
  const copy = rotatedCopy(common, noise, settings.seed);
  return { noise, copy, guesses: selfLearn(prepared(common), prepared(copy), 5) };
});

// %%
const agreement = (rows: number[], others = range(rows.length)): number =>
  mean(rows.map((row, i) => Number(row === others[i])));
const learning = attempts.map(({ noise, guesses }) => ({
  name: `noise ${noise}`,
  y: guesses.map((guess) => agreement(guess)),
}));
await plot(learning, { x: "round", y: "share of right pairs", caption: "Self-learning on a copy" });

const { translations } = await alignSpaces(common, attempts[0].copy, { steps: 12 });
const alike = agreement(attempts[0].guesses[5], translations);
check("with little noise, the library finds the same pairs", alike, 1, 0.1);

// %% [markdown]
// With moderate noise, a first guess that is mostly wrong is enough, and two rounds repair it. With
// more noise the loop settles on a wrong answer, and stays there. Here are some of that run's
// mistakes.

// %%
const mistakes = attempts[2].guesses[5].flatMap((row, i) =>
  row === i ? [] : [`${common.words[i]} → ${common.words[row]}`],
);
say`${mistakes.slice(100, 112)}.`;

// %% [markdown]
// The mistakes are not random. An adjective of nationality is paired with another, and a verb with a
// verb, so the rotation has put each region of the space roughly in its place. But within a region the
// pairs are wrong, and each new rotation is fitted to those same wrong pairs. That is a *local optimum*,
// and the library escapes such ones by hiding candidates at random while it searches.
//
// ## A known rotation
//
// We compare four of the library's mappers, made of the parts that we have built.
//
// | mapper | how it searches | how it ends |
// |---|---|---|
// | `wgan` | the game above, with 500 hidden units | ten rounds of `sinkhorn` |
// | `sinkhorn` | finds a transport plan, and the Procrustes rotation for that plan, in turn | with a smaller and smaller $\varepsilon$ |
// | `adversarial` | the game of MUSE: a classifier tells the two sides apart, and $G$ is kept near a rotation | Procrustes on pairs that choose each other |
// | `self-learning` | the loop above, in both directions, with each word seeing only a random few candidates | with all candidates in view |
//
// > **Reconstructed**: the GAN's authors train for millions of steps, and MUSE's classifier has
// > 2,048 units a layer. Our comparisons train for hundreds of steps, with 128 units. Longer runs
// > of the GAN follow them.
//
// > **Our addition**: since the start matters so much, the first three may start with the two
// > clouds' *principal axes*, their directions of greatest spread, laid on each other.
// > Self-learning is also guided by each word's rank in frequency and by how crowded its
// > neighbourhood is, which no rotation changes.
//
// A mapper that fails on real languages may just have a bug. So each must first pass a test with a
// known answer: 1,000 English words against a turned and noisy copy, with eight seeds. A run has
// *converged* if its translations have a mean cosine above 0.9 to the right ones.

// %% The plan for the copies tags=["sweep", "fold"]
const methods = ["wgan", "sinkhorn", "adversarial", "self-learning"] as const;
const variants = methods.flatMap((method): Partial<AlignmentSettings>[] =>
  method === "self-learning"
    ? [{ method }]
    : (["random", "axes"] as const).map((start) => ({ method, start })),
);
const seeded = (runs: number, shared: Omit<AlignmentSettings, "seed">): AlignmentSettings[] =>
  range(runs).map((i) => ({ ...shared, seed: settings.seed + i }));
const copyTask = (dimensions: number): Omit<AlignmentSettings, "seed"> => ({
  source: settings.copied.vectors,
  target: { words: 1000, dimensions, noise: dimensions > 3 ? 0.3 : 0.1 },
});
const { largest: onCopies } = await runTrials(alignmentExperiment, {
  name: "alignment-copies",
  quick: seeded(1, { ...copyTask(64), method: "self-learning", steps: 30 }),
  full: [3, 64].flatMap((dimensions) =>
    variants.flatMap((variant) => seeded(8, { ...copyTask(dimensions), ...variant })),
  ),
});

// %% Count the runs that converged tags=["fold"]
const mapperOf = ({ method = "wgan", start }: Partial<AlignmentSettings>): string =>
  start ? `${method}, from ${start}` : method;
const outOf = (scores: number[], least: number): string =>
  scores.length > 0 ? `${scores.filter((score) => score > least).length} of ${scores.length}` : "–";
const recoveries = [...new Set(onCopies.trials.map(mapperOf))].map((mapper) => {
  const runs = onCopies.trials.filter((run) => mapperOf(run) === mapper);
  const [in3, in64] = [3, 64].map((size) =>
    runs.filter(({ target }) => "dimensions" in target && target.dimensions === size),
  );
  return {
    mapper,
    "converged in 3-D": outOf(
      in3.map(({ cosine }) => cosine),
      0.9,
    ),
    "in 64-D": outOf(
      in64.map(({ cosine }) => cosine),
      0.9,
    ),
    "accuracy in 64-D": spread(in64.map(({ accuracy }) => accuracy)),
  };
});
table(recoveries, { caption: "Recovering a known rotation", size: onCopies.size });
const able = methods.filter((method) =>
  onCopies.trials.some((run) => run.method === method && run.cosine > 0.9),
);
const recoveryClaim = finding({
  claim: "Each mapper can recover a known rotation",
  measured: phrase`${able} did`,
  holds: able.length === methods.length || "inconclusive",
  section: "A known rotation",
});

// %% [markdown]
// All four can do it, so the code works. But the two games never succeed from a random start in 64
// dimensions, though they sometimes do in three: the more dimensions, the smaller the chance of
// starting near the valley. A copy also flatters the start from principal axes, since a copy has
// the same axes. Two languages need not.
//
// ## Chinese to English
//
// Now for real languages, with the 50-dimensional vectors that Zhang et al. published with their
// method. A lexicon drawn from Wiktionary judges the result, and plays no part in finding it.
// *Accuracy* is the share of its Chinese words that get one of their listed translations. A run
// that fails scores almost 0, so we call one above 0.1 converged.

// %% The plan for the two languages tags=["sweep", "fold"]
const realTask = { source: files[0], target: { vectors: files[1], lexicon: files[2] } };
const realPlans = {
  name: "alignment-languages",
  quick: [],
  full: variants.flatMap((variant) =>
    variant.method === "self-learning" || variant.method === "sinkhorn"
      ? seeded(10, { ...realTask, ...variant })
      : seeded(4, { ...realTask, ...variant, steps: 500 }),
  ),
};
let onLanguages = (await runTrials(alignmentExperiment, realPlans)).largest;
// Other settings have no stored run. One trial of the best mapper then takes ten seconds or so.
if (onLanguages.trials.length === 0) {
  const quick = seeded(1, { ...realTask, method: "self-learning" });
  onLanguages = (await runTrials(alignmentExperiment, { ...realPlans, quick })).largest;
}

// %% [markdown]
// The frame `results` has a row for each run, with the columns `mapper`, `method`, `start`, `seed`,
// `accuracy` and `cosine`. To see the lucky runs, try
// `results.query(results.column("accuracy").gt(0.1))`.

// %%
const named = onLanguages.trials.map((run) => ({ mapper: mapperOf(run), ...run }));
const results = new DataFrame(flatRows(named));
const summaries = [...new Set(named.map(({ mapper }) => mapper))].map((mapper) => {
  const accuracy = results.groupby(["mapper"]).getGroup([mapper]).column("accuracy");
  const converged = outOf(accuracy.values as number[], 0.1);
  return { mapper, converged, "best accuracy": accuracy.max(), "mean accuracy": accuracy.mean() };
});
table(summaries, { caption: "Word translation", size: onLanguages.size });

// %% [markdown]
// In runs this short, only self-learning finds the rotation, and only for some seeds. When it does, it translates
// a good share of the words without ever having seen a translation. Its mean is not a typical run,
// for a run gets either nearly the best score or nearly nothing.
//
// A real user has no lexicon, and so cannot tell which kind of run they had. What they can measure
// is how close the mapped words lie to their nearest target words.

// %% Plot each run tags=["fold"]
const hues = ["#e69f00", "#56b4e9", "#882255", "#332288"];
const courses = onLanguages.trials.map(({ curve, method = "wgan" }, i) => ({
  name: method,
  legendgroup: method,
  showlegend: onLanguages.trials.findIndex((run) => run.method === method) === i,
  mode: "lines",
  x: curve.map((_, at) => (100 * at) / (curve.length - 1)),
  y: curve,
  line: { width: 1.2, color: hues[methods.findIndex((one) => one === method)] },
}));
await plot(courses, {
  x: "training done (%)",
  y: "cosine to the nearest target word",
  caption: "Each line is one run. This measure needs no lexicon",
  size: onLanguages.size,
});

// %% [markdown]
// Among the runs of self-learning, the good ones break away from the rest. But the level alone
// proves little: failed runs climb too, and we would not know what level to expect of two new
// languages. There is a safer sign.
// All good runs find the same rotation, and no two bad ones fail alike. So `namesphere map`, given
// no pairs, repeats until two runs agree on half of their translations, and otherwise says that it
// did not converge.
//
// ## A long run of the GAN
//
// A few hundred steps are no test of a method whose authors allow ten million.
//
// > **The paper says** that it uses Zhang et al.'s settings. Those are 500 hidden units, batches of
// > 1,024 words a side drawn by frequency, and a constant learning rate. They keep the matrix at
// > which the critic's estimate was lowest.
//
// We give that an hour, which is 200,000 steps. As a control, a shorter run starts at the answer,
// the Procrustes rotation for the lexicon itself. If the game is sound, it should stay there.

// %% The plan for the long run tags=["sweep", "fold"]
const frequencies = await orSample(settings.frequencies, []);
const longGame: Omit<GanSettings, "start" | "steps"> = {
  source: { vectors: files[0], frequencies: frequencies[0] },
  target: { vectors: files[1], frequencies: frequencies[1] },
  lexicon: files[2],
  seed: settings.seed,
};
const longPlan: GanSettings[] = [
  { ...longGame, start: "random", steps: 200_000 },
  { ...longGame, start: "lexicon", steps: 10_000 },
];
const { largest: long } = await runTrials(ganExperiment, {
  name: "alignment-long-run",
  quick: [],
  full: frequencies.length > 0 ? longPlan : [],
});

// %% Plot both runs tags=["fold"]
const titles = { accuracy: "accuracy", estimate: "the critic's estimate" };
for (const measure of long.trials.length > 0 ? (["accuracy", "estimate"] as const) : []) {
  const lines = long.trials.map((run) => ({
    name: run.start === "random" ? "from a random rotation" : "from the lexicon's rotation",
    x: run.judgedAt.slice(1),
    y: run[measure].slice(1),
  }));
  await plot(lines, {
    x: "steps",
    y: titles[measure],
    caption: `The Wasserstein GAN at its authors' settings: ${titles[measure]}`,
    size: long.size,
    layout: { height: 300, xaxis: { type: "log", dtick: 1 } },
  });
}
const [fromRandom, fromLexicon] = [0, 1].map((run) => long.trials.at(run)?.accuracy ?? [NaN]);
if (long.trials.length > 0)
  say`From a random rotation, accuracy is at best ${Math.max(...fromRandom)}. From the lexicon's, it goes from ${fromLexicon[0]} to ${fromLexicon[fromLexicon.length - 1]}.`;

// %% [markdown]
// From a random start, accuracy never leaves the floor. The control is more instructive: at this
// learning rate the steps are so noisy that even the right rotation is slowly lost. That explains
// why the authors keep their best matrix and not their last. Noisy steps let the search roam the
// plain, and the critic's estimate, which is lower at the right rotation than anywhere on the long
// run, would tell them if it crossed the valley.
//
// One seed and a fiftieth of their steps cannot show that it never would. But ten million steps
// would take us two days, so we look for a game that finds the valley sooner.
//
// ## A game that converges
//
// > **Our addition**: we keep the game, its clipped critic and its random start, and change how it
// > is played.
//
// | | Zhang et al. | here | the idea |
// |---|---|---|---|
// | vectors | length 1 | centred, then length 1 | the direction that all words share tells none apart |
// | words drawn | all, by frequency | the commonest third, by its square root | a few very common words no longer fill the batch |
// | $G$ | any matrix | pulled towards a rotation | it cannot squash the cloud to narrow the gap |
// | critic | 500 units, five steps at a rate of 0.0005 | 128 units, one step at 0.003 | it keeps up with $G$ for less work |
// | batch | 1,024 words a side | 128 | steps are cheap |
// | search | one long run | 16 runs of 12,000 steps, at a falling rate | a new start leaves a wrong valley at once |
//
// The pull is MUSE's. After each step, $G$ becomes $G + \beta \, (G - G G^\top G)$, with
// $\beta = 0.1$. That leaves a rotation as it is, and takes any other singular value $s$ to
// $s + \beta (s - s^3)$, which is nearer to 1. So in the end it does what Procrustes does, without
// a decomposition.

// %%
const pulled = (G: Matrix): Matrix =>
  Matrix.add(G, Matrix.sub(G, G.mmul(G.transpose()).mmul(G)).mul(0.1));
const undoubled = range(60).reduce(pulled, doubled);
check("the pull also leaves the quarter turn", undoubled.to1DArray(), [0, 1, -1, 0], 0.001);

// %% [markdown]
// The GAN only has to reach the valley. Zhang et al. then go down it with a second stage, *EMDOT*,
// for earth mover's distance under orthogonal transformation. It is our `sinkhorn` mapper: a
// transport plan and the Procrustes rotation for it, in turn. It also tells us the distance that
// remains, with 1 less the cosine as the cost of a trip. We keep the run whose distance is least,
// so the lexicon has no say. As a control, EMDOT also runs alone from the same random rotations.

// %% The plan for the search tags=["sweep", "fold"]
const searchPlan = [12_000, 0].flatMap((steps) =>
  range(16).map((i) => ({ ...longGame, seed: settings.seed + i, steps })),
);
const { largest: searches } = await runTrials(ganSearchExperiment, {
  name: "alignment-gan-search",
  quick: [],
  full: frequencies.length > 0 ? searchPlan : [],
});

// %%
const nearestFirst = [...searches.trials].sort((a, b) => a.distance - b.distance);
const played = nearestFirst.filter(({ steps }) => steps > 0);
const unplayed = nearestFirst.filter(({ steps }) => steps === 0);
const chosen = played.at(0);

// %% Plot every run, and judge the claim tags=["fold"]
if (chosen) {
  const ways = Object.entries({ "GAN, then EMDOT": played, "EMDOT alone": unplayed });
  const dots = ways.map(([name, runs], i) => ({
    name,
    mode: "markers",
    x: runs.map((run) => run.distance),
    y: runs.map((run) => run.refinedAccuracy),
    marker: { size: 9, color: hues[i], symbol: ["circle", "x"][i] },
  }));
  await plot(dots, {
    x: "earth mover's distance after EMDOT",
    y: "accuracy",
    caption: "Each mark is one run. The distance tells which ones worked",
    size: searches.size,
    layout: { height: 340 },
  });
  const rows = ways.map(([search, runs]) => ({
    search,
    converged: outOf(
      runs.map((run) => run.refinedAccuracy),
      0.1,
    ),
    "least distance": runs[0].distance,
    "its accuracy before EMDOT": runs[0].accuracy.at(-1),
    "after EMDOT": runs[0].refinedAccuracy,
  }));
  table(rows, { caption: "The run of least distance", size: searches.size });
}
const ganClaim = finding({
  claim: "The Wasserstein GAN aligns Chinese and English",
  published: "used",
  source: "Luo et al., on EMD mapping",
  measured: phrase`with our settings, accuracy ${chosen?.accuracy.at(-1) ?? NaN}, and ${chosen?.refinedAccuracy ?? NaN} after EMDOT`,
  // A success settles it. A failure in so few steps cannot.
  holds: chosen ? chosen.refinedAccuracy > 0.1 || "inconclusive" : "needs --full",
  section: "A game that converges",
});

// %% [markdown]
// Most runs fail. But those that worked have a clearly smaller distance than the rest, so we can
// pick one without knowing a word of Chinese. Both stages have a part: the game's own matrix is only
// roughly right, and EMDOT supplies most of the accuracy. Alone, EMDOT converged from none of these
// starts, though one came part of the way, and so few successes cannot say how much the game helps.
//
// As in the long run, a word's translation is here simply the nearest of all the English words. The
// four mappers were judged on the commonest 4,000, with a penalty for words that are near everything.
//
// This shows that the method works, but not that these settings suit other languages. We chose them
// on these same vectors, with other seeds, by the distance and by likeness to the matrix that Zhang
// et al. published. Nor have we measured how much each change gives by itself.
//
// That game read each word's frequency from a file, and most vectors come without one. The library's
// mapper `steady-wgan` plays it on the commonest 1,500 words, and guesses their frequencies from
// their ranks. It is what `namesphere map --method paper` uses when it has no pairs. Does it still
// converge? We judge it like the four mappers above.

// %% The plan for the library's version tags=["sweep", "fold"]
const { largest: steady } = await runTrials(alignmentExperiment, {
  name: "alignment-steady",
  quick: [],
  full: seeded(16, { ...realTask, method: "steady-wgan", start: "random" }),
});

// %%
const steadyScores = steady.trials.map(({ accuracy }) => accuracy);
if (steadyScores.length > 0)
  say`${outOf(steadyScores, 0.1)} runs converged, and the best has an accuracy of ${Math.max(...steadyScores)}.`;

// %% [markdown]
// It can, and is then as good as self-learning. But it does so far less often, and `map` needs two
// runs that agree. So `map` allows the GAN 64 runs, and warns that even those may not be enough.
//
// ## The spheres that result
//
// > **The paper says** to carry the sphere's centre and radius across with the GAN's matrix.
//
// > **Reconstructed**: our mappers end on a rotation, which keeps lengths. So for a sphere on
// > vectors of length 1, the centre is multiplied by $G$ and the radius stays as it is.
//
// Zhang et al.'s vocabularies hold hardly any names, so we try this on a noisy copy of 4,000
// English words. A short game aligns the first thousand, once from the principal axes and once from
// a random start.

// %%
const names = await openNames(settings.copied.names);
const spheres = fitSpheres(english, names, { method: "unit" });
const noisy = rotatedCopy(english, 0.3, settings.seed);
const short = { method: "wgan", steps: 20, seed: settings.seed } as const;
const good = await alignSpaces(english.head(1000), noisy.head(1000), { ...short, start: "axes" });
const bad = await alignSpaces(english.head(1000), noisy.head(1000), { ...short, start: "random" });

// %%
const carriedBy = (G: number[][]): Sphere[] =>
  spheres.spheres.map((sphere) => ({
    ...sphere,
    centre: Matrix.rowVector(sphere.centre).mmul(new Matrix(G)).getRow(0),
  }));
const mapped = await mapSpheres(spheres, english, noisy, { alignment: good, method: "paper" });
check("the library carries them to the same place", mapped.spheres, carriedBy(good.matrix));

// %% Score the spheres before and after tags=["fold"]
function scoresOf(label: string, some: Sphere[], vectors: WordVectors): object {
  const scores = dictionaryExamples(vectors, names).map(
    (gold, t) => [gold.type, judge(sphereScores(some[t], vectors), gold).f1] as const,
  );
  return { spheres: label, ...Object.fromEntries(scores) };
}
table(
  [
    scoresOf("in the source", spheres.spheres, english),
    scoresOf("carried, from axes", carriedBy(good.matrix), noisy),
    scoresOf("carried, from random", carriedBy(bad.matrix), noisy),
  ],
  { caption: "F1 by dictionary, with the centre turned and the radius kept" },
);

// %% [markdown]
// Given the right rotation, the spheres arrive almost whole, and the little that they lose is the
// noise's doing. So carrying a sphere is the easy part, and everything depends on the search.
// [Chapter 2.3](2.3-growing-a-sphere.ipynb) tries all four mappers on names in real languages.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([ganClaim, recoveryClaim], { size: onLanguages.size });

// %% [markdown]
// ## Summary
//
// - The earth mover's distance compares two clouds without knowing which point goes with which. It
//   is least at the right rotation, and nearly flat far from it.
// - The same distance is the widest gap in mean score that a function of bounded slope can make. A
//   Wasserstein GAN trains one network to find that gap, and a matrix to close it.
// - Procrustes gives the best rotation for given pairs. Self-learning alternates it with pairing
//   each word to its nearest, and can repair a first guess that is mostly wrong.
// - On real languages self-learning converges for some seeds, and so does a GAN that is kept near a
//   rotation. Agreement between runs, or a small distance, is the sign of success.
// - If you can get two dozen translations, get them.
//
// ## Exercises
//
// **1. Shift the earth.** Move both `places` 10 to the right, to 11 and 12. Work out the distance
// from `heaps` by hand. Does it still matter which heap goes where?

// %% tags=["exercise"]
const shifted = earthMovers(heaps, Matrix.add(places, 10));
const byHand: number | undefined = undefined;
check("the distance to the shifted places", byHand, shifted);

// %% Solution tags=["solution"]
// All earth now moves to the right, so every plan costs the difference of the means.
// The price f(x) = x shows that none can cost less.
check("the distance to the shifted places", 11.5 - 2, shifted);

// %% [markdown]
// **2. How many wrong pairs can Procrustes bear?** `spoiled` is the toy source turned by one
// radian, with 70 of its 100 rows shuffled among themselves. Recover the angle from it.
// `Math.atan2` of two entries of the rotation gives an angle.

// %% tags=["exercise"]
const scrambled = random.sample(range(100), 70);
const partners = range(100).map((row) =>
  scrambled.includes(row) ? scrambled[(scrambled.indexOf(row) + 1) % 70] : row,
);
const spoiled = toySource.mmul(turn(1)).subMatrixRow(partners);
const recovered: number | undefined = undefined;
check("the angle is about 1", recovered, 1, 0.3);

// %% Solution tags=["solution"]
const [cosine, sine] = procrustes(toySource, spoiled).getRow(0);
check("the angle is about 1", Math.atan2(sine, cosine), 1, 0.3);

// %% [markdown]
// **3. A cloud with no handle.** Suppose that the toy's three clusters were equal in size and
// shape, and sat at the corners of an equilateral triangle. What would the curve of distance
// against angle look like? Could any method without seeds succeed?
//
// <details><summary>Solution</summary>
//
// It would have three equally deep valleys, a third of a turn apart, and mirror images would add
// three more. Nothing in the shapes tells them apart, so any method would be right one time in six.
// Mapping without seeds needs clouds that are alike, but also lopsided. A single seed pair would
// tell which of the turns is right.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. The two
//   passages headed "EMD Mapping" give the method and its settings.
// - Zhang, Liu, Luan and Sun, *UBiLexEMD*, the README of the software for their *Earth Mover's
//   Distance Minimization for Unsupervised Bilingual Lexicon Induction*. It shows the two stages, a
//   GAN and then transport, and is where our vectors come from.
// - Artetxe, *VecMap*, the README of the software. Its questions and answers are frank about how
//   long self-learning takes, and how rounding changes its results.
// - Facebook Research, *MUSE*, the README of the software. It describes the other game, and a way
//   to choose between runs without a lexicon.
