// %% [markdown]
// # The scorecard
//
// Which claims of the two papers hold, and which of ours? This page gathers the verdicts of all chapters.

// %% Imports tags=["fold"]
import { margin, published, range } from "namesphere";
import { aboveZero, check, collectClaims, controls, interval, phrase } from "namesphere/notebook";
import { plot, say, scorecard, type TestedClaim, verdictOf } from "namesphere/notebook";

// %% Gather the chapters' verdicts, and draw them tags=["closing", "cover", "fold", "local"]
// A few claims need what we lack, so no chapter tests them.
const { featureGains, bestF1 } = published.hypersphere;
const beyond = (claim: string, figure: string, reason: string): TestedClaim => ({
  source: "Luo et al., Table X",
  claim,
  published: figure,
  measured: "–",
  holds: reason,
  section: "What is missing",
  notebook: "6.1-scorecard",
  title: "Beyond our means",
  size: "",
  data: [],
});
const others = ["ELMo", "AutoNER", "LS"];
const claims = [
  ...(await collectClaims()),
  beyond(
    phrase`The distances improve ${others} on OntoNotes 5`,
    phrase`gains of ${others.map((name) => featureGains["OntoNotes 5"]?.[name] ?? NaN)}`,
    "needs the corpus",
  ),
  ...Object.entries(bestF1).map(([corpus, f1]) =>
    beyond(
      `The best tagger matches the state of the art on ${corpus}`,
      f1.toFixed(2),
      "needs full-size models",
    ),
  ),
];

const sources = ["hypersphere paper", "Ewondo paper", "this book"];
function sourceOf({ source = "" }: TestedClaim): string {
  if (source.startsWith("Luo")) return sources[0];
  return source.startsWith("Mbouopda") ? sources[1] : sources[2];
}
const of = (source: string): TestedClaim[] => claims.filter((claim) => sourceOf(claim) === source);
const tally = (source: string, verdict: string): number =>
  of(source).filter((claim) => verdictOf(claim.holds) === verdict).length;
const kinds = [
  { verdict: "holds", color: "#009e73", one: "holds", many: "hold" },
  { verdict: "inconclusive", color: "#9aa0aa", one: "is inconclusive", many: "are inconclusive" },
  {
    verdict: "not reproduced",
    color: "#e69f00",
    one: "was not reproduced",
    many: "were not reproduced",
  },
  { verdict: "refuted", color: "#d55e00", one: "is refuted", many: "are refuted" },
  { verdict: "not tested", color: "#dde0e5", one: "was not tested", many: "were not tested" },
];
await plot(
  kinds.map(({ verdict, color }) => ({
    type: "bar",
    orientation: "h",
    name: verdict,
    y: sources,
    x: sources.map((source) => (100 * tally(source, verdict)) / (of(source).length || 1)),
    text: sources.map((source) => String(tally(source, verdict) || "")),
    textposition: "inside",
    insidetextanchor: "middle",
    textangle: 0,
    hoverinfo: "name+text",
    marker: { color },
  })),
  {
    x: "% of the claims",
    caption: "The verdicts, with the number of claims on each bar",
    size: "gathered from the chapters",
    layout: {
      barmode: "stack",
      height: 280,
      legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "normal" },
      yaxis: { autorange: "reversed" },
    },
  },
);
function inWords(source: string): string {
  const counts = kinds.flatMap(({ verdict, one, many }) => {
    const count = tally(source, verdict);
    return count > 0 ? [`${count} ${count === 1 ? one : many}`] : [];
  });
  return phrase`${counts}`;
}
say`Of the hypersphere paper's claims, ${inWords(sources[0])}. Of the Ewondo paper's, ${inWords(sources[1])}. Of our own, ${inWords(sources[2])}.`;

// %% [markdown]
// ## What we found
//
// A count weighs every claim alike, so it can mislead. These are the findings that matter, with the book's own settings.
//
// **Names do gather, but a plain sphere holds them loosely.** The hypersphere paper's central picture is right, and
// people are the easiest type, as it says. With a large dictionary our reconstruction of its sphere reaches the
// published F1 for people, and falls far short for organisations. The number of dimensions matters little. A sphere
// whose centre and shape are learned does much better ([part 1](1.1-where-names-live.ipynb)).
//
// **Mapping a sphere did worse than not mapping it.** With two dozen translated names, the paper's
// affine mapping, as we reconstruct it, lost to a sphere that is simply drawn round those names.
// Its Indonesian candidates are still as precise as published, on average, if it gets 64 dimensions.
// Growing a new sphere in the other language does beat that control. The paper's GAN can align two
// languages with no translations, though only in some runs, and with settings of our own ([part
// 2](2.1-affine-mapping.ipynb)).
//
// **The Ewondo paper's table comes back, for a reason that it does not give.** All six of its rows reproduce within
// about two points, but only if the network is never reset between folds. More folds then mean more training, and not
// more data. Aligning the words of each verse does far better than the network
// ([part 3](3.1-a-parallel-corpus.ipynb)).
//
// **Spheres help a tagger that has little data.** With all of CoNLL-2003 the published gain comes
// back for AutoNER, which sees no tags. It is not reproduced for the plain tagger or for our small LS
// and ELMo, and is undecided for Flair and BERT.
// With a few hundred tagged sentences, our own use of the spheres helps on most corpora ([part
// 4](4.1-a-tagger-from-its-parts.ipynb)).
//
// **A language without labels can get a useful tagger.** Translations and raw text were enough in seven African
// languages. Some of our own hopes failed there: spheres added nothing to that tagger, and only in Yoruba is it
// ahead of the best published system ([part 5](5.1-a-language-with-no-labels.ipynb)).
//
// One limit bears on all that we say of Luo et al. **Our copy of their paper lacks its tables, figures, displayed
// equations and headings.** So we know its scores only where its text repeats them, we had to reconstruct its ratio
// equations and its feature for taggers, and we cite a claim by the table or figure that the passage is about. We also
// lack its dictionaries and its vectors. So we call none of its claims refuted: one that fails here is *not
// reproduced* by our reconstruction, on our material.
//
// ## How to read a verdict
//
// Train a tagger twice with different random seeds, and you get two scores. So when a feature seems to add half a point,
// we must ask whether luck could have done that. We train with and without the feature on each of several seeds, and
// take the differences. From their mean $m$, their standard deviation $s$ and their number $n$ comes a *95% confidence
// interval*:
//
// $$m \pm t \, \frac{s}{\sqrt{n}}$$
//
// Intervals that are made this way hold the true gain 19 times in 20. The factor $t$, from Student's distribution, is
// about 2 for many seeds. For three it is 4.3, since three values say little about their own spread.
//
// Suppose that three seeds gain +0.9, −0.3 and +0.6. The mean is 0.4, and $s = \sqrt{(0.25 + 0.49 + 0.04)/2} = 0.624$. The
// margin is $4.3 \times 0.624 / \sqrt{3} = 1.55$. We write that as +0.4 (−1.2, +2.0): the feature may cost a point, or add
// two. A figure written as 0.4 ± 0.6 is something else, a mean with its standard deviation.

// %%
check("the margin of three gains", margin([0.9, -0.3, 0.6]), 1.55, 0.005);

// %% [markdown]
// One rule then judges the papers' claims and ours alike. For the claim that something is a gain, it looks like this:
//
// ![Three intervals beside a line at zero and a line at the published gain. One lies above zero and holds, one covers both lines and is inconclusive, and one covers zero but ends below the published gain and is refuted.](diagrams/6.1-verdicts.svg)
//
// | verdict | when |
// |---|---|
// | ✓ holds | the whole interval agrees with the claim |
// | ~&nbsp;inconclusive | the interval allows both the claim and its opposite |
// | ✗ refuted | the interval does not show the effect, and excludes the published one; or, for a claim without a figure, it excludes any effect in that direction |
// | ≠&nbsp;not&nbsp;reproduced | the same, but our data or method is so far from the paper's that the failure may be ours |
// | ?&nbsp;not&nbsp;tested | we lack the data or the models |
//
// A claim that two things are *alike* needs a margin of equivalence: the largest difference that
// still counts as none. The whole interval must then lie within it. We take each margin from the
// paper's own figures, and its chapter says how.
//
// A claim of several parts holds if all of them do, and fails if one does. Above all,
// *inconclusive* does not mean "no effect". It means that our experiment was too small to tell.
// Below, a paper claims a gain of 0.5, and the seeds have the spread of our example. See how many
// it takes to decide.

// %% Invent gains with a given mean, and a standard deviation of 0.624 tags=["fold"]
function invented(gain: number, seeds: number): number[] {
  const deviation = Math.sqrt((seeds * (seeds + 1)) / 12);
  return range(seeds).map((i) => gain + (0.624 * (i - (seeds - 1) / 2)) / deviation);
}

// %%
const sliders = {
  gain: { label: "mean gain", value: 0.4, min: -1, max: 2, step: 0.1 },
  seeds: { value: 3, min: 3, max: 30, step: 1 },
};
await controls(sliders, ({ gain, seeds }) => {
  const gains = invented(gain, seeds);
  say`The gain is ${interval(gains)}. Verdict: **${verdictOf(aboveZero(gains, 0.5))}**.`;
});

// %% [markdown]
// An interval covers only the chance that we repeated, such as seeds or splits. It does not cover our choice of corpus,
// or a mistake in our reconstruction. And among this many claims, a few verdicts may be wrong by luck alone.
//
// Nothing is judged on this page. Each chapter computes its own verdicts, and each claim below links to its evidence.
//
// ## The hypersphere paper
//
// Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*. Most of its gains for taggers are
// a few tenths of a point. That is about what a change of seed does, so three seeds seldom decide them. Where a small
// experiment left a claim open, we fixed the size and the margin of a larger one beforehand, and ran it once. For the
// taggers, the Ewondo network and the mappings, the larger one includes the seeds of the small one.

// %% List its claims tags=["fold", "local"]
scorecard(of("hypersphere paper"), { caption: "Claims of Luo, Zhao, Zhang and Tang" });

// %% [markdown]
// ## The Ewondo paper
//
// Mbouopda and Melatagia, *Neural Networks for Projecting Named Entities from English to Ewondo*. Here we have the whole
// paper and the authors' own corpus, so these verdicts rest on less guesswork.

// %% List its claims tags=["fold", "local"]
scorecard(of("Ewondo paper"), { caption: "Claims of Mbouopda and Melatagia" });

// %% [markdown]
// ## Our own claims
//
// More of these hold, and you should not be too impressed: we chose both the methods and the claims. Each chapter says
// what its method was tuned on. One row checks our AutoNER against its authors' paper.

// %% List our claims tags=["fold", "local"]
scorecard(of("this book"), { caption: "Claims of this project" });

// %% [markdown]
// ## What is missing
//
// Each claim of the papers that is still open lacks one of these things. The numbers of runs are
// rough: they assume the spread that we have seen so far.
//
// | open claim | what would settle it |
// |---|---|
// | The plain tagger's gains on OntoNotes 5, CityU and MSRA, and the other taggers' on OntoNotes 5 | The licensed corpora. With your own copies, [chapter 4.2](4.2-the-sphere-feature.ipynb) and [chapter 4.4](4.4-six-taggers.ipynb) run on them |
// | The best scores on CoNLL-2003 and OntoNotes 5 | The published ELMo and Flair, since ours are far smaller |
// | The gains of Flair and BERT on CoNLL-2003 | About 12 paired seeds each, where we have 3 |
// | Names with two types score low | A large list that says how common each sense of a name is. The claim is true of WordNet's names, and SENNA's are level with the rest |
// | Self-learning maps spheres no better than the GAN | Chinese vectors from a whole Wikipedia, and dozens of runs of the GAN for each seed, where we have 4 |
//
// The claims that were not reproduced deserve another try with the authors' dictionaries, for which
// SENNA's lists, WordNet and CC-CEDICT stand in, with vectors from far more text, and with the published LS, Flair and ELMo. Our own open claims
// mostly lack more seeds, splits or draws. That on Ewondo needs more than its 210 verses.
//
// ## Things to try
//
// - Put your own vectors in the settings of part 1, run the book with `--full`, and see which verdicts turn.
// - Add a notebook that ends in `verdicts([…])`. Its claims appear here.
