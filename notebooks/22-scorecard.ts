// %% [markdown]
// # The scorecard
//
// Which claims of the two papers hold, and which of ours?
//
// Nothing is judged on this page. Each notebook computes its own verdicts, and they are gathered here:
// from this run, or from a stored full run of the same cells. A claim links to its evidence.

// %%
const settings = {
  ewondo: ["04", "05", "06", "07"], // the notebooks on Mbouopda and Melatagia's paper
  background: ["18", "19"], // those on systems that the papers only use
  seed: 1,
};

// %% tags=["closing"]
import { published } from "namesphere";
import { begin, collectClaims, phrase, plot, say, scorecard } from "namesphere/notebook";
import { type TestedClaim } from "namesphere/notebook";

await begin(settings);
const tested = await collectClaims();

// %% [markdown]
// A few claims need what we lack, so no notebook tests them.

// %%
const { featureGains, bestF1, englishCoverage } = published.hypersphere;
const beyond = (claim: string, figure: string, reason: string): TestedClaim => ({
  ...{ claim, published: figure, measured: "–", holds: reason, section: "What is missing" },
  ...{ notebook: "22-scorecard", title: "Beyond our means", size: "", data: [] },
});
const others = ["ELMo", "AutoNER", "LS"];
const untested = [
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
  beyond(
    "The vectors cover most of the dictionary's LOC and ORG names",
    phrase`${[englishCoverage.LOC ?? NaN, englishCoverage.ORG ?? NaN]}`,
    "needs the authors' dictionary",
  ),
];

// %% [markdown]
// ## At a glance

// %% tags=["cover"]
function sourceOf({ notebook, published: figure }: TestedClaim): string {
  const number = notebook.split("-")[0];
  if ([undefined, "not compared"].includes(figure) || settings.background.includes(number))
    return "ours";
  return settings.ewondo.includes(number) ? "Ewondo paper" : "hypersphere paper";
}
const verdictOf = ({ holds }: TestedClaim): string =>
  typeof holds === "string" ? "not tested" : holds ? "holds" : "does not hold";
const of = (source: string): TestedClaim[] =>
  [...tested, ...untested].filter((claim) => sourceOf(claim) === source);
const tally = (source: string, verdict: string): number =>
  of(source).filter((claim) => verdictOf(claim) === verdict).length;
const sources = ["hypersphere paper", "Ewondo paper", "ours"];
await plot(
  ["holds", "does not hold", "not tested"].map((verdict) => ({
    ...{ type: "bar", name: verdict, texttemplate: "%{y}" },
    ...{ x: sources, y: sources.map((source) => tally(source, verdict)) },
  })),
  { y: "claims", caption: "Verdicts", size: "gathered from the notebooks" },
);
for (const source of sources.slice(0, 2))
  say`Of the ${source}'s ${of(source).length} claims, ${tally(source, "holds")} hold and ${tally(source, "does not hold")} do not.`;

// %% [markdown]
// A count weighs every claim alike, and includes what the papers assume without saying it. A claim that
// does not hold here may still hold on the authors' vectors and dictionaries, which we do not have.
//
// ## The hypersphere paper
//
// Luo, Zhao, Zhang and Tang, *Open Named Entity Modeling from Embedding Distribution*.

// %%
scorecard(of("hypersphere paper"), { caption: "Claims of Luo, Zhao, Zhang and Tang" });

// %% [markdown]
// ## The Ewondo paper
//
// Mbouopda and Melatagia, *Neural Networks for Projecting Named Entities from English to Ewondo*.

// %%
scorecard(of("Ewondo paper"), { caption: "Claims of Mbouopda and Melatagia" });

// %% [markdown]
// ## Our own claims

// %%
scorecard(of("ours"), { caption: "Claims of this project" });

// %% [markdown]
// ## What is missing
//
// - **Corpora.** OntoNotes 5, CityU and MSRA's training part are licensed. With your own copies,
//   [notebook 17](17-the-papers-corpora.ipynb) and [notebook 20](20-six-taggers.ipynb) run on them.
// - **Full-size models.** Our ELMo and Flair are far smaller than those behind the paper's best scores.
// - **The authors' dictionaries.** WordNet and CC-CEDICT stand in for them.
// - **Seeds.** Some published gains are smaller than our intervals, which then decide nothing.
//
// ## Things to try
//
// - Put your own vectors in the settings of the first notebooks, run them, and see which verdicts turn.
// - Add a notebook that ends in `verdicts([…])`. Its claims appear here.
