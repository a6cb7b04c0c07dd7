// %% [markdown]
// # Little data
//
// What are the spheres worth to someone who has tagged only a few pages?

// %% tags=["setup"]
const settings = {
  tasks: [
    {
      name: "EWT",
      train: "ewt/en_ewt-ud-train.iob2",
      dev: "ewt/en_ewt-ud-dev.iob2",
      test: "ewt/en_ewt-ud-test.iob2",
      types: ["PER", "LOC", "ORG"],
      vectors: "glove",
      names: "wordnet",
    },
    {
      name: "Indonesian",
      train: "idner-news/train.txt",
      dev: "idner-news/dev.txt",
      test: "idner-news/test.txt",
      vectors: "indonesian",
      // There is no Indonesian name list: the spheres are fitted in English, and mapped.
      names: "wordnet",
      mapped: { vectors: "english", pairs: "english-indonesian" },
    },
  ],
  seed: 1,
};

// %% tags=["setup"]
import { mean, pairedGains, range, taggingExperiment } from "namesphere";
import { type TaggingSettings, type TaggingTask } from "namesphere";
import {
  aboveZero,
  begin,
  interval,
  orSample,
  phrase,
  plot,
  runTrials,
  spread,
} from "namesphere/notebook";
import { table, verdicts } from "namesphere/notebook";

await begin(settings);
const wanted = settings.tasks.flatMap(({ train, dev, test }) => [train, dev, test]);
const [found] = await orSample(wanted, ["english.conll"]);
const sample = { name: "sample", train: found, dev: found, test: found };
const tasks: TaggingTask[] =
  found === wanted[0] ? settings.tasks : [{ ...sample, vectors: "glove", names: "wordnet" }];

// %% [markdown]
// ## The experiment
//
// > **The paper says** that its feature helps on 0.2 to 1.0 of CoNLL-2003's unique entities, and most
// > below 0.6.
//
// > **Reconstructed**: on EWT, which is open, we draw sentences until they hold that share of the distinct names.
//
// > **Our addition**: we go on down to 50 sentences. The dev set shrinks too, to a quarter of the
// > training set but at least 200 sentences. Each seed draws other sentences.
//
// The variants are those of [the sphere feature](15-the-sphere-feature.ipynb). At 200 sentences a
// control shuffles ours, so that its new names are random words.

// %% tags=["sweep"]
type Use = Pick<TaggingSettings, "variant" | "spheres" | "form" | "shuffled">;
type Amount = Pick<TaggingSettings, "sentences" | "share" | "epochs">;
const uses: Use[] = [
  { variant: "none", spheres: "none" },
  { variant: "paper", spheres: "paper", form: "raw" },
  { variant: "ours", spheres: "metric" },
];
const control: Use = { variant: "ours, shuffled", spheres: "metric", shuffled: true };
const plan = (task: TaggingTask, amount: Amount, seeds: number, chosen = uses): TaggingSettings[] =>
  range(seeds).flatMap((i) =>
    chosen.map((use) => ({ ...use, ...amount, task, seed: settings.seed + i })),
  );
const { live, stored, largest } = await runTrials(taggingExperiment, {
  name: "16-amounts",
  quick: plan(tasks[0], { sentences: 200, epochs: 12 }, 1, [uses[0], uses[2]]),
  full: tasks.flatMap((task, t) => [
    ...(t > 0 ? [] : [0.2, 0.4, 0.6, 0.8]).flatMap((share) => plan(task, { share, epochs: 4 }, 3)),
    ...(t > 0 ? [] : plan(task, { epochs: 4 }, 5)),
    ...[50, 100, 400].flatMap((sentences) => plan(task, { sentences, epochs: 30 }, 3)),
    ...plan(task, { sentences: 200, epochs: 30 }, 8, [...uses, control]),
  ]),
});
if (stored)
  table(
    live.trials.map(({ variant, trained, f1 }) => ({
      spheres: variant,
      sentences: trained,
      F1: f1,
    })),
    { caption: "One pair, trained just now for a few epochs" },
  );

// %% [markdown]
// ## Down to 50 sentences

// %% tags=["cover"]
const { trials, size } = largest;
type Trials = typeof trials;
const groups = (own: Trials, amountOf: (trial: Trials[number]) => number): [number, Trials][] =>
  [...new Set(own.map(amountOf))]
    .sort((a, b) => a - b)
    .map((amount) => [amount, own.filter((trial) => amountOf(trial) === amount)]);
const scores = (own: Trials, variant: string): number[] =>
  own.filter((trial) => trial.variant === variant).map(({ f1 }) => f1);
async function show(curve: [number, Trials][], axis: string, caption: string): Promise<void> {
  if (curve.length === 0) return;
  const x = curve.map(([amount]) => amount);
  await plot(
    uses.map(({ variant }) => ({
      name: variant,
      x,
      y: curve.map(([, own]) => mean(scores(own, variant))),
    })),
    {
      x: axis,
      y: "test F1",
      caption,
      size: size,
      layout: { xaxis: { tickvals: x, type: x[0] > 1 ? "log" : "linear" } },
    },
  );
  table(
    curve.map(([amount, own]) => ({
      [axis]: amount,
      seeds: scores(own, "none").length,
      "F1 without": spread(scores(own, "none")),
      paper: interval(pairedGains(own, "paper")),
      ours: interval(pairedGains(own, "ours")),
    })),
    { caption: `${caption}: gains`, size: size },
  );
}
const few = (task: TaggingTask): Trials =>
  trials.filter((trial) => trial.task.name === task.name && trial.sentences);
for (const task of tasks)
  await show(
    groups(few(task), ({ sentences }) => sentences ?? 0),
    "sentences",
    task.name,
  );

// %% [markdown]
// ## The paper's curve
//
// These runs are short, at four epochs each, and only a full run has them.

// %%
const shares = groups(
  trials.filter(({ sentences }) => !sentences),
  ({ share }) => share ?? 1,
);
await show(shares, "share of the names", tasks[0].name);

// %% [markdown]
// ## What held

// %%
const fifth = pairedGains(shares[0]?.[1] ?? [], "paper");
const whole = pairedGains(shares.at(-1)?.[1] ?? [], "paper");
const section = "Down to 50 sentences";
verdicts(
  [
    {
      claim: "The paper's distances help, and help more, with a fifth of the names",
      published: "concluded",
      measured: `${interval(fifth)}; with all, ${interval(whole)}`,
      holds: mean(fifth) <= mean(whole) ? false : aboveZero(fifth),
      section: "The paper's curve",
    },
    ...tasks.flatMap((task) => {
      const own = few(task).filter(({ sentences }) => sentences === 200);
      const [paper, ours, shuffled] = ["paper", "ours", control.variant].map((variant) =>
        pairedGains(own, variant),
      );
      return [
        {
          claim: `${task.name}, 200 sentences: the paper's distances help`,
          published: "assumed",
          measured: interval(paper),
          holds: aboveZero(paper),
          section: section,
        },
        {
          claim: `${task.name}, 200 sentences: ours gains 2 or more`,
          measured: phrase`${interval(ours)}; shuffled, ${interval(shuffled)}`,
          holds: ours.length > 2 && mean(ours) < 2 ? false : aboveZero(ours),
          section: section,
        },
      ];
    }),
  ],
  { size: size },
);

// %% [markdown]
// ## Things to try
//
// - Read off the curve how many tagged sentences the spheres are worth.
// - Put in your own language: vectors from `namesphere embed`, 24 pairs a type, and 200 sentences.
