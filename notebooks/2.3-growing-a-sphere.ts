// %% [markdown]
// # Growing a sphere
//
// If moving a sphere into a new language works so badly, can we grow one there instead, and get a
// usable name dictionary from two dozen translations a type?
//
// ![A few seed names among grey words. Words like them are added, and then a new sphere is fitted around them all.](diagrams/2.3-growing.svg)
//
// *The source's sphere is never moved. It only helps to choose the words that a new one is fitted
// to.*
//
// [Chapter 2.1](2.1-affine-mapping.ipynb) ended in embarrassment: no mapping beat the plain mean of
// the translated names. But that mean wastes a lot. It ignores the thousands of names that the
// source knows. It ignores the rest of the target's vocabulary, where most of the names are
// waiting. And it ignores spelling, although a reader who knows no Indonesian can spot most of its
// names by their capitals.
//
// Our method, `grow`, uses all three. It is the default of `namesphere map`. We build a small
// version of it for Indonesian, take it apart, and then set the library's version against every
// other method. By the end you will be able to
//
// - turn a few seeds into a long list by *bootstrapping*, which is learning from your own best
//   guesses;
// - find out by ablation which parts of a method earn their place;
// - make a name dictionary for a new language, and say how far it can be trusted.
//
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | Table VII | mapping against k-NN and an SVM | [In the paper's dimensions](#In-the-paper's-dimensions) |
// | Luo et al. | footnote 9 | self-learning against the GAN | [Self-learning or the GAN?](#Self-learning-or-the-GAN?) |
// | Luo et al. | Table VIII | precision of the best Indonesian candidates | [An Indonesian dictionary](#An-Indonesian-dictionary) |

// %% tags=["setup"]
const english = { vectors: "english", names: "wordnet" };
const chinese = { vectors: "chinese", names: "cedict" };
const indonesian = {
  vectors: "indonesian",
  corpora: ["idner-news/train.txt", "nergrit/train_preprocess.txt"],
};
const settings = {
  // The dictionary that we grow.
  source: english,
  target: "indonesian", // or your own vectors, from `namesphere embed`
  pairs: "english-indonesian", // or a file of source⇥target⇥type lines
  // Tagged text in the target language. It only judges the result.
  corpora: [
    ...["train", "dev", "test"].map((part) => `idner-news/${part}.txt`),
    ...["train", "valid", "test"].map((part) => `nergrit/${part}_preprocess.txt`),
  ],
  // The paper's method is also run on these, in its own dimensions: "english-16", and so on.
  inFewDimensions: ["english", "indonesian"],
  dimensions: [16, 24],
  // The comparison of all methods. A target is judged by its `names`, or else by its `corpora`.
  routes: [
    { source: english, target: chinese, pairs: "english-chinese" },
    { source: chinese, target: english, pairs: "english-chinese", reversed: true },
    { source: english, target: indonesian, pairs: "english-indonesian" },
  ],
  seed: 1,
};

// %% Imports tags=["setup", "fold"]
import { DataFrame } from "danfojs-node";
import { covariance, inverse, Matrix, SingularValueDecomposition } from "ml-matrix";
import { centroid, corpusExamples, discover, drawPairs, fitSpheres, judge } from "namesphere";
import { type Language, mappingExperiment, type MappingSettings, mapSpheres } from "namesphere";
import { margin, mean, openCorpus, openNames, openPairs, openVectors, type Pair } from "namesphere";
import { published, range, type Sphere, sphereScores, toUnit, type Vector } from "namesphere";
import { candidateExperiment, type CandidateSettings, type WordVectors } from "namesphere";
import { aboveZero, allOf, begin, between, check, type Claim, controls } from "namesphere/notebook";
import { curves, finding, flatRows, interval, onStandIns, orSample } from "namesphere/notebook";
import { phrase, pivot, plot, runTrials, say, spread, table, verdicts } from "namesphere/notebook";

await begin(settings);

// %% [markdown]
// ## The control
//
// We start from what a real user would have: English vectors and names, Indonesian vectors trained
// on raw text, and 24 translated names of each type. The translations are model-labelled. The
// English spheres are the `metric` spheres of [chapter 1.3](1.3-better-spheres.ipynb). Since the
// luck of the seeds matters, we draw four sets of them.

// %%
const source = await openVectors(settings.source.vectors, { limit: 50_000 });
const target = await openVectors(settings.target, { limit: 50_000 });
const pool = await openPairs(settings.pairs);
const allNames = await openNames(settings.source.names);
const names = new Map([...allNames].filter(([type]) => pool.some((pair) => pair.type === type)));
const types = [...names.keys()];
const sourceSpheres = fitSpheres(source, names, { method: "metric" });
const draws = range(4).map((draw) => drawPairs(pool, 24, settings.seed + draw));

// %% [markdown]
// The method to beat maps nothing. It scales the translated names to length 1 and takes their mean
// as the centre.

// %%
const seedVectors = draws[0]
  .filter((pair) => pair.type === types[0] && source.embed(pair.source))
  .flatMap((pair) => target.embed(pair.target) ?? []);
const unmapped: Sphere[][] = [];
for (const pairs of draws)
  unmapped.push(
    (await mapSpheres(sourceSpheres, source, target, { pairs, method: "none" })).spheres,
  );
const seedMean = centroid(seedVectors.map(toUnit));
check("the library's control is the mean of the seeds", unmapped[0][0].centre, seedMean);

// %% [markdown]
// Every method in this chapter comes down to a score for each target word. We will look at a
// ranking in two ways. One is to read it, not at the top, where anything looks good, but a few
// hundred words down.
//
// The other is to let tagged Indonesian corpora judge it. A word counts as a name if its commonest
// tag there is that type. If the corpora know $R$ such names, *R-precision* is the share of names
// among the $R$ best-scored words that they contain. We judge only the words at odd rows, because
// `grow` was tuned on the even ones, and leave out the words of the pairs.

// %% Read a ranking, and judge it tags=["fold"]
const corpusFiles = await orSample(settings.corpora, ["english.conll"]);
const corpus = (await Promise.all(corpusFiles.map(openCorpus))).flat();
const tagged = types.map((type) => corpusExamples(target, corpus, type));
const seedRows = new Set(pool.map((pair) => target.find(pair.target)));
const isHeldOut = (row: number): boolean => row % 2 === 1 && !seedRows.has(row);
const heldOut = tagged.map((examples) => ({
  ...examples,
  names: examples.names.filter(isHeldOut),
  others: examples.others.filter(isHeldOut),
}));

/** For each type, a score for every target word. */
type Scores = Float32Array[];
const scoresOf = (spheres: Sphere[]): Scores => spheres.map((s) => sphereScores(s, target));
const rPrecisions = (scores: Scores): number[] =>
  scores.map((ofType, t) => judge(ofType, heldOut[t]).rPrecision);

/** The rows of the best-scored words, best first. */
function best(scores: Float32Array, size: number): number[] {
  const least = scores.slice().sort().at(-size) ?? -Infinity;
  const rows = range(scores.length).filter((row) => scores[row] >= least);
  return rows.sort((a, b) => scores[b] - scores[a]).slice(0, size);
}

function showRanking(caption: string, scores: Scores): void {
  const precisions = rPrecisions(scores);
  const rows = types.map((type, t) => ({
    type,
    "R-precision": precisions[t],
    "words 201 to 206": best(scores[t], 206)
      .slice(200)
      .map((row) => target.words[row]),
  }));
  table(rows, { caption });
}

// %%
showRanking("Ranked by nearness to the seeds' mean", scoresOf(unmapped[0]));

// %% [markdown]
// Not bad, for so little work. But among the places we find *perbatasan*, "border", and the
// organisations have dissolved into football news: two managers, and *memenangkannya*, "win it".
// Nearness in the space means a shared topic as much as a shared type.
//
// ## A direction for each type
//
// The seeds' mean differs from the average word in many ways, and most are accidents. The
// vocabulary spreads widely along some directions, such as those of topic, and any 24 words will be
// off centre along them. A small offset in a direction where words hardly vary says much more.
//
// We can make that exact. Centre the vocabulary, and suppose that words are normally distributed
// with covariance $C$, and the names of a type likewise, but around a mean $\mu$. The log of the
// ratio of the two densities at a word $x$ is
//
// $$-\tfrac12 (x - \mu)^\top C^{-1} (x - \mu) + \tfrac12 x^\top C^{-1} x \; = \; x^\top C^{-1} \mu + \text{const}$$
//
// So the best score is a dot product, not with $\mu$ but with $C^{-1}\mu$. This is *linear
// discriminant analysis*, and dividing by the covariance is called *whitening*. It suits us well,
// because $C$ has thousands of entries but needs no labels, and the seeds need supply only $\mu$.
//
// Say that words have a variance of 4 across and 1 upwards, and that the names' mean is $(2, 1)$.
// The plain dot product prefers the word $(2, 0)$ to the word $(0, 2)$, by 4 to 2. But
// $C^{-1}\mu = (0.5, 1)$, and now the second word wins by 2 to 1. Being 2 across is ordinary, and
// being 2 up is not.
//
// The library's code for this section is `scorers` in `lib/mapping/grow.ts`.

// %%
function project(points: Vector[], middle: Vector, whitening: Matrix): Float32Array {
  const direction = whitening.mmul(Matrix.columnVector(Array.from(middle))).getColumn(0);
  return Float32Array.from(points, (point) => {
    let sum = 0;
    for (let i = 0; i < direction.length; i++) sum += point[i] * direction[i];
    return sum;
  });
}
const twoWords = Matrix.diag([2, 2]).to2DArray();
check("the second word wins", project(twoWords, [2, 1], inverse(Matrix.diag([4, 1]))), [1, 2]);

// %% [markdown]
// For real words we scale to length 1, centre, and add a small ridge before inverting, so that
// directions with almost no spread do not take over. We will be adding scores of different kinds,
// so each is *standardised* to a mean of 0 and a deviation of 1.

// %%
function centred(vectors: WordVectors): Float32Array[] {
  const units = vectors.words.map((_, row) => toUnit(vectors.vector(row)));
  const middle = centroid(units);
  return units.map((unit) => unit.map((value, i) => value - middle[i]));
}
const sourcePoints = centred(source);
const targetPoints = centred(target);
const C = covariance(new Matrix(targetPoints));
const whiten = inverse(
  Matrix.eye(C.rows)
    .mul((0.1 * C.trace()) / C.rows)
    .add(C),
);

// %%
function standardised(scores: Float32Array): Float32Array {
  const middle = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const squares = scores.reduce((sum, score) => sum + (score - middle) ** 2, 0);
  const deviation = Math.sqrt(squares / scores.length);
  return scores.map((score) => (score - middle) / deviation);
}
const along = (middle: Vector, whitening = whiten): Float32Array =>
  standardised(project(targetPoints, middle, whitening));
const middleOf = (rows: number[]): Vector => centroid(rows.map((row) => targetPoints[row]));

// %% [markdown]
// ## Borrowing the source's names
//
// The source's sphere holds thousands of words, so their mean is a far steadier $\mu$ than that of
// 24 seeds, if only we could carry it over. Chapter 2.1 failed at that for want of pairs. But there
// are pairs to be had for nothing. *Obama*, *Toyota* and *internet* are spelled alike in both
// languages, and so are many other words. We take those of more than three letters, since short
// ones match by accident.
//
// With these and the seeds we fit a rotation by Procrustes, as in [chapter
// 2.2](2.2-mapping-without-seeds.ipynb). A rotation cannot magnify noise as a free matrix can.

// %%
const alike = target.words.filter((word) => word.length > 3 && source.find(word) >= 0);
const hasRows = (pair: Pair): boolean =>
  source.find(pair.source) >= 0 && target.find(pair.target) >= 0;
function rotationFor(seeds: Pair[]): Matrix {
  const pairs = [...seeds, ...alike.map((word) => ({ source: word, target: word }))].filter(
    hasRows,
  );
  const X = new Matrix(pairs.map((pair) => sourcePoints[source.find(pair.source)]));
  const Z = new Matrix(pairs.map((pair) => targetPoints[target.find(pair.target)]));
  const svd = new SingularValueDecomposition(X.transpose().mmul(Z), { autoTranspose: true });
  return svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose());
}
say`The two vocabularies spell ${alike.length} words alike.`;

// %% [markdown]
// That gives two clues for each type: the rows of its seeds, and the mean of the source's names
// after the rotation. Here is the second clue on its own.

// %%
const insides = sourceSpheres.spheres.map((sphere) => {
  const scores = sphereScores(sphere, source);
  return sourcePoints.filter((_, row) => scores[row] >= 0);
});
const cluesByDraw = draws.map((pairs) => {
  const rotation = rotationFor(pairs);
  return types.map((type, t) => ({
    seeds: pairs.filter((p) => p.type === type && hasRows(p)).map((p) => target.find(p.target)),
    borrowed: Matrix.rowVector(Array.from(centroid(insides[t])))
      .mmul(rotation)
      .getRow(0),
  }));
});
const borrowedScores = cluesByDraw[0].map(({ borrowed }) => along(borrowed));
showRanking("Ranked by the source's names alone", borrowedScores);

// %% [markdown]
// For people and places this is about as good as the control, and it hardly uses the seeds. For
// organisations it is poor. WordNet's are few, and little like the clubs and agencies of Indonesian
// news.
//
// ## Learning the spelling
//
// Vectors know a word's company, and so confuse names with the words that go with them. Spelling
// makes quite different mistakes, which is what we want of a second opinion. We could write a rule
// about capitals, but Chinese has none, and marks its names by characters such as a surname's first
// or a town's last. So we let the method find out for itself.
//
// Describe each word by two *traits*: its shape, such as `Aa` for a capital followed by small
// letters, and its last three letters. Suppose that we have already chosen some likely names. By
// Bayes' rule, a trait multiplies a word's chance of being among them by
//
// $$\frac{P(\text{trait} \mid \text{chosen})}{P(\text{trait})} = \frac{\text{chosen words that have it}}{\text{the number expected by chance}}$$
//
// We take the logarithm, so that evidence adds up, and add 2 to both counts, so that a rare trait
// counts for little. Say that we chose a tenth of the vocabulary, and that 200 words have a
// capital. By chance 20 of them would be chosen. If 90 are, a capital is worth $\log(92/22)$, or
// about 1.43.
//
// The library's code for this section is `spellingOdds` in `lib/mapping/spelling-odds.ts`.

// %%
const logLift = (chosen: number, overall: number, share: number): number =>
  Math.log((chosen + 2) / (overall * share + 2));
check("a capital is worth 1.43", logLift(90, 200, 0.1), 1.43, 0.005);

const shapeOf = (word: string): string =>
  word
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
    .replace(/\p{Lu}/gu, "A")
    .replace(/A{3,}/g, "AA");
const traits = target.words.map((word) => [shapeOf(word), `-${word.toLowerCase().slice(-3)}`]);

// %% [markdown]
// One trap remains. A chosen word with a rare ending would vouch for itself, and could never be
// dropped. So each word is left out of its own counts. The ending gets less weight than the shape.

// %%
function countTraits(rows: number[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of rows)
    for (const trait of traits[row]) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  return counts;
}
const overall = countTraits(range(traits.length));
function spelledLike(rows: number[]): Float32Array {
  const counts = countTraits(rows);
  const chosen = new Set(rows);
  const worth = (trait: string, own: number): number =>
    logLift(
      (counts.get(trait) ?? 0) - own,
      (overall.get(trait) ?? 0) - 1,
      rows.length / traits.length,
    );
  return Float32Array.from(traits, ([shape, ending], row) => {
    const own = Number(chosen.has(row));
    return worth(shape, own) + 0.4 * worth(ending, own);
  });
}

// %% [markdown]
// ## Growing in rounds
//
// > **Our addition**: score all words by the two clues. Take the best, and learn their direction
// > and their spelling. Score again, and take more. After four rounds, fit a new sphere to the
// > words that were taken.
//
// ![The seeds and the source's names give a first score. In each of four rounds the best words are taken, what they share is learned, and all words are scored again. Then a sphere is fitted.](diagrams/2.3-rounds.svg)
//
// The known danger of bootstrapping is *drift*. One wrong word brings in its friends, and soon the
// list of people is a list of football clubs. We have three guards against it.
//
// 1. We take few words at first, when we know least.
// 2. The first score stays in every later score, as an *anchor*.
// 3. Types compete. A word loses as much as its best rival type comes within 1 of it. With scores
//    of 3 as a person and 2.5 as a place, it is left with 2.5 and 1. With 3 and 1, it would have
//    kept its 3.

// %%
function compete(scores: Scores): Scores {
  return scores.map((own) => {
    const rivals = scores.filter((other) => other !== own);
    return own.map(
      (score, row) =>
        score - rivals.reduce((loss, rival) => Math.max(loss, rival[row] - score + 1), 0),
    );
  });
}
const rivalry = [Float32Array.of(3, 3), Float32Array.of(2.5, 1)];
check("a close rival costs the winner a little", compete(rivalry)[0], [2.5, 3]);

// %% [markdown]
// How many words should a type end with? As in chapter 2.1, we trust the source's share of its
// vocabulary. A very small share mostly means that the source's list was thin, as WordNet's is for
// organisations, so it may grow up to threefold, but not beyond 1.8%. We take a fifth more words
// than that to learn from.

// %%
const shares = insides
  .map((inside) => inside.length / source.words.length)
  .map((share) => Math.max(share, Math.min(0.018, 3 * share)));
const quota = (t: number, round: number): number =>
  Math.ceil(1.2 * (round / 4) * shares[t] * target.words.length);

// %% [markdown]
// Now the parts go together, with weights that follow the library's version. `without` names a part
// to leave out, which we will need in a moment. The first score blends the two clues, and trusts
// the seeds more.

// %%
interface Clues {
  seeds: number[];
  borrowed: number[];
}
const whiteningFor = (without: string): Matrix =>
  without === "whitening" ? Matrix.eye(C.rows) : whiten;
function firstScore({ seeds, borrowed }: Clues, without: string): Float32Array {
  const bySeeds = along(middleOf(seeds), whiteningFor(without));
  if (without === "the source") return bySeeds;
  const bySource = along(borrowed, whiteningFor(without));
  return standardised(bySeeds.map((score, row) => 1.8 * score + 0.7 * bySource[row]));
}

// %% [markdown]
// Every later score is three parts anchor to one part the direction of the chosen words, plus the
// evidence of their spelling.

// %%
function nextScore(first: Float32Array, chosen: number[], without: string): Float32Array {
  const anchor = without === "the anchor" ? 0 : 0.75;
  const learned = along(middleOf(chosen), whiteningFor(without));
  const mixed = first.map((score, row) => anchor * score + (1 - anchor) * learned[row]);
  if (without === "spelling") return mixed;
  return spelledLike(chosen).map((worth, row) => mixed[row] + 0.8 * worth);
}

// %% [markdown]
// And this is the loop. The seeds are always among the chosen. Every other word must earn its place
// again in each round.

// %%
function grow(clues: Clues[], without = ""): Scores {
  const settle = without === "competition" ? (scores: Scores) => scores : compete;
  const first = clues.map((ofType) => firstScore(ofType, without));
  let scores = settle(first);
  for (const round of without === "any rounds" ? [] : [1, 2, 3, 4]) {
    const taken = scores.map((ofType, t) => best(ofType, quota(t, round)));
    const chosen = taken.map((rows, t) => [...new Set([...clues[t].seeds, ...rows])]);
    scores = settle(chosen.map((rows, t) => nextScore(first[t], rows, without)));
  }
  return scores;
}

// %%
showRanking("After four rounds", grow(cluesByDraw[0]));

// %% [markdown]
// Every type has gained, and the words in small letters are gone.
//
// The library's `grow` has the same plan, with a few more parts. It also scores a word by its
// nearest neighbours among the chosen ones, since a type may have several clusters. It refines the
// rotation by self-learning, and it knows five traits. Last, it fits a `metric` sphere to the
// chosen words, with the radius that encloses the share that we computed. So what comes out is an
// ordinary sphere, which can be saved, and asked about words that it never saw. This takes a few
// seconds for each draw.

// %%
const grown: Sphere[][] = [];
for (const [draw, pairs] of draws.entries()) {
  const options = { pairs, method: "grow", seed: settings.seed + draw } as const;
  grown.push((await mapSpheres(sourceSpheres, source, target, options)).spheres);
}
const enclosed = scoresOf(grown[0]).map((scores) =>
  mean(Array.from(scores, (s) => Number(s >= 0))),
);
check("the library's spheres hold our shares of the words", enclosed, shares, 0.002);
showRanking("The library's grown spheres", scoresOf(grown[0]));

// %% [markdown]
// ## What each part adds
//
// A method with this many parts invites suspicion. An *ablation* takes them out one at a time, and
// sees what is lost. This is a small one, of the version that we built: one language, and four
// draws of the seeds.

// %%
const parts = ["any rounds", "spelling", "competition", "whitening", "the source", "the anchor"];
const pointsOf = (scores: Scores): number => 100 * mean(rPrecisions(scores));
const pointsWithout = (part: string): number[] =>
  cluesByDraw.map((clues) => pointsOf(grow(clues, part)));
const whole = pointsWithout("");
const ablated = parts.map(pointsWithout);

// %% Tabulate the changes, draw by draw tags=["fold"]
const beside = (version: string, points: number[]): object => ({
  version,
  "R-precision (%)": mean(points),
  "change (95% interval)":
    version === "as built" ? "" : interval(points.map((p, i) => p - whole[i])),
});
const pointsByDraw = (spheres: Sphere[][]): number[] => spheres.map(scoresOf).map(pointsOf);
table(
  [
    beside("as built", whole),
    ...parts.map((part, i) => beside(`without ${part}`, ablated[i])),
    beside("the library's", pointsByDraw(grown)),
    beside("the control", pointsByDraw(unmapped)),
  ],
  { caption: "A small ablation, mean over the types" },
);

// %% [markdown]
// Spelling does nearly all of the work. Without it, the rounds add little, and our version falls
// below the control. A learner that is fed its own guesses, and sees them only as it saw them
// before, mostly confirms what it believed. It takes a second kind of evidence to correct it.
//
// Competition and whitening add a little. For the source's names the interval includes zero, and so
// it does for the anchor, which may even hold the method back: four rounds may be too few for drift
// to set in. We leave both in, because choosing parts by these very words would be tuning on the
// test. Nor do the library's extra parts gain anything here, where its last step must express the
// choice as a sphere, and a sphere cannot see spelling.
//
// All this is for a language with capitals. The next section has one without.
//
// ## Against the other methods
//
// Now the library's `grow` meets every method of Part 2, on three routes between languages, in 64
// dimensions. The paper brings two more rivals.
//
// > **The paper says** that two classifiers need over a thousand target names to match its mapping.
// > One takes a vote of the three nearest known words ($k$-NN), and the other is a support vector
// > machine (SVM). Each is trained on a fifth of the source's names and on 150 or 2,500 of the
// > target's, in a space that MUSE has aligned.
//
// > **Reconstructed**: F1 is on words, since a classifier has no volume. The classifiers also get
// > unlisted words as negatives, or they would call every word a name. Their space is aligned by
// > all of our pairs, since MUSE does not converge here. A language with fewer than 2,500 known
// > names gives all that it has.
//
// Two *ceilings* show what a sphere can do when it is fitted on the target's real names. The
// ceilings and the classifiers learn from the words at even rows, and everything is judged on the
// odd rows, without the words of the pairs.

// %% The plan of the comparison tags=["sweep", "fold"]
const routes: typeof settings.routes = [];
for (const route of settings.routes) {
  const { corpora = [] } = route.target as Language;
  if ((await orSample(corpora, [])).length === corpora.length) routes.push(route);
}

type Entrant = Pick<MappingSettings, "method" | "spheres" | "size"> & {
  label: string;
  runs: number;
};
const entrant = (
  label: string,
  method: Entrant["method"],
  spheres: Entrant["spheres"],
  size: number,
  runs: number,
): Entrant => ({ label, method, spheres, size, runs });
const entrants = [
  entrant("the paper's affine mapping", "paper", "paper", 24, 10),
  entrant("its centre, same share", "ratios", "paper", 24, 10),
  entrant("XW = Z, same share", "least-squares", "paper", 24, 10),
  entrant("with a ridge", "ridge", "paper", 24, 10),
  entrant("no mapping", "none", "metric", 24, 10),
  entrant("ours", "grow", "metric", 24, 10),
  entrant("ours, from hybrid spheres", "grow", "hybrid", 24, 10),
  ...(["wgan", "sinkhorn", "adversarial", "self-learning"] as const).map((method) =>
    entrant(`no seeds: ${method === "wgan" ? "a brief wgan" : method}`, method, "paper", 0, 2),
  ),
  ...[150, 2500].flatMap((size) =>
    (["k-NN", "SVM"] as const).map((method) =>
      entrant(`${method}, ${size} names`, method, "paper", size, 3),
    ),
  ),
  entrant("ceiling: the paper's sphere", "ceiling", "paper", 0, 1),
  entrant("ceiling: our sphere", "ceiling", "metric", 0, 1),
];
const plan = (ways: typeof routes, some: Entrant[], most = Infinity): MappingSettings[] =>
  ways.flatMap((way) =>
    some.flatMap(({ method, spheres, size, runs }) =>
      range(Math.min(most, runs)).map((i) => ({
        ...way,
        method,
        spheres,
        size,
        seed: settings.seed + i,
      })),
    ),
  );
const plans = { name: "mapping-methods", quick: [], full: plan(routes, entrants) };
let compared = (await runTrials(mappingExperiment, plans)).largest;
// Other settings have no stored run. The last route then gets one draw of the first six methods.
if (compared.trials.length === 0) {
  const quick = plan(routes.slice(-1), entrants.slice(0, 6), 1);
  compared = (await runTrials(mappingExperiment, { ...plans, quick })).largest;
}

// %% [markdown]
// The frame `results` has a row for each trial: its `route`, `method` and `seed`, an F1 for each
// type, and their `mean`.

// %%
const labelOf = ({ method, spheres, size }: MappingSettings): string | undefined =>
  entrants.find((e) => e.method === method && e.spheres === spheres && e.size === size)?.label;
const trialRows = compared.trials.map((trial) => ({
  route: `${trial.source.vectors} → ${trial.target.vectors}`,
  method: labelOf(trial),
  seed: trial.seed,
  ...trial.f1,
  mean: mean(Object.values(trial.f1)),
}));
const results = new DataFrame(flatRows(trialRows));
table(pivot(results, { rows: "method", columns: "route", values: "mean", summary: mean }), {
  caption: "Mean F1 over the types, on each route",
  size: compared.size,
});

// %% Plot the main methods, and judge the claim tags=["fold", "cover"]
const featured = ["the paper's affine mapping", "no mapping", "ours", "ceiling: our sphere"];
const bars = curves(results, { x: "route", y: "mean", by: "method" });
await plot(
  bars.filter(({ name }) => featured.includes(String(name))),
  { y: "mean F1 over the types", caption: "With 24 pairs a type", size: compared.size },
);

/** The lead in each draw of the seeds that both methods had. */
const leadOf = (first: number[], second: number[]): number[] =>
  second.slice(0, first.length).map((f1, i) => first[i] - f1);
const routeNames = [...new Set(trialRows.map(({ route }) => route))];
const meansOf = (route: string, method: string): number[] =>
  trialRows.filter((row) => row.route === route && row.method === method).map((row) => row.mean);
const leads = routeNames.map((route) =>
  leadOf(meansOf(route, "ours"), meansOf(route, "no mapping")),
);
const routeClaim = finding({
  claim: "In 64 dimensions, ours beats no mapping on every route",
  measured: phrase`by ${leads.map(mean)}`,
  holds: allOf(leads.map((lead) => aboveZero(lead))),
  section: "Against the other methods",
});

// %% [markdown]
// With 72 translations, `grow` beats the control on every route, and is about level with $k$-NN
// given up to 2,500 target names. Its lead is largest in Indonesian, which has capitals and shares
// many spellings with English. Some of the lead may come from the better kind of sphere that it
// ends with, and not from better words: the two ceilings show how much the kind matters. And `grow`
// was tuned for Chinese and Indonesian, though on other words and other seeds, so expect a little
// less on a language of your own.
//
// A mean can hide a failure, so here is one route by type. On a live page you can choose another.
// From Chinese to English, ours is behind the control for organisations.

// %%
const lastRoute = routeNames[routeNames.length - 1];
await controls({ route: { value: lastRoute, choices: routeNames } }, ({ route }) => {
  const ofRoute = results.groupby(["route"]).getGroup([route]);
  const measures = results.columns.filter((name) => !["route", "method", "seed"].includes(name));
  const byType = pivot(ofRoute, { rows: "method", values: measures });
  table(byType, { caption: `F1, ${route}, over draws of the seeds`, size: compared.size });
});

// %% [markdown]
// ## In the paper's dimensions
//
// It would be unfair to judge the paper on those tables. With 64 dimensions, 24 pairs pin down
// little, and the paper never used so many. It maps people and organisations in 16 dimensions and
// places in 24, between English and Chinese, and scores by volume. So we repeat the comparison on
// those terms. Only spheres of the paper's own kind have a score by volume, so its claims about the
// classifiers must be judged on words.

// %% The plan in 16 and 24 dimensions tags=["sweep", "fold"]
const inDimensions = (way: (typeof routes)[number], size: number): typeof way =>
  ({
    ...way,
    source: { ...way.source, vectors: `${way.source.vectors}-${size}` },
    target: { ...way.target, vectors: `${way.target.vectors}-${size}` },
  }) as typeof way;
const papersRoutes = routes.filter((way) => way.pairs === "english-chinese");
const ownEntrants = entrants
  .filter(({ label }) => !/XW|ridge|hybrid|sinkhorn|adversarial|2500/.test(label))
  .map((one) => ({ ...one, runs: one.runs === 2 ? 3 : one.runs }));
const smallRoutes = papersRoutes.flatMap((way) =>
  settings.dimensions.map((size) => inDimensions(way, size)),
);
const { largest: ownTerms } = await runTrials(mappingExperiment, {
  name: "mapping-own-terms",
  quick: [],
  full: plan(smallRoutes, ownEntrants),
});

// %% Take each type in its published dimension, and judge three claims tags=["fold"]
/** For each draw, the mean over the types. */
function overTypes(
  trials: typeof ownTerms.trials,
  from: string,
  measure: "f1" | "volume",
): number[] {
  const byType = Object.entries(published.hypersphere.bestDimensions).map(([type, size]) =>
    trials
      .filter((trial) => trial.source.vectors === `${from}-${size}`)
      .flatMap((trial) => trial[measure]?.[type] ?? []),
  );
  return byType[0].map((_, draw) => mean(byType.map((scores) => scores[draw])));
}
const ownMeans = (from: string, label: string, measure: "f1" | "volume" = "f1"): number[] =>
  overTypes(
    ownTerms.trials.filter((trial) => labelOf(trial) === label),
    from,
    measure,
  );
const origins = papersRoutes.map((way) => way.source.vectors);
table(
  ownEntrants.map(({ label }) => ({
    method: label,
    ...Object.fromEntries(
      origins.flatMap((from) => [
        [`from ${from}, on words`, spread(ownMeans(from, label))],
        [`from ${from}, by volume`, spread(ownMeans(from, label, "volume"))],
      ]),
    ),
  })),
  { caption: "Mean F1 between English and Chinese, in 16 and 24 dimensions", size: ownTerms.size },
);

function beats(first: string, second: string): Pick<Claim, "measured" | "holds" | "section"> {
  const gaps = origins.map((from) => leadOf(ownMeans(from, first), ownMeans(from, second)));
  return {
    measured: phrase`a lead of ${gaps.map(mean)}`,
    holds: allOf(gaps.map((gap) => aboveZero(gap))),
    section: "In the paper's dimensions",
  };
}
const ownClaims = [
  ...["k-NN", "SVM"].map((classifier) => {
    const lead = beats("the paper's affine mapping", `${classifier}, 150 names`);
    return finding({
      claim: `Affine mapping beats ${classifier} with 150 target names`,
      published: "stated",
      source: "Luo et al., Table VII",
      ...lead,
      holds: onStandIns(lead.holds),
    });
  }),
  finding({
    claim: "In the paper's dimensions, ours beats no mapping",
    ...beats("ours", "no mapping"),
  }),
];

// %% [markdown]
// Fewer dimensions do not rescue our reconstruction. With 24 pairs in 16 or 24 dimensions, $XW = Z$
// has about as many equations as unknowns, which chapter 2.1 showed to be where it does worst. But
// this is far from refuting the paper. Our Chinese vectors come from under a million words, and
// theirs from Wikipedia. The authors' equations, which our copy lacks, may differ from ours. And
// our classifiers may be stronger than theirs, since we gave them negatives and a space aligned
// with pairs.
//
// ## Self-learning or the GAN?
//
// > **The paper says**, in a footnote, that self-learning mapped its spheres no better than the GAN.
//
// The brief GAN of those tables cannot speak to that. It takes 120 steps, and has never aligned two languages.
//
// > **Reconstructed**: here the GAN plays the steady game of [chapter
// > 2.2](2.2-mapping-without-seeds.ipynb). It runs four times for 12,000 steps, and keeps the run
// > that leaves the least earth mover's distance. Self-learning runs once. We call it "no better"
// > if it leads by at most 0.025, a twentieth of the F1 that the paper gives its spheres. And we
// > pass no verdict unless the GAN finds names: in one direction at least, it must reach half of
// > the control's F1.

// %% The plan for the two mappers tags=["sweep", "fold"]
const rivals = [
  entrant("self-learning", "self-learning", "paper", 0, 5),
  entrant("the steady GAN, nearest of 4 runs", "steady-wgan", "paper", 0, 5),
];
const { largest: unseeded } = await runTrials(mappingExperiment, {
  name: "mapping-gan",
  quick: [],
  full: plan(smallRoutes, rivals).map((trial) =>
    trial.method === "steady-wgan" ? { ...trial, tries: 4 } : trial,
  ),
});

// %% Tabulate them, and judge the claim tags=["fold"]
const [bySelfLearning, byGan] = rivals.map(({ method }) => {
  const trials = unseeded.trials.filter((trial) => trial.method === method);
  return origins.map((from) => overTypes(trials, from, "f1"));
});
table(
  [bySelfLearning, byGan].map((scores, i) => ({
    mapper: rivals[i].label,
    ...Object.fromEntries(origins.map((from, o) => [`from ${from}`, spread(scores[o])])),
  })),
  { caption: "Without pairs: mean F1 on words, in 16 and 24 dimensions", size: unseeded.size },
);
/** In each seed, over both directions. */
const selfLearningLead = (byGan.at(0) ?? []).map((_, seed) =>
  mean(origins.map((_from, o) => bySelfLearning[o][seed] - byGan[o][seed])),
);
const ganFails = origins.every(
  (from, o) => mean(byGan[o]) <= mean(ownMeans(from, "no mapping")) / 2,
);
const ganClaim = finding({
  claim: "Self-learning maps spheres no better than the GAN",
  published: "stated",
  source: "Luo et al., footnote 9",
  measured: `it leads by ${interval(selfLearningLead.map((lead) => 100 * lead))} hundredths`,
  holds: ganFails
    ? "needs vectors that the GAN can align"
    : onStandIns(between(selfLearningLead, -Infinity, published.hypersphere.approximateF1 / 20)),
  section: "Self-learning or the GAN?",
});

// %% [markdown]
// Self-learning has the higher mean in both directions. But the GAN stays just short of our bar, so
// its loss may only mean that it did not converge, and we pass no verdict. On Zhang et al.'s vectors
// one run in 16 did, and here it had four tries on Chinese vectors from far less text. A fair
// test needs vectors from all of Wikipedia, and dozens of runs for each seed.
//
// ## An Indonesian dictionary
//
// The paper ends its mapping with a practical test. It ranks the Indonesian words by their distance
// from the mapped centre, and offers the nearest as *candidates* for a dictionary. We do that for
// our method, the control and the paper's mapping, which we also run in its own dimensions. The
// seed names are not finds, so they are left out.

// %% Rank the words by each method, for each draw tags=["fold"]
const lists: { method: string; type: string; words: string[] }[] = [];
function addLists(method: string, vectors: WordVectors, spheres: Sphere[], pairs: Pair[]): void {
  const without = new Map([["seeds", pairs.map((pair) => pair.target)]]);
  for (const sphere of spheres) {
    const candidates = discover(vectors, { spheres: [sphere] }, { top: 2000, without });
    lists.push({ method, type: sphere.type, words: candidates.map(({ word }) => word) });
  }
}
const plainSpheres = fitSpheres(source, names, { method: "paper" });
for (const [draw, pairs] of draws.entries()) {
  const mapped = await mapSpheres(plainSpheres, source, target, { pairs, method: "paper" });
  addLists("ours", target, grown[draw], pairs);
  addLists("no mapping", target, unmapped[draw], pairs);
  addLists("paper", target, mapped.spheres, pairs);
}
for (const [type, size] of Object.entries(published.hypersphere.bestDimensions)) {
  if (!types.includes(type)) continue;
  const [from, to] = await Promise.all(
    settings.inFewDimensions.map((name) => openVectors(`${name}-${size}`)),
  );
  const fitted = fitSpheres(from, new Map([[type, names.get(type) ?? []]]), { method: "paper" });
  for (const pairs of draws) {
    const ofType = pairs.filter((pair) => pair.type === type);
    const mapped = await mapSpheres(fitted, from, to, { pairs: ofType, method: "paper" });
    addLists("paper, in its dimensions", to, mapped.spheres, pairs);
  }
}
const methods = [...new Set(lists.map(({ method }) => method))];
const listsOf = (method: string, type: string): string[][] =>
  lists.filter((list) => list.method === method && list.type === type).map(({ words }) => words);

// %%
const view = {
  method: { value: "ours", choices: methods },
  from: { label: "from rank", value: 1, min: 1, max: 1991, step: 10 },
};
await controls(view, ({ method, from }) => {
  const wordsAt = (rank: number): object =>
    Object.fromEntries(types.map((type) => [type, listsOf(method, type)[0][rank - 1]]));
  const page = range(10).map((i) => ({ rank: from + i, ...wordsAt(from + i) }));
  table(page, { caption: "A page of the dictionary, from the first draw" });
});

// %% [markdown]
// > **The paper says** that the authors examined the nearest words by hand, and that of the best
// > 100 of each type, between about three and four in ten were right.
//
// > **Reconstructed**: the tagged corpora judge instead. Many candidates occur in no corpus, and we
// > count those in two ways. For our main figure they are skipped, and the next candidate takes
// > their place. Counted as wrong, they give a floor.
//
// Take five candidates that are right, unknown, wrong, right and right. With the unknown one
// skipped, three of the first four are right. With it counted as wrong, two are.

// %%
type Mark = "right" | "wrong" | "unknown";
function precisionAt(depth: number, marks: Mark[], unknown: "skipped" | "wrong"): number {
  const counted = unknown === "skipped" ? marks.filter((mark) => mark !== "unknown") : marks;
  return counted.slice(0, depth).filter((mark) => mark === "right").length / depth;
}
const five: Mark[] = ["right", "unknown", "wrong", "right", "right"];
const bothWays = [precisionAt(4, five, "skipped"), precisionAt(4, five, "wrong")];
check("three of four, and a floor of two", bothWays, [0.75, 0.5]);

// %% Mark every candidate by the corpora tags=["fold"]
const judges = tagged.map((examples) => ({
  right: new Set(examples.names),
  wrong: new Set(examples.others),
}));
function markOf(word: string, type: string): Mark {
  const { right, wrong } = judges[types.indexOf(type)];
  const row = target.find(word);
  return right.has(row) ? "right" : wrong.has(row) ? "wrong" : "unknown";
}
const precisionsOf = (
  method: string,
  type: string,
  depth = 100,
  unknown: "skipped" | "wrong" = "skipped",
): number[] =>
  listsOf(method, type).map((words) =>
    precisionAt(
      depth,
      words.map((word) => markOf(word, type)),
      unknown,
    ),
  );
const precisionRows = types.flatMap((type) =>
  methods.map((method) => ({
    "type and method": `${type}, ${method}`,
    ...Object.fromEntries(
      [25, 50, 75, 100].map((depth) => [`at ${depth}`, spread(precisionsOf(method, type, depth))]),
    ),
    "floor at 100": spread(precisionsOf(method, type, 100, "wrong")),
  })),
);
table(precisionRows, { caption: "Precision, over draws of the seeds" });

// %% [markdown]
// Of our first hundred people and places that the corpora know, most are right, and the lists
// hardly get worse on the way down. Organisations are harder for every method. In its own
// dimensions the paper's mapping collapses for places, where 24 pairs meet 24 dimensions.
//
// The floors are far lower, and the truth lies between. A word that occurs in no corpus is often a
// rare name, but we cannot assume that. Nor is the judge always right about the words that it does
// know. Here are the first of our candidates that it calls wrong.

// %%
const rejected = types.map((type) => ({
  type,
  "called wrong": listsOf("ours", type)[0]
    .filter((word) => markOf(word, type) === "wrong")
    .slice(0, 10),
}));
table(rejected, { caption: "Our first errors, in the first draw" });

// %% [markdown]
// Some are real errors. *Pengacaranya* means "their lawyer", and stands where a person would. Some
// are parts of names, such as *Utara*, "north". And some are names that these corpora mostly use in
// another way: *Singapore* and *Glasgow* are places, but they also turn up in the names of
// organisations and events. A person reading the list, as the paper's authors did, would accept
// more than our judge does. That counts against the paper's mapping here too, so we judge it by the
// better of its two runs.
//
// How near is near enough? Each published precision $p$ is a share of 100 words, so chance alone
// gives it a standard error of $\sqrt{p(1-p)/100}$. We allow ours to fall short of their mean by
// twice the standard error of that mean. This margin comes from the paper's figures alone.
//
// Four draws are too few to judge by. A stored sweep repeats the figure at 100 with 100 draws for
// the paper's mapping, whose scores vary most, and with 20 for the others.

// %% The sweep: many draws of the pairs tags=["sweep", "fold"]
type Mapping = Pick<CandidateSettings, "method" | "spheres">;
/** With a size, the vectors are those of that many dimensions. */
function drawsOf(
  runs: number,
  mapping: Mapping,
  ofTypes = types,
  size?: number,
): CandidateSettings[] {
  const [from, to] = size
    ? settings.inFewDimensions.map((name) => `${name}-${size}`)
    : [settings.source.vectors, settings.target];
  return range(runs).map((i) => ({
    ...mapping,
    source: { ...settings.source, vectors: from },
    target: { vectors: to, corpora: corpusFiles },
    pairs: settings.pairs,
    types: ofTypes,
    seed: settings.seed + i,
  }));
}
const papersMapping: Mapping = { method: "paper", spheres: "paper" };
const { largest: manyDraws } = await runTrials(candidateExperiment, {
  name: "mapping-candidates",
  quick: [],
  full: [
    ...drawsOf(20, { method: "grow", spheres: "metric" }),
    ...drawsOf(20, { method: "none", spheres: "metric" }),
    ...drawsOf(100, papersMapping),
    ...Object.entries(published.hypersphere.bestDimensions).flatMap(([type, size]) =>
      types.includes(type) ? drawsOf(100, papersMapping, [type], size) : [],
    ),
  ],
});

// %% Judge two claims tags=["fold"]
function methodOf({ method, target: judged }: CandidateSettings): string {
  if (method !== "paper") return method === "grow" ? "ours" : "no mapping";
  return judged.vectors === settings.target ? "paper" : "paper, in its dimensions";
}
/** For each type, the precision in each draw. Other settings have only the four draws above. */
function at100(method: string): number[][] {
  const trials = manyDraws.trials.filter((trial) => methodOf(trial) === method);
  return types.map((type) =>
    trials.length > 0
      ? trials.filter((trial) => type in trial.precision).map(({ precision }) => precision[type])
      : precisionsOf(method, type),
  );
}
table(
  methods.map((method) => ({
    method,
    draws: at100(method)[0].length,
    ...Object.fromEntries(at100(method).map((scores, t) => [types[t], spread(scores)])),
  })),
  { caption: "Precision at 100, over many draws", size: manyDraws.size },
);
const stated = published.hypersphere.indonesianPrecision;
const [papers] = ["paper, in its dimensions", "paper"]
  .map(at100)
  .sort((a, b) => mean(b.flat()) - mean(a.flat()));
const statedError =
  Math.hypot(...stated.map((p) => Math.sqrt((p * (1 - p)) / 100))) / stated.length;
const leastPrecision = mean(stated) - 2 * statedError;
const papersMeans = papers[0].map((_, draw) => mean(papers.map((ofType) => ofType[draw])));
const ofOurs = at100("ours");
const ofControl = at100("no mapping");
const dictionaryClaims = [
  finding({
    claim: "The paper's best 100 candidates are as precise as published, on average over the types",
    published: phrase`${stated}`,
    source: "Luo et al., Table VIII",
    measured: phrase`${papers.map(mean)}; their mean is ${mean(papersMeans)}, give or take ${margin(papersMeans)}, and must reach ${leastPrecision}`,
    holds: onStandIns(between(papersMeans, leastPrecision)),
    section: "An Indonesian dictionary",
  }),
  finding({
    claim: "Ours is more precise than the control for every type",
    measured: phrase`${ofOurs.map(mean)} against ${ofControl.map(mean)}`,
    holds: allOf(ofOurs.map((ofType, t) => aboveZero(leadOf(ofType, ofControl[t])))),
    section: "An Indonesian dictionary",
  }),
];

// %% [markdown]
// On average the paper's mapping reaches its published figure, though in 64 dimensions and not in
// its own. The mean also hides a difference: it finds more people than the authors did, and far
// fewer organisations. Ours leads the control for every type, and the control leads the paper's
// mapping.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([routeClaim, ...ownClaims, ganClaim, ...dictionaryClaims], { size: compared.size });

// %% [markdown]
// ## Summary
//
// - A few seeds give a direction. The unlabelled vocabulary gives the covariance that sharpens it,
//   and words spelled alike give free pairs.
// - Bootstrapping learns from its own best guesses. It pays when a second kind of evidence, here
//   spelling, makes different mistakes from the first.
// - `grow` beats the mean of the seeds on all three routes. Our reconstruction of the paper's
//   mapping does not, and loses to both classifiers.
// - The result is a list worth a speaker's time to check, not a finished dictionary. [Chapter
//   5.1](5.1-a-language-with-no-labels.ipynb) trains a tagger from it.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const [bestTrial] = trialRows
  .filter(({ route }) => route === lastRoute)
  .sort((a, b) => b.mean - a.mean);
const answers = { noCapital: -1.92, winner: bestTrial.method };

// %% [markdown]
// **1. Evidence against.** In the example of the capitals, the vocabulary has 1,000 words, so 800
// have no capital, and 10 of those are chosen. What is the lack of a capital worth? Is it stronger
// or weaker evidence than a capital?

// %% tags=["exercise"]
const noCapital: number | undefined = undefined;
check("the worth of a small first letter", noCapital, answers.noCapital, 0.005);

// %% Solution tags=["solution"]
// Chance would choose 80, so this is log(12 / 82). It says more than a capital does.
check("the worth of a small first letter", logLift(10, 800, 0.1), answers.noCapital, 0.005);

// %% [markdown]
// **2. Ask the frame.** Which method has the best `mean` of any single trial on the last route? Use
// `results`, with `groupby`, `getGroup` and `sortValues`.

// %% tags=["exercise"]
const winner: unknown = undefined;
check("the method of the best trial", winner, answers.winner);

// %% Solution tags=["solution"]
const ranked = results
  .groupby(["route"])
  .getGroup([lastRoute])
  .sortValues("mean", { ascending: false });
check("the method of the best trial", ranked.column("method").values[0], answers.winner);

// %% [markdown]
// **3. Fewer seeds.** A speaker has time for only three names of each type. Predict how much our
// small `grow` loses, and how much the mean of the seeds does. Then open the solution.

// %% Solution tags=["solution"]
const threeSeeds = cluesByDraw[0].map((clue) => ({ ...clue, seeds: clue.seeds.slice(0, 3) }));
const byMeanAlone = [cluesByDraw[0], threeSeeds].map((clues) =>
  pointsOf(clues.map(({ seeds }) => along(middleOf(seeds), Matrix.eye(C.rows)))),
);
say`From 24 seeds to 3, R-precision goes from ${whole[0]} to ${pointsOf(grow(threeSeeds))} with growing, and from ${byMeanAlone[0]} to ${byMeanAlone[1]} along the seeds' mean alone. This is one draw, and the rotation still has all its pairs.`;

// %% [markdown]
// **4. A script without capitals.** Which parts of `grow` would you expect to weaken for a language
// written in Amharic or Thai script, and what would be left?
//
// <details><summary>Solution</summary>
//
// Two parts weaken at once. The shape says almost nothing, and hardly any word is spelled as in
// English, so the rotation rests on the seeds. What is left is the seeds' direction, the
// neighbours, the competition between types, and any first or last characters that names share.
// Chinese is such a case, and the lead over the control there is about half of that in Indonesian.
// To isolate the capitals, train vectors with `namesphere embed text-id --lower-case`, and make
// them the `target`.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. Read
//   "Mapping between English and Chinese" and "Mapping to truly Low-resource Language" for the two
//   experiments.
// - Collins and Singer, *Unsupervised Models for Named Entity Classification*, of which we read the
//   abstract. It starts from seven rules, and rests on the observation used here, that a name's
//   spelling and its context each tell its type.
// - Artetxe, *VecMap*, the README of the software. Its "identical" mode is the idea of taking words
//   that are spelled alike as free pairs.
