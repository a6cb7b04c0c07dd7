// %% [markdown]
// # Where names live
//
// If every word is a point in space, do the names of people, places and organisations each gather
// in one region? We see how words become points, draw maps of them, and then measure what the maps
// suggest.
//
// ![Six short sentences become points in a space, where two people, two places and two companies form three groups.](diagrams/1.1-company.svg)
//
// *Words that are used alike end up close together.*
//
// Read "the bus left Zorblat at noon", and you know that *Zorblat* is a place, although you have
// never seen the word. Its neighbours told you. *Named entity recognition* is the task of finding
// such names in text and giving each a type. The usual way to teach it to a machine is with
// thousands of sentences that people have tagged, and for most of the world's languages those do
// not exist.
//
// Plain text is much easier to come by, and plain text is all that it takes to make word vectors.
// If names of one type gather among those vectors, a few known names can lead us to many more. That
// is the observation from which Luo et al. start, and this chapter tests it. By the end you will be
// able to:
//
// - explain how word vectors are learned, and train a few yourself;
// - read a map of a space of many dimensions, and know what it hides;
// - measure whether a group of words stands apart, without any picture.

// %% [markdown]
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | Figures 2 and 3 | names of one type gather together | [Maps of the space](#Maps-of-the-space) |
// | Luo et al. | Table II and Figure 7 | the dictionary, its multi-word names and its coverage | [The dictionary](#The-dictionary) |
//
// Our copy of the paper lacks its figures and tables, so we draw what its text says that they show.
// The prose describes what the settings below give. You can put in vectors and names of your own.

// %%
const settings = {
  vectors: "glove", // or a word2vec, GloVe or fastText file
  words: 50_000, // how many of its most frequent words to read
  names: "wordnet", // or a file of name⇥type lines
  shown: 150, // words of each type on a map
  lookUp: ["cameroon", "einstein", "toyota", "hot"],
  seed: 1,
};

// %% Imports, vectors and names tags=["fold"]
import { DataFrame } from "danfojs-node";
import { UMAP } from "umap-js";
import { centroid, dictionaryExamples, discover, distance, fitSphere, mean } from "namesphere";
import { openNames, openVectors, principalAxes, published, Random, range } from "namesphere";
import { sphereDistance, toUnit, type Vector } from "namesphere";
import { aboveZero, allOf, begin, between, check, colour, controls } from "namesphere/notebook";
import { finding, phrase, plot, say, table, type Trace, verdicts } from "namesphere/notebook";

const random = new Random(settings.seed);
const vectors = await openVectors(settings.vectors, { limit: settings.words });
const gazetteer = await openNames(settings.names);
await begin(settings);

// %% [markdown]
// ## What a word vector is
//
// A *word vector*, or *embedding*, is a list of numbers that stands for a word. Nobody chooses what
// each number means. They start at random, and are adjusted until they predict which words appear
// near which. The bet behind this is the *distributional hypothesis*: words with similar neighbours
// have similar meanings.
//
// One simple method is *skip-gram with negative sampling*. It gives each word a vector $x$, and a
// second vector $c$ for when the word is somebody else's context. It then plays a guessing game.
// Shown a pair of words, it must say whether they really stood together in the text, or whether the
// second was drawn at random.
//
// ![The vector of Ada is pulled towards the context vector of its neighbour, said, and pushed away from that of a random word, snow.](diagrams/1.1-skip-gram.svg)
//
// Its guess is $p = \sigma(x \cdot c)$, where the *sigmoid* $\sigma(t) = 1/(1 + e^{-t})$ squeezes
// any number into a probability. With the label $y = 1$ for a real pair and $y = 0$ for a random
// one, we want to raise the log-probability of the right answer, $y \log p + (1-y)\log(1-p)$. Its
// derivative with respect to $x \cdot c$ is just $y - p$, so one step uphill at the rate $\eta$ is
//
// $$x \leftarrow x + \eta\,(y - p)\,c, \qquad c \leftarrow c + \eta\,(y - p)\,x.$$
//
// Try it with $x = (1, 0)$, $c = (0, 1)$, a real pair and $\eta = 1$. The dot product is 0, so
// $p = 1/2$, and each vector gains half of the other. Now $x = (1, 0.5)$ and $c = (0.5, 1)$. Their
// dot product has become 1, and the guess has improved to $\sigma(1) = 0.73$.
//
// The library's code for this section is `skipGram` in `lib/numeric/kernels/skip-gram.ts`.

// %%
function dot(a: Vector, b: Vector): number {
  return range(a.length).reduce((sum, i) => sum + a[i] * b[i], 0);
}
function step(x: number[], c: number[], label: number, rate: number): void {
  const p = 1 / (1 + Math.exp(-dot(x, c)));
  const size = rate * (label - p);
  for (const i of x.keys()) [x[i], c[i]] = [x[i] + size * c[i], c[i] + size * x[i]];
}
const handWord = [1, 0];
const handContext = [0, 1];
step(handWord, handContext, 1, 1);
check("One step agrees with ours by hand", [...handWord, ...handContext], [1, 0.5, 0.5, 1]);

// %% [markdown]
// Now a tiny world, in which people talk and places have weather. Each real pair is followed by
// five random ones. Without those, the game could be won by making every vector the same.

// %%
const toyText = ["Ada said", "Ada smiled", "Omar said", "Omar smiled"]
  .concat(["Oslo rain", "Oslo snow", "Bern rain", "Bern snow"])
  .map((pair) => pair.split(" "));
const toyWords = [...new Set(toyText.flat())];
const randomVectors = (): Record<string, number[]> =>
  Object.fromEntries(toyWords.map((word) => [word, range(4).map(() => 0.1 * random.normal())]));
const asWord = randomVectors();
const asContext = randomVectors();
for (let round = 0; round < 3000; round++) {
  const [word, neighbour] = toyText[random.below(toyText.length)];
  step(asWord[word], asContext[neighbour], 1, 0.05);
  for (const other of random.sample(toyWords, 5)) step(asWord[word], asContext[other], 0, 0.05);
}
say`Ada is now ${distance(asWord.Ada, asWord.Omar)} from Omar, and ${distance(asWord.Ada, asWord.Oslo)} from Oslo.`;

// %% [markdown]
// *Ada* and *Omar* never met in the text, and nobody said that they are people. They came together
// because both were pulled towards *said* and *smiled*. The command `namesphere embed` does the
// same on millions of words, and made the small English, Chinese and Indonesian vectors of later
// chapters.
//
// Here we use GloVe, a well-known set of English vectors in 100 dimensions, all in lower case. It
// is fitted to counts of neighbouring words rather than by a game, but rests on the same bet.
// Likeness is usually measured by the *cosine* of the angle between two vectors. For vectors that
// have been scaled to length 1, which we call *unit vectors*, that is their dot product, and
// $\lVert a - b\rVert^2 = 2 - 2\,a \cdot b$. So the nearest unit vectors are those with the largest
// cosine.

// %%
function neighbours(x: Vector, top: number): string[] {
  const around = { type: "", centre: Array.from(toUnit(x)), radius: 1, unit: true, stretch: [] };
  return discover(vectors, { spheres: [around] }, { top }).map(({ word }) => word);
}
const lookedUp = settings.lookUp
  .filter((word) => vectors.find(word) >= 0)
  .map((word) => ({ word, nearest: neighbours(vectors.vector(vectors.find(word)), 7).slice(1) }));
table(lookedUp, { caption: "Some words and their nearest neighbours" });

// %% [markdown]
// A country's neighbours are countries, and a car maker's are car makers. But look at the others. A
// physicist is close to his subject, and *hot* is close to its opposite. Vectors record the company
// that a word keeps, which mixes its type with its topic. Much of the difficulty ahead comes from
// that.
//
// ## The dictionary
//
// To see where names lie we need a list of them, which is called a dictionary or a *gazetteer*. The
// paper has three types: people (PER), locations (LOC) and organisations (ORG).
//
// > **The paper says** that its dictionaries were built by hand, that people's names in them are
// > single words, and that it trained phrase vectors to cover the longer names.
//
// > **Reconstructed**: we lack those dictionaries. Ours comes from WordNet, a lexical database of
// > English, without the names that are also common nouns, such as *Bush* and *Turkey*.
//
// How much of it can the vectors see? A name may have a vector of its own. Or it may have several
// words that each have one, so that we can take their mean. Otherwise it is out of reach. We put
// these facts in a danfo frame with a row for each name, and group it by type.

// %%
const entries = new DataFrame(
  [...gazetteer].flatMap(([type, listed]) =>
    listed.map((name) => ({
      type,
      name,
      multiWord: Number(name.includes(" ")),
      ownVector: Number(vectors.find(name) >= 0),
      covered: Number(vectors.embed(name) !== undefined),
    })),
  ),
);

// %%
const coverage = entries
  .groupby(["type"])
  .agg({ name: "count", multiWord: "mean", ownVector: "mean", covered: "mean" })
  .rename({ name_count: "names", multiWord_mean: "multi-word share" })
  .rename({ ownVector_mean: "with own vector", covered_mean: "covered" });
table(coverage, { caption: "The dictionary. “Covered” includes the means of several words" });
const theirs = Object.entries(published.hypersphere.englishCoverage);
say`The paper's English phrase vectors cover ${theirs.map(([type, share]) => phrase`${share ?? NaN} of ${type}`)} (published).`;

// %% [markdown]
// Organisations are in trouble before we begin. They are few, most have several words, and fewer
// than one in five has a vector of its own. The paper's figures are for names with a vector of
// their own, so it starts from a much better position. To see which names we lose, try
// `entries.query(entries.column("covered").eq(0))`.
//
// ## Maps of the space
//
// > **The paper says** that the vectors of names are gathered together, with a certain boundary
// > between the types.
//
// Nobody can look at a hundred dimensions, so we must flatten them. *Principal component analysis*
// (PCA) finds the direction along which the points vary most, then the best direction at right
// angles to that, and so on. These are the eigenvectors of the points' covariance matrix. Keeping
// two of them is like casting a shadow on the wall where it is widest.
//
// Take the four points $(\pm 2, 0)$ and $(0, \pm 1)$. Their variance is $(4+4)/4 = 2$ along the
// first axis and $(1+1)/4 = 0.5$ along the second. The first component therefore *explains*
// $2/2.5$, or 80%, of the variance. In its shadow the two points $(0, \pm 1)$ coincide. That is the
// rule for reading such maps: points that are apart on the map are at least as far apart in the
// space, but points that touch may not be close at all.

// %%
const cross = [
  [2, 0],
  [-2, 0],
  [0, 1],
  [0, -1],
];
check("The components explain 80% and 20%", principalAxes(cross, 2).explained, [0.8, 0.2]);

// %% [markdown]
// For the real map we draw a sample of each type's names, and twice as many words that are on no
// list. `dictionaryExamples` gives, for each type, the rows of the vectors that are its `names`.

// %%
const examples = dictionaryExamples(vectors, gazetteer);
const isListed = new Set(examples.flatMap(({ names }) => Array.from(names)));
const unlisted = range(vectors.words.length).filter((row) => !isListed.has(row));
const groups = [
  { type: "O", rows: random.sample(unlisted, 2 * settings.shown) },
  ...examples.map(({ type, names }) => ({ type, rows: random.sample(names, settings.shown) })),
];
const shown = groups.flatMap(({ rows }) => rows);
const unitOf = (row: number): Float32Array => toUnit(vectors.vector(row));
const axes = principalAxes(shown.map(unitOf), 3);

// %% Draw the words on two and on three components tags=["fold"]
/** A trace for each group, from the places of the words that are shown. */
function scatter(places: number[][], kind = "scatter"): Trace[] {
  return groups.map(({ type, rows }) => {
    const own = rows.map((row) => places[shown.indexOf(row)]);
    const [x, y, z] = [0, 1, 2].map((axis) => own.map((place) => place[axis]));
    return {
      type: kind,
      mode: "markers",
      name: type === "O" ? "other words" : type,
      ...(kind === "scatter" ? { x, y } : { x, y, z }),
      text: rows.map((row) => vectors.words[row]),
      marker: { color: colour(type), size: kind === "scatter" ? 6 : 3, opacity: 0.75 },
      hoverinfo: "text",
    };
  });
}
const onAxes = shown.map((row) => axes.project(unitOf(row)));
await plot(scatter(onAxes), {
  x: phrase`first component (${100 * axes.explained[0]}%)`,
  y: phrase`second component (${100 * axes.explained[1]}%)`,
  caption:
    "Unit vectors on two principal components, with the share of the variance that each explains. Point at a dot to see its word",
  layout: { height: 460 },
});
await plot(scatter(onAxes, "scatter3d"), {
  caption: "The same on three components. Drag to turn it",
  layout: { height: 460, margin: { l: 0, r: 0, t: 30, b: 0 } },
});

// %% [markdown]
// The types do lie in different places, though no tag was used to make the vectors or the axes. Two
// cautions are due. The components explain only a small part of the variance, so most of the
// structure is hidden. And we have drawn far more names than there really are. In the whole
// vocabulary, other words outnumber them by more than ten to one, and the grey dots would bury the
// edges of every group.
//
// ## Find a word
//
// *UMAP* flattens the space in another way. It links each point to its nearest neighbours, and then
// arranges the points in a plane so as to keep those links short. It shows clusters better than a
// shadow does, but at a price: the sizes of its clusters and the gaps between them mean little.

// %%
const forUmap = new Random(settings.seed);
const umap = new UMAP({
  nNeighbors: 15,
  minDist: 0.4,
  nEpochs: 150,
  random: () => forUmap.uniform(),
});
const byUmap = umap.fit(shown.map((row) => Array.from(unitOf(row))));

// %% [markdown]
// Type any word or short name below to see it on the map. A word that UMAP has not seen is put
// beside its nearest neighbour among those shown. The table needs no map. It gives the word's true
// distance from the centre of each type's *sphere*, a ball round the names that the next two
// chapters teach you to fit. Try a footballer, a river, and a word with two meanings such as
// *jordan* or *amazon*.

// %% Mark a word on either map tags=["fold"]
const shownUnits = shown.map(unitOf);
async function drawMap(map: string, word: string, x: Vector): Promise<void> {
  const away = shownUnits.map((other) => distance(x, other));
  const nearest = away.indexOf(Math.min(...away));
  const [across, up] = map === "UMAP" ? byUmap[nearest] : axes.project(x);
  const label = { text: word, bgcolor: "#ffffff", bordercolor: "#22262e", borderpad: 3 };
  const hidden = { visible: false };
  const star = { symbol: "star", size: 17, color: "#e69f00", line: { color: "#22262e", width: 1 } };
  const mark = {
    x: [across],
    y: [up],
    mode: "markers",
    marker: star,
    name: "your word",
    hoverinfo: "skip",
  };
  await plot([...scatter(map === "UMAP" ? byUmap : onAxes), mark], {
    caption: `The words by ${map}. The nearest of them to “${word}” is “${vectors.words[shown[nearest]]}”`,
    layout: {
      height: 460,

      xaxis: hidden,
      yaxis: hidden,
      annotations: [
        {
          ...label,
          x: across,
          y: up,
          showarrow: false,
          yshift: 24,
          font: { color: "#22262e", size: 15 },
        },
      ],
    },
  });
}

// %% tags=["cover"]
const spheres = examples.map((all) => fitSphere(all, { method: "unit" }));
const inputs = { word: { value: "yaounde" }, map: { value: "UMAP", choices: ["UMAP", "PCA"] } };
await controls(inputs, async ({ word, map }) => {
  const x = vectors.embed(word.trim());
  if (!x) {
    say`“${word}” is not among these ${vectors.words.length} words. Try a commoner one.`;
    return;
  }
  await drawMap(map, word, toUnit(x));
  const distances = spheres.map((sphere) => {
    const away = sphereDistance(sphere, x);
    const where = away <= sphere.radius ? "inside" : "outside";
    return { sphere: sphere.type, distance: away, radius: sphere.radius, "the word is": where };
  });
  table(distances, { caption: `The distance of “${word}” from each centre` });
});

// %% [markdown]
// Point at some of the grey dots within the coloured clusters. Many are names that WordNet does not
// list. They are the prize, for a model of where names lie could find them. They are also a
// nuisance, since any test against the dictionary will count them as mistakes.
//
// ## Distances from the centre
//
// Pictures flatter, so let us measure. A sphere knows only one thing about a word, which is its
// distance from the centre, and for now the centre is the mean of the names. It can work only if
// names and other words differ in that distance.
//
// Pick one name and one other word at random. What is the chance that the name is the nearer of the
// two? It is 0.5 if the distance tells us nothing, and 1 if some radius separates them perfectly.
// This measure is known as the *AUC*, the area under the ROC curve. Suppose that two names lie at
// distances 1 and 3, and three other words at 2, 4 and 5. The first name is nearer than all three,
// and the second than two of them, so the AUC is $5/6$.

// %%
/** For each name, the share of the other words that are farther away. */
function chances(ofNames: number[], ofOthers: number[]): number[] {
  return ofNames.map((away) => ofOthers.filter((other) => other > away).length / ofOthers.length);
}
check("The AUC of the example is 5/6", mean(chances([1, 3], [2, 4, 5])), 5 / 6);

// %% [markdown]
// We measure this on a sample of the real words, twice: with the raw vectors, which the paper uses,
// and with unit vectors.

// %%
const someOthers = random.sample(unlisted, 2000);
const someNames = examples.map(({ names }) => random.sample(names, 2000));
const rawOf = (row: number): Float32Array => vectors.vector(row);
const [raw, scaled] = [rawOf, unitOf].map((vectorOf) =>
  examples.map(({ type }, i) => {
    const centre = centroid(someNames[i].map(vectorOf));
    const ofNames = someNames[i].map((row) => distance(vectorOf(row), centre));
    const ofOthers = someOthers.map((row) => distance(vectorOf(row), centre));
    return { type, centre, ofNames, ofOthers, nearer: chances(ofNames, ofOthers) };
  }),
);

// %% Draw the distances, and tabulate the AUC tags=["fold"]
async function histograms(measured: typeof raw, caption: string): Promise<void> {
  const bars = { type: "histogram", histnorm: "probability density", opacity: 0.7, nbinsx: 30 };
  const grey = { ...bars, name: "other words", marker: { color: colour("O") } };
  const traces = measured.flatMap(({ type, ofNames, ofOthers }, i) => [
    { ...grey, x: ofOthers, xaxis: `x${i + 1}`, showlegend: i === 0 },
    { ...bars, x: ofNames, xaxis: `x${i + 1}`, name: type, marker: { color: colour(type) } },
  ]);
  const grid = { rows: 1, columns: measured.length, pattern: "coupled" };
  await plot(traces, { y: "density", caption, layout: { grid, barmode: "overlay", height: 260 } });
}
await histograms(raw, "Distances from each type's centre, on raw vectors as in the paper");
await histograms(scaled, "The same on unit vectors");
const lengthOf = (row: number): number => vectors.lengths()[row];
table(
  raw.map(({ type, centre, nearer }, i) => ({
    type,
    "AUC, raw": mean(nearer),
    "AUC, unit": mean(scaled[i].nearer),
    "mean length of a name": mean(someNames[i].map(lengthOf)),
    "length of the centre": Math.sqrt(dot(centre, centre)),
  })),
  { caption: "The chance that a name is nearer the centre than another word" },
);

// %% Judge the two claims tags=["fold"]
const claims = [
  finding({
    claim: "Names of one type gather together",
    published: "shown in pictures",
    source: "Luo et al., Figures 2 and 3",
    measured: phrase`a name is nearer the centre than another word with chance ${raw.map(({ type, nearer }) => phrase`${mean(nearer)} (${type})`)}`,
    holds: allOf(raw.map(({ nearer }) => between(nearer, 0.5))),
    section: "Distances from the centre",
  }),
  finding({
    claim: "They stand out more at unit length",
    measured: phrase`the chance is then ${scaled.map(({ nearer }) => mean(nearer))}`,
    holds: allOf(
      scaled.map(({ nearer }, i) =>
        aboveZero(nearer.map((chance, n) => chance - raw[i].nearer[n])),
      ),
    ),
    section: "Distances from the centre",
  }),
];

// %% [markdown]
// Names do gather, and they stand out far more clearly at unit length. The table's last two columns
// say why. Names point in many directions, which partly cancel in the mean, so the centre $O$ is
// much shorter than a typical name. In
//
// $$\lVert x - O\rVert^2 = \lVert x\rVert^2 - 2\,x \cdot O + \lVert O\rVert^2$$
//
// only the middle term knows where the names are, and a short $O$ makes it small beside the first.
// So on raw vectors, any short word is near every centre, whatever it means. Scaling makes the
// first term the same for all words.
//
// These figures are a little kind, since the same names gave the centre and were measured against
// it. That matters most for ORG, which has the fewest. And a high AUC is not yet a good detector:
// with twenty other words to each name, the small grey tail under a coloured peak can hold as many
// words as the peak does. The next chapter deals with both points.
//
// The library's code for this section is `allDistances` in `lib/spheres/sphere.ts`.
//
// ## The shape of a cluster
//
// A ball is equally wide in every direction. Is a cluster of names? We run PCA on each type alone,
// and read off its spread along each of its own axes. Even a round cloud looks uneven when we have
// only a sample of it, so we compare with the same number of points from a cloud that is known to
// be round.

// %%
const spreads = (points: Vector[]): number[] =>
  principalAxes(points, vectors.dimensions).explained.map((share) => Math.sqrt(Math.max(0, share)));
const shapes = examples.map(({ type, names }) => {
  const points = Array.from(names, unitOf);
  const noise = points.map((point) => point.map(() => random.normal()));
  return { type, real: spreads(points), round: spreads(noise) };
});
say`The longest axes are ${shapes.map(({ type, real, round }) => phrase`${real[0] / round[0]} (${type})`)} times as long as those of a round cloud.`;

// %% Draw the spreads tags=["fold"]
await plot(
  shapes.flatMap(({ type, real, round }) => {
    const line = { color: colour(type) };
    const dotted = { ...line, dash: "dot", width: 1 };
    return [
      { y: real, x0: 1, name: type, mode: "lines", line },
      { y: round, x0: 1, name: `${type} if round`, mode: "lines", line: dotted, showlegend: false },
    ];
  }),
  {
    x: "principal axis",
    y: "relative spread",
    caption:
      "How wide each cluster is along each of its axes. Dotted lines are round clouds of as many points",
    layout: { height: 340 },
  },
);

// %% [markdown]
// The clusters are long in a few directions and thin in many. That is no surprise, since places
// differ by continent, and people by language and calling. Some of the unevenness may also belong
// to the space as a whole, and not to names in particular. The paper does not claim that the
// clusters are round: it chooses the sphere as the simplest closed surface. But a shape that can
// stretch should fit better, and [chapter 1.3](1.3-better-spheres.ipynb) builds one.
//
// ## What held

// %% Collect the verdicts tags=["fold"]
verdicts(claims);

// %% [markdown]
// ## Summary
//
// - Word vectors are learned from plain text, by making words with similar neighbours lie close
//   together. They mix a word's type with its topic.
// - Names of one type do gather, as the paper says. They also overlap with other words, some of
//   which are names that the dictionary lacks.
// - Maps suggest, and measures decide. PCA hides distances, and UMAP distorts them.
// - A vector's length gets in the way of its direction, and the clusters are not round.
//
// Next, [chapter 1.2](1.2-the-papers-sphere.ipynb) turns the centre into a detector by giving it a
// radius.
//
// ## Exercises
//
// **1. A negative sample.** Start again from $x = (1, 0)$ and $c = (0, 1)$ with $\eta = 1$, but let
// the pair be a random one. What is $x$ after one step? Work it out, and put it in place of
// `undefined`.

// %% tags=["exercise"]
const yourVector: number[] | undefined = undefined;
const pushed = [1, 0];
step(pushed, [0, 1], 0, 1);
check("The vector after a negative sample", yourVector, pushed);

// %% Solution tags=["solution"]
// The guess is again 1/2, so y − p = −1/2, and x loses half of c.
check("The vector after a negative sample", [1, -0.5], pushed);

// %% [markdown]
// **2. Length alone.** How much does a word's length say about its type? Write a function that
// gives the chance that a name is shorter than another word, for some rows of names and some rows
// of other words. You can use `lengthOf(row)`, `chances` and `mean`. The check tries it on the
// shortest and the longest name.

// %% tags=["exercise"]
const yourAuc: (names: number[], others: number[]) => number | undefined = () => undefined;
const byLength = [...someNames[0]].sort((a, b) => lengthOf(a) - lengthOf(b));
const extremes = [...byLength.slice(0, 1), ...byLength.slice(-1)];
check("One of two names is shorter", yourAuc(extremes, extremes.slice(1)), 0.5);

// %% Solution tags=["solution"]
const lengthAuc = (names: number[], others: number[]): number =>
  mean(chances(names.map(lengthOf), others.map(lengthOf)));
check("One of two names is shorter", lengthAuc(extremes, extremes.slice(1)), 0.5);
say`By length alone, the AUC is ${examples.map(({ type }, i) => phrase`${lengthAuc(someNames[i], someOthers)} (${type})`)}. Remember that 0.5 is chance.`;

// %% [markdown]
// **3. Trusting a map.** Two words touch on the PCA map, and two others are at opposite ends of the
// UMAP one. What do you know about each pair's distance in the real space?
//
// <details><summary>Solution</summary>
//
// Very little. A shadow gives only a lower bound on a distance, and a lower bound of zero says
// nothing. UMAP tries to keep neighbours together, so the second pair are probably not among each
// other's nearest words, but it makes no promise about how far apart they are. Change `seed` and
// see which islands move.
//
// </details>
//
// ## Sources
//
// - Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. Its
//   observation about Figures 2 and 3 is the one that we tested.
// - Zhang, Lipton, Li and Smola, *Dive into Deep Learning*, the section "Approximate Training". It
//   derives negative sampling in full, and explains the costly model that it replaces.
// - Wattenberg, Viégas and Johnson, *How to Use t-SNE Effectively*. It lets you watch a relative of
//   UMAP mislead you on data whose true shape you know.
// - The README of *UMAP-JS*, the library that drew our map. It says how this version differs from
//   the original, including the random start that makes the seed matter.
