// %% [markdown]
// # Five names make a type
//
// Can five diseases find all the others in a text, or five bands the other bands? The hypersphere paper
// promises that entities are an open set, and that a few names mark out a region of space. In this
// chapter the promise is kept.
//
// ![A sentence is read by an encoder. A finder marks its three mentions, and each becomes a point. Two fall inside the sphere that five names of diseases have made, and one does not.](diagrams/5.3-open-types.svg)
//
// *From a sentence to its entities. Only the sphere depends on your names.*
//
// So far the spheres have earned little. They find new names in a vocabulary, but a tagger that reads
// running text hardly gains from them. The fault lies in the points and not in the sphere, so we keep
// the sphere and change the points. After this chapter you will be able to make a type of your own, say how
// its radius was chosen with no labels, and tell where it will go wrong.
//
// ## In the papers
//
// This chapter reproduces nothing. It takes the sphere from Luo et al., and the rest is our addition.

// %% tags=["setup"]
const settings = {
  text: "miscellany", // 64 sentences of ours; a file of your own needs a full run
  names: ["malaria", "cholera", "measles", "asthma", "rabies"], // from that text
  vectors: "glove",
  words: 20_000,
  seed: 1,
};

// %% Imports, and the text's stored points tags=["setup", "fold"]
import { centroid, distance, growSpheres, mean, nearestSphere } from "namesphere";
import { openExperiment, type OpenResult, type OpenSettings, openVectors } from "namesphere";
import { pointsExperiment, type PointsResult, principalAxes, published, range } from "namesphere";
import { type Sphere, sphereDistance, toUnit, type Vector } from "namesphere";
import { aboveZero, begin, check, colour, controls, finding } from "namesphere/notebook";
import { fullTrials, interval, plot, say, sentences, spread } from "namesphere/notebook";
import { table, verdicts } from "namesphere/notebook";

await begin(settings);

// These trials need an encoder, so only a full run computes them.
const { trials: texts, size } = await fullTrials(pointsExperiment, "mention-points", [
  { text: settings.text },
]);
const [text] = texts;
type Mention = PointsResult["mentions"][number];

// %% [markdown]
// ## Why one vector a word fails
//
// In [part 1](1.1-where-names-live.ipynb) each word had one vector. Look at the neighbours of three words
// that have several senses.

// %%
const vectors = await openVectors(settings.vectors, { limit: settings.words });
const directions = vectors.words.map((_, row) => toUnit(vectors.vector(row)));
function neighboursOf(word: string): string {
  const away = directions.map((other) => distance(other, directions[vectors.find(word)]));
  const rows = range(away.length).sort((a, b) => away[a] - away[b]);
  return rows
    .slice(1, 7)
    .map((row) => vectors.words[row])
    .join(", ");
}
const ambiguous = ["java", "mercury", "jordan"].filter((word) => vectors.find(word) >= 0);
table(
  ambiguous.map((word) => ({ word, neighbours: neighboursOf(word) })),
  { caption: "The nearest words" },
);

// %% [markdown]
// One sense wins, or the senses blur. Either way *Java* is a single point, so a sphere of islands must take every
// *Java* or none. There is a second fault. *Yellow fever* and *Pink Floyd* have no vector at all, and the mean of their
// words' vectors is half a colour.
//
// ## A mention is a point
//
// A *mention* is one use of a name, in its sentence. An encoder gives each word a *state* that depends on
// that sentence, as [chapter 4.5](4.5-attention-and-sub-words.ipynb#One-word-in-two-contexts) showed. We use RoBERTa, a
// relative of BERT, frozen. Two small models on top of it turn the states into points.
//
// The **finder** marks where mentions start and end. It is the BiLSTM-CRF of
// [chapter 4.1](4.1-a-tagger-from-its-parts.ipynb), with one type for everything that someone might list: people and
// rivers, but also *jazz* and *gradient descent*.
//
// The **space** is a linear map $W$. It takes the mean state $m$ of a mention's words and the mean state $c$ of the
// two words beside it, and gives a point of length 1:
//
// $$x = \frac{W\,[m; c; 1]}{\lVert W\,[m; c; 1] \rVert}$$
//
// Raw states also vary in ways that have nothing to do with a type, such as a word's place in its
// sentence, so a type need not be round among them. We therefore train $W$ on some two hundred types. Each has a centre
// $o_t$ of length 1, and training raises the probability of a mention's own type:
//
// $$P(t \mid x) \propto e^{12\, o_t \cdot x}$$
//
// Only the angle to a centre counts, so $W$ must make every type round, and the hope is that a new type will come out
// round too. Both models learned from 7,199 model-labelled sentences of Wikipedia, once, and come with the library.
//
// The library's code for this section is `MentionSpace` in `lib/spheres/open/mention-space.ts`.
//
// A page cannot hold RoBERTa, so we have stored the points of a short text. Here are the same three words again.

// %%
const { mentions } = text;
const apart = (a: Mention, b: Mention): number => distance(a.point, b.point);
const nearestTo = (mention: Mention): string[] =>
  mentions
    .slice()
    .sort((a, b) => apart(a, mention) - apart(b, mention))
    .slice(1, 4)
    .map(({ name }) => name);
const senses = ambiguous.flatMap((word) =>
  mentions.filter(({ name }) => name.toLowerCase() === word),
);
table(
  senses.map((mention) => ({
    sentence: text.words[mention.sentence].join(" "),
    name: mention.name,
    nearest: nearestTo(mention).join(", "),
  })),
  { caption: "Each mention's nearest mentions", size: size },
);

// %% [markdown]
// Now each sense has its own company.
//
// ## The sphere
//
// > **The paper says** that the centre $O$ is the mean of the known names, and that $x$ is an entity if
// > $\lVert x - O \rVert \le r$.
//
// We change only one thing: the centre is scaled back to length 1, like the points. A name that has several mentions
// gives one *seed*, their mean.

// %%
const meanPoint = (points: Vector[]): Vector => toUnit(centroid(points));
const mentionsOf = (typed: string): Mention[] =>
  mentions.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
const seedsOf = (names: string[]): Vector[] =>
  names
    .map(mentionsOf)
    .flatMap((own) => (own.length > 0 ? [meanPoint(own.map(({ point }) => point))] : []));
function sphereOf(type: string, names: string[], radius: number): Sphere {
  const centre = Array.from(meanPoint(seedsOf(names)));
  return { type, centre, radius, unit: true, stretch: [] };
}

// %% Show the sentences in which a sphere catches something tags=["fold"]
function showCatches(sphere: Sphere, listed: string[]): void {
  const away = (mention: Mention): number => sphereDistance(sphere, mention.point);
  const nearestFirst = mentions.slice().sort((a, b) => away(a) - away(b));
  const caught = nearestFirst.filter((mention) => away(mention) <= sphere.radius);
  const isListed = (mention: Mention): boolean =>
    listed.some((name) => mentionsOf(name).includes(mention));
  const misses = nearestFirst.slice(caught.length, caught.length + 4).map(({ name }) => name);
  say`Caught: **${caught.length}** of ${mentions.length} mentions. Just outside: ${misses}.`;
  const tagged = text.words.map((tokens, s) => ({
    tokens,
    spans: mentions
      .filter((mention) => mention.sentence === s && caught.includes(mention))
      .map((mention) => ({
        start: mention.start,
        end: mention.end,
        type: isListed(mention) ? "listed" : "new",
      })),
  }));
  sentences(
    { sentence: tagged.filter(({ spans }) => spans.length > 0) },
    { caption: "What lies in the sphere" },
  );
}

// %% [markdown]
// On a live page, move the radius, or type other names from the text. Try *violin, cello, flute, guitar, oboe*, or
// *Nile, Congo, Rhine, Danube, Volta*, or *Haskell, Fortran, Lisp, COBOL, Rust*, and watch which *Jordan* or *Java* lights up.

// %% tags=["cover"]
const box = { label: "five names", value: settings.names.join(", ") };
const slider = { value: 0.8, min: 0, max: 1.4, step: 0.02 };
await controls({ typed: box, radius: slider }, ({ typed, radius }) => {
  const names = typed
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const known = names.filter((name) => mentionsOf(name).length > 0);
  const absent = names.filter((name) => !known.includes(name));
  if (absent.length > 0) say`Not among the text's mentions: ${absent}.`;
  if (known.length > 0) showCatches(sphereOf("yours", known, radius), known);
});

// %% The whole text, to choose names from tags=["fold"]
await controls(
  { page: { value: 1, min: 1, max: Math.ceil(text.words.length / 8), step: 1 } },
  ({ page }) => {
    const found = text.words.map((tokens, s) => ({
      tokens,
      spans: mentions
        .filter(({ sentence }) => sentence === s)
        .map(({ start, end }) => ({ start, end, type: "mention" })),
    }));
    sentences(
      { sentence: found.slice(8 * page - 8, 8 * page) },
      { caption: "The text, with all that the finder marks" },
    );
  },
);

// %% [markdown]
// This page can use only names that its text holds. With the encoder at hand, `learn` takes any name, by making up
// a context for it: *One disease is malaria.* That sentence also gives the type's own name a say, and it proved
// so useful that it counts twice as much as a name's real mentions.
//
// ## The radius, with no labels
//
// The paper chooses the radius with the best F1 on its dictionary. Five names are too few for that, and they show
// nothing of what lies outside. But we do know some things that are outside: the centres of the types on which the
// space was trained. We call them *rivals*, and drop any that is so near our centre that it must be the same type.
// Each mention is then shared out by a softmax. With $\kappa = 20$, the probability that it is ours is
//
// $$p(x) = \frac{e^{\kappa\, O \cdot x}}{e^{\kappa\, O \cdot x} + \sum_{t} e^{\kappa\, o_t \cdot x} + e^{0.45\,\kappa}}.$$
//
// The last term stands for "none of these", so that a mention far from everything belongs to nothing.

// %%
const cosine = (a: Vector, b: Vector): number => 1 - distance(a, b) ** 2 / 2;
const start = meanPoint(seedsOf(settings.names));
const rivals = text.rivals.filter((rival) => cosine(rival, start) < 0.75);
function ownShare(point: Vector): number {
  const pull = (centre: Vector): number => Math.exp(20 * cosine(centre, point));
  const against = rivals.reduce((sum, rival) => sum + pull(rival), Math.exp(20 * 0.45));
  return pull(start) / (pull(start) + against);
}

// %% [markdown]
// These probabilities stand in for the labels that we lack. [Chapter 5.2](5.2-taught-by-translation.ipynb) showed that
// a guess raises F1 if it is right with a probability above $F/2$, which here is about 0.4. So catching a mention is
// expected to gain $p(x) - 0.4$. We widen the sphere one mention at a time, and stop where the sum is greatest.

// %%
const outwards = mentions
  .slice()
  .sort((a, b) => distance(a.point, start) - distance(b.point, start));
const radii = outwards.map(({ point }) => distance(point, start));
let gained = 0;
const gains = outwards.map(({ point }) => (gained += ownShare(point) - 0.4));
const last = gains.indexOf(Math.max(...gains));
say`The best radius is ${radii[last]}. The last catch is *${outwards[last].name}*, and the first miss *${outwards[last + 1].name}*.`;

// %% Draw the expected gain against the radius tags=["fold"]
const shown = 3 * (last + 1);
await plot(
  [
    {
      mode: "lines+markers",
      x: radii.slice(0, shown),
      y: gains.slice(0, shown),
      text: outwards.map(({ name }) => name),
    },
  ],
  {
    x: "radius",
    y: "expected gain",
    caption: "Each point is one more mention caught",
    size: size,
    layout: { height: 320 },
  },
);

// %% [markdown]
// The library adds three things. It first *grows* the centre, by moving it part of the way to the mean of the
// mentions, each weighted by $p(x)$. With several types, a mention goes to the nearest centre, and only if no other
// is about as near. And the rivals fade when the list claims most of the text's mentions: whoever lists a dozen types
// means *organisation* more widely than someone who lists one.
//
// The library's code for this section is `growSpheres` in `lib/spheres/open/grow.ts`.

// %%
const points = mentions.map(({ point }) => point);
const grow = (lists: Record<string, string[]>): Sphere[] =>
  growSpheres(
    new Map(Object.entries(lists).map(([type, names]) => [type, seedsOf(names)])),
    points,
    { rivals: text.rivals },
  );
const catchesOf = (spheres: Sphere[], type: string): Mention[] =>
  mentions.filter(({ point }) => {
    const nearest = nearestSphere(spheres, point);
    return nearest.type === type && nearest.distance <= 1;
  });
const byLibrary = catchesOf(grow({ yours: settings.names }), "yours");
check("the library catches as many, give or take two", byLibrary.length, last + 1, 2);

// %% Three spheres at once, seen along the principal axes of their catches tags=["fold"]
const lists = {
  yours: settings.names,
  instrument: ["violin", "cello", "flute", "guitar", "oboe"],
  river: ["Nile", "Congo", "Rhine", "Danube", "Volta"],
};
const three = grow(
  Object.fromEntries(Object.entries(lists).filter(([, names]) => seedsOf(names).length > 0)),
);
const clouds = Object.keys(lists).map((type) => ({ type, members: catchesOf(three, type) }));
const inside = clouds.flatMap(({ members }) => members);
const { project } = principalAxes(
  inside.map(({ point }) => point),
  2,
);
await plot(
  [{ type: "O", members: mentions.filter((mention) => !inside.includes(mention)) }, ...clouds].map(
    ({ type, members }) => ({
      name: type === "O" ? "in no sphere" : type,
      mode: "markers",
      x: members.map(({ point }) => project(point)[0]),
      y: members.map(({ point }) => project(point)[1]),
      text: members.map(({ name }) => name),
      hoverinfo: "text",
      marker: { color: colour(type) },
    }),
  ),
  {
    x: "first axis",
    y: "second axis",
    caption: "The text's mentions, and three types from five names each",
    size: size,
  },
);

// %% [markdown]
// ## On real text
//
// Our little text was written to make this easy. The real test is CrossNER, by Liu et al.: sentences of Wikipedia on
// artificial intelligence, music and politics, with 8 to 13 types each, such as *algorithm*, *album* and *election*. We draw
// a few names of each type from its training part, and give the training and dev parts as raw text. The test part judges, by span
// F1. One setting serves all three domains, and it was chosen on their dev parts.

// %% The trials tags=["sweep", "fold"]
const domains = ["ai", "music", "politics"];
const draws = range(3).map((i) => settings.seed + i);
const sizes = [1, 5, 20];
const english = domains.flatMap((domain) =>
  sizes.flatMap((names) =>
    draws.map((seed): OpenSettings => ({
      text: [`crossner-${domain}/train.txt`, `crossner-${domain}/dev.txt`],
      test: `crossner-${domain}/test.txt`,
      language: "en",
      names,
      seed,
      ...(names === 5 && { controls: true, decisions: 20 }),
    })),
  ),
);
const { trials } = await fullTrials(openExperiment, "open-types", english);

type Measure = (trial: OpenResult) => number | undefined;
/** For each draw, the mean over some domains. */
const byDraw = (measure: Measure, names = 5, chosen = domains): number[] =>
  draws.map((seed) =>
    mean(
      trials
        .filter((trial) => trial.seed === seed && trial.names === names)
        .filter(({ test }) => chosen.some((domain) => test.includes(`-${domain}/`)))
        .map((trial) => measure(trial) ?? NaN),
    ),
  );
const row = (name: string, cell: (chosen: string[]) => string): object => ({
  "": name,
  ...Object.fromEntries(domains.map((domain) => [domain, cell([domain])])),
  mean: cell(domains),
});
const ours = (name: string, measure: Measure): object =>
  row(name, (chosen) => spread(byDraw(measure, 5, chosen)));
const { systems } = published.openTypes;
const theirs = (system: string, chosen = domains): number =>
  mean(chosen.map((domain) => systems[system][domain]));

// %% Our scores beside the controls and the published ones tags=["fold"]
table(
  [
    ours("the list, matched as written", ({ list }) => list),
    ours("spheres on GloVe", ({ others }) => others?.static),
    ours("the nearest listed name", ({ others }) => others?.nearest),
    ours("logistic regression", ({ others }) => others?.logistic),
    ours("our spheres", ({ f1 }) => f1),
    ...Object.keys(systems).map((name) =>
      row(`published: ${name}`, (chosen) => theirs(name, chosen).toFixed(1)),
    ),
  ],
  { caption: "Test F1 from five names a type, with its deviation over draws", size: size },
);

// %% [markdown]
// The three controls after the list type the mentions of our finder, so they show what the sphere and its points add.
// Each also needs a threshold below which a mention is no entity, and we let it choose that on the raw text's true
// tags, which the spheres never see. Most of the gain comes from the points: on GloVe's vectors the same idea does far worse.
// Logistic regression is close to the spheres. But it only compares types with each other, so it cannot work with one
// type, nor find its threshold without labels.
//
// The published rows are Zaratiana et al.'s, for GLiNER, and the resources differ. GLiNER is given the types' names and no
// example, after its whole encoder was trained on 45,000 passages that a large language model labelled. We are given five
// examples, and trained two small models on a far smaller model-labelled text. That text is Wikipedia's, like CrossNER's, and
// its types include many that are much like CrossNER's, so expect less on a kind of text or of thing that is far from an encyclopedia's.

// %% The claims tags=["fold"]
const overGliner = byDraw(({ f1 }) => f1 - theirs("GLiNER-L"));
const overLogistic = byDraw(({ f1, others }) => f1 - (others?.logistic ?? NaN));
const claims = [
  finding({
    claim: "From five names a type, spheres are above GLiNER-L's published mean",
    measured: interval(overGliner),
    holds: aboveZero(overGliner),
    section: "On real text",
  }),
  finding({
    claim: "They are above logistic regression on the same points",
    measured: interval(overLogistic),
    holds: aboveZero(overLogistic),
    section: "On real text",
  }),
];

// %% [markdown]
// ## More names, or a few decisions
//
// How should a user spend ten more minutes? One way is to list more names. The other is the review page, which shows each
// sphere's catches and near misses. Here 20 of them are decided for each type, mostly near the surface, from the raw text's true tags.

// %% Draw the curve tags=["fold"]
const curve = (name: string, measure: Measure, at = sizes): Record<string, unknown> => ({
  name,
  mode: "lines+markers",
  x: at,
  y: at.map((names) => mean(byDraw(measure, names))),
});
await plot(
  [
    curve("spheres", ({ f1 }) => f1),
    curve("with 20 decisions a type", ({ decided }) => decided, [5]),
    curve("the list alone", ({ list }) => list),
  ],
  {
    x: "names of each type",
    y: "test F1",
    caption: "The mean of three domains",
    size: size,
    layout: { height: 340 },
  },
);
table(
  [
    ...sizes.map((names) =>
      row(`${names} listed`, (chosen) => spread(byDraw(({ f1 }) => f1, names, chosen))),
    ),
    ours("5 listed, and 20 decisions", ({ decided }) => decided),
    ours("5 listed, one type at a time", ({ others }) => others?.alone),
    ours("5 listed, given the true spans", ({ others }) => others?.trueSpans),
  ],
  { caption: "Test F1, by what is given for each type", size: size },
);
const byDeciding = byDraw(({ f1, decided = NaN }) => decided - f1);
const ofDecisions = finding({
  claim: "20 decisions a type improve the spheres",
  measured: interval(byDeciding),
  holds: aboveZero(byDeciding),
  section: "More names, or a few decisions",
});

// %% [markdown]
// One name already does most of the work, with the help of the type's own name. More names add less and less. Twenty decisions
// are worth about as much as fifteen more names, and need no list. What a list cannot say is where a sphere should stop, so a type does worse alone than among others. Five bands
// do not say whether a singer counts, and a list of singers does.
//
// ## The errors

// %% The mistakes by kind, and the hardest types tags=["fold"]
const ofFive = trials.filter(({ names }) => names === 5);
const kinds = [...new Set(ofFive.flatMap(({ errors }) => Object.keys(errors)))];
table(
  kinds.map((kind) =>
    row(kind, (chosen) => mean(byDraw(({ errors }) => errors[kind] ?? 0, 5, chosen)).toFixed(0)),
  ),
  { caption: "Mistakes in a test part, by kind", size: size },
);
const ranked = domains
  .flatMap((domain) => {
    const types = Object.keys(
      ofFive.find(({ test }) => test.includes(`-${domain}/`))?.byType ?? {},
    );
    return types.map((type) => ({
      type,
      domain,
      F1: mean(byDraw(({ byType }) => byType[type], 5, [domain])),
    }));
  })
  .sort((a, b) => b.F1 - a.F1);
table([...ranked.slice(0, 4), ...ranked.slice(-4)], {
  caption: "The four best types, and the four worst",
  size: size,
});

// %% [markdown]
// A sphere suits a type that is one kind of thing. It does badly on a type that is a remainder, such as *person* beside
// *politician* or *researcher*: that is a shell round other spheres, and no ball. The row with the true spans shows what the
// finder costs. Where a name ends is partly a convention, as with the year before an election, and five names do not retrain the finder.
//
// ## In other languages
//
// For other languages the finder and the space were trained again over XLM-R, on the same English sentences. To judge them we treat
// MasakhaNER's dates as a user's type. That is a hard case, since the finder was never taught dates. When it overlooks over a third of a
// type's listed names, `learn` adds a sphere of single words, and joins neighbouring catches into one entity.

// %% Five dates in four languages tags=["sweep", "fold"]
const codes = { Hausa: "hau", Swahili: "swa", Yoruba: "yor", Zulu: "zul" };
const { trials: dated } = await fullTrials(
  openExperiment,
  "open-dates",
  Object.values(codes).flatMap((language) =>
    draws.map((seed) => ({
      text: [`masakhaner-${language}/train.txt`],
      test: `masakhaner-${language}/test.txt`,
      language,
      types: ["DATE"],
      names: 5,
      words: 15_000,
      seed,
    })),
  ),
);
table(
  Object.entries(codes).map(([language, code]) => {
    const own = dated.filter((trial) => trial.language === code);
    return {
      language,
      "the list alone": spread(own.map(({ list }) => list)),
      spheres: spread(own.map(({ f1 }) => f1)),
    };
  }),
  { caption: "Test F1 for dates, from five of them and 15,000 words of raw text", size: size },
);

// %% [markdown]
// The spheres work where XLM-R knows the language, which is so for Hausa and Swahili. It has not seen Yoruba or Zulu, so their
// states say little about what a word means, and there the method fails. It then catches parts of dates or other words, or makes no
// sphere of words at all, since the five names are not even like each other.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([...claims, ofDecisions], { size: size });

// %% [markdown]
// ## Summary
//
// - One vector for each word cannot part a word's senses, and has no phrases. An encoder gives a point to each mention.
// - A map that was learned on many types makes new types round, so the paper's plain sphere is enough.
// - The radius needs no labels. Rivals give each mention a probability, and the surface lies where the expected gain ends.
// - Listing a type's neighbours helps more than a longer list does.
//
// To try this on a text of your own, see [Your own types](../docs/open-types.md).
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { leastCosine: 0.68, shareOfTwo: 0.881 };

// %% [markdown]
// **1. Radius and angle.** A sphere has the radius 0.8, and its centre and points have length 1. What is the least cosine that
// a point inside can have with the centre?

// %% tags=["exercise"]
const leastCosine: number | undefined = undefined;
check("The least cosine", leastCosine, answers.leastCosine, 0.005);

// %% Solution tags=["solution"]
// |x − O|² = |x|² + |O|² − 2 x·O = 2 − 2 cos.
check("The least cosine", 1 - 0.8 ** 2 / 2, answers.leastCosine, 0.005);

// %% [markdown]
// **2. One rival.** A mention has a cosine of 0.8 with our centre, and of 0.7 with the only rival. Leave out "none of these".
// What is $p(x)$?

// %% tags=["exercise"]
const shareOfTwo: number | undefined = undefined;
check("The share against one rival", shareOfTwo, answers.shareOfTwo, 0.005);

// %% Solution tags=["solution"]
// Only the difference counts, so a tenth of a cosine is worth odds of e² to 1.
check("The share against one rival", 1 / (1 + Math.exp(-20 * 0.1)), answers.shareOfTwo, 0.005);

// %% [markdown]
// **3. A name with two senses.** Put *Java* in a list of programming languages, and then in a list of islands. Our seed is the
// mean of all its mentions. Why does that do so little harm, and when would it do more?
//
// <details><summary>Solution</summary>
//
// The other four names outvote it, and a point halfway between two types is still much nearer to both than to any third. With one
// or two names in the list it would do more, and the sphere would hold some of each type. That is one reason why `learn` puts each
// name in a sentence with its type.
//
// </details>
//
// ## Sources
//
// - Zaratiana, Tomeh, Holat and Charnois, *GLiNER*. It puts the types' names and a text's spans into one space, and trains the
//   whole encoder for it. Read it for how far one can go with no example at all.
// - Snell, Swersky and Zemel, *Prototypical Networks for Few-shot Learning*. A class is the mean of a few examples, in a space that
//   was learned on other classes. Read it for why so simple a rule is enough.
// - Liu and others, *CrossNER*. Read it for how the sentences were chosen and labelled, which explains why they are so thick with names.
