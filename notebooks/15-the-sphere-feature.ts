// %% [markdown]
// # The sphere feature
//
// Does a tagger gain from knowing how far each word is from each sphere?

// %% tags=["setup"]
const parts = (pattern: string): Record<"train" | "dev" | "test", string> => ({
  train: pattern.replace("*", "train"),
  dev: pattern.replace("*", "dev"),
  test: pattern.replace("*", "test"),
});
const english = { vectors: "glove", names: "wordnet" };
const chinese = { vectors: "chinese", names: "cedict" };
const wnut = {
  train: "wnut17/wnut17train.conll",
  dev: "wnut17/emerging.dev.conll",
  test: "wnut17/emerging.test.annotated",
};
const settings = {
  // A quick run trains on a little of the first corpus. `forms` adds the other forms of the feature.
  corpora: [
    {
      task: {
        name: "EWT",
        ...parts("ewt/en_ewt-ud-*.iob2"),
        ...english,
        types: ["PER", "LOC", "ORG"],
      },
      epochs: 4,
      forms: false,
    },
    { task: { name: "WNUT-17", ...wnut, ...english }, epochs: 6, forms: true },
    {
      task: { name: "GSDSimp", ...parts("gsdsimp/zh_gsdsimp-ud-*.iob2"), ...chinese },
      epochs: 5,
      forms: true,
    },
    {
      task: { name: "GSD", ...parts("gsd/zh_gsd-ud-*.iob2"), ...chinese, simplify: true },
      epochs: 5,
      forms: false,
    },
  ],
  seed: 1,
};

// %% tags=["setup"]
import { margin, mean, pairedGains, published, range, taggingExperiment } from "namesphere";
import { type TaggingSettings } from "namesphere";
import { begin, interval, orSample, phrase, plot, runTrials, spread } from "namesphere/notebook";
import { aboveZero, table, verdicts } from "namesphere/notebook";

await begin(settings);
const wanted = settings.corpora.flatMap(({ task }) => [task.train, task.dev, task.test]);
const [found] = await orSample(wanted, ["english.conll"]);
const sample = { name: "sample", train: found, dev: found, test: found, ...english };
const corpora: { task: TaggingSettings["task"]; epochs: number; forms: boolean }[] =
  found === wanted[0] ? settings.corpora : [{ task: sample, epochs: 5, forms: true }];

// %% [markdown]
// ## The experiment
//
// > **The paper says** that a word's distances to the spheres, added to its input, raise F1 for every
// > tagger that it tried, mostly by less than one point.
//
// > **Reconstructed**: the distance $d$ to each centre goes in as it is, or as $d/r$, or as a z-score.
// > The spheres are fitted on the dictionary alone. GSD is in traditional characters, which OpenCC
// > simplifies, so it stands in for CityU.
//
// > **Our addition**: a distance is a function of a vector that the tagger already sees, so it can
// > only save the tagger some learning. We take our learned spheres, and use them twice. The feature
// > says softly whether a word is inside each of six nested *shells*. And the words inside a sphere
// > are *new names*, which are swapped into copies of the training sentences.
//
// Gains this small are the size of the noise between seeds. So each run is paired with one without
// spheres on the same seed, and a *shuffled* control gives every word another word's distances.
// Runs are a few epochs long, so that there can be many: `namesphere train` scores higher.

// %% tags=["sweep"]
type Use = Pick<TaggingSettings, "variant" | "spheres" | "form" | "shuffled">;
const main: Use[] = [
  { variant: "none", spheres: "none" },
  { variant: "paper", spheres: "paper", form: "raw" },
  { variant: "shuffled", spheres: "paper", form: "raw", shuffled: true },
  { variant: "ours", spheres: "metric" },
];
const others: Use[] = [
  { variant: "paper, d / r", spheres: "paper", form: "radius" },
  { variant: "paper, z", spheres: "paper", form: "z" },
  { variant: "our spheres, z", spheres: "metric", form: "z" },
];
const { live, stored, largest } = await runTrials(taggingExperiment, {
  name: "15-feature",
  quick: main.slice(0, 2).map((use) => ({
    ...use,
    task: corpora[0].task,
    sentences: 500,
    epochs: 5,
    seed: settings.seed,
  })),
  full: corpora.flatMap(({ task, epochs, forms }) =>
    range(5).flatMap((i) =>
      [...main, ...(forms ? others : [])].map((use) => ({
        ...use,
        task,
        epochs,
        seed: settings.seed + i,
      })),
    ),
  ),
});
if (stored)
  table(
    live.trials.map(({ variant, trained, f1 }) => ({
      spheres: variant,
      sentences: trained,
      F1: f1,
    })),
    { caption: "One pair, trained just now" },
  );

// %% [markdown]
// ## With and without

// %% tags=["cover"]
const { trials, size } = largest;
const names = [...new Set(trials.map(({ task }) => task.name))];
const on = (name: string): typeof trials => trials.filter(({ task }) => task.name === name);
const variants = main
  .slice(1)
  .map(({ variant }) => variant)
  .filter((variant) => pairedGains(trials, variant).length > 0);
await plot(
  variants.map((variant) => {
    const gains = names.map((name) => pairedGains(on(name), variant));
    return {
      type: "bar",
      name: variant,
      x: names,
      y: gains.map(mean),
      error_y: { type: "data", array: gains.map((own) => margin(own) || 0) },
    };
  }),
  {
    y: "gain in test F1",
    caption: "Gains over the same seed without spheres, with 95% intervals",
    size: size,
  },
);
const gainsBy = (
  own: typeof trials,
  chosen: string[],
  score?: (trial: (typeof trials)[number]) => number,
): Record<string, string> =>
  Object.fromEntries(
    chosen.map((variant) => [variant, interval(pairedGains(own, variant, score))]),
  );
const plain = (own: typeof trials): typeof trials =>
  own.filter(({ spheres }) => spheres === "none");
table(
  names.map((name) => ({
    corpus: name,
    "F1 without": spread(plain(on(name)).map(({ f1 }) => f1)),
    ...gainsBy(on(name), variants),
  })),
  { caption: "Test F1, and gains", size: size },
);

// %% [markdown]
// ## Forms and spheres

// %%
const formed = names.filter((name) => pairedGains(on(name), "paper, z").length > 0);
table(
  ["paper", ...others.map(({ variant }) => variant), "ours"].map((variant) => ({
    feature: variant,
    ...Object.fromEntries(formed.map((name) => [name, interval(pairedGains(on(name), variant))])),
  })),
  { caption: "Gains by form", size: size },
);

// %% [markdown]
// ## Which names gain
//
// A name is *seen* if training had it. It is *polysemous* if the corpus gives it more than one type:
// there a word's one vector could mislead.

// %%
const uses = variants.filter((variant) => variant !== "shuffled");
table(
  names.flatMap((name) =>
    Object.keys(on(name)[0].types).map((type) => ({
      corpus: name,
      type,
      "F1 without": mean(plain(on(name)).map(({ types }) => types[type])),
      ...gainsBy(on(name), uses, ({ types }) => types[type]),
    })),
  ),
  { caption: "By type", size: size },
);
const kinds = ["seen", "unseen", "polysemous"] as const;
table(
  names.flatMap((name) =>
    kinds.map((kind) => ({
      corpus: name,
      names: kind,
      "F1 without": mean(plain(on(name)).map((trial) => trial[kind])),
      ...gainsBy(on(name), uses, (trial) => trial[kind]),
    })),
  ),
  { caption: "By kind of name. WNUT-17's test names were chosen to be unseen", size: size },
);

// %% [markdown]
// ## What held
//
// We pool the corpora, and a gain holds if its interval lies above zero.

// %%
const [paper, control, ours] = ["paper", "shuffled", "ours"].map((variant) =>
  pairedGains(trials, variant),
);
const real = control.map((gain, i) => paper[i] - gain);
const unseen = pairedGains(trials, "ours", (trial) => trial.unseen);
const stated = Object.values(published.hypersphere.featureGains).map(
  (gains) => gains?.["BiLSTM-CRF"] ?? NaN,
);
const section = "With and without";
verdicts(
  [
    {
      claim: "The paper's distances improve a BiLSTM-CRF",
      published: phrase`gains of ${stated}`,
      measured: interval(paper),
      holds: aboveZero(paper),
      section: section,
    },
    {
      claim: "They do better than shuffled distances",
      published: "not compared",
      measured: interval(real),
      holds: aboveZero(real),
      section: section,
    },
    {
      claim: "Our use of the spheres improves it",
      measured: interval(ours),
      holds: aboveZero(ours),
      section: section,
    },
    {
      claim: "Ours helps with unseen names",
      measured: interval(unseen),
      holds: aboveZero(unseen),
      section: "Which names gain",
    },
  ],
  { size: size },
);

// %% [markdown]
// ## Things to try
//
// - Add your own corpus, with vectors and a name list for its language.
// - Raise `epochs`. A feature that only speeds up learning loses its gain.
// - Add `{ spheres: "metric", form: "shells" }` as a variant: ours without the new names.
