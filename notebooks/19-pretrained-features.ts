// %% [markdown]
// # Pretrained features
//
// What do LS, Flair, ELMo and BERT know of a word that its one vector does not?
//
// The paper adds its spheres to taggers that have these features. This page looks at each by itself.

// %%
const settings = {
  // For your own language, make the first three with `namesphere pretrain`, and write "flair=FILE".
  ls: "ls" as const,
  flair: "flair" as const,
  elmo: "elmo" as const,
  bert: "bert=bert-base-cased" as const,
  download: false, // true fetches BERT in a quick run too
  words: ["Danube", "Schubert", "Nairobi", "Zeus", "Swahili"],
  // The same word twice as a person, and twice as a place.
  word: "Jordan",
  uses: [
    "In that year Jordan wrote to his wife .",
    "Later , Jordan said that he would resign .",
    "She moved to Jordan in the spring .",
    "The company is based in Jordan , near the border .",
  ],
  seed: 1,
};

// %%
import { distance, mean, MissingDataError, openPretrained, type Pretrained } from "namesphere";
import { range, toUnit } from "namesphere";
import { begin, full, phrase, plot, say, table, verdicts } from "namesphere/notebook";

await begin(settings);

// %% [markdown]
// ## LS: nearness to types
//
// > **The paper says** that its spheres are as good as the far more elaborate LS feature of Ghaddar
// > and Langlais. They mark the names in a text with 120 fine types, and train vectors on the text both
// > as it is and with each name replaced by its type. So types get vectors $x_t$ among the words, and
// > a word's feature is $\cos(x, x_t)$ for each $t$, stretched to reach from −1 to 1.
//
// > **Reconstructed**: WordNet's names and classes mark 16 million words of Wikipedia, where they used
// > Wikipedia's links in all of it. The vectors are plain skip-gram, without character n-grams.

// %%
const ls = await openPretrained(settings.ls);
const cosines = await ls.of(settings.words);
const nearest = (row: Float32Array): string[] =>
  range(row.length)
    .sort((a, b) => row[b] - row[a])
    .slice(0, 4)
    .map((t) => ls.types[t].replaceAll("_", " "));
table(
  settings.words.map((word, i) => ({ word, "nearest types": nearest(cosines[i]) })),
  { caption: phrase`Of ${ls.types.length} types` },
);

// %% [markdown]
// ## Two language models
//
// A language model learns to predict text, so its state holds what it has read. Its *perplexity*,
// $\exp(-\frac1n \sum_i \log P(x_i \mid x_{<i}))$, is the number of choices that it still hesitates between.
//
// - **Flair** predicts characters, with one LSTM forwards and one backwards. A word's feature is the
//   state of each just after it has read the word.
// - **ELMo** predicts words. Filters over its characters give a word a first vector $h_0$, and two
//   LSTMs in each direction give $h_1$ and $h_2$. The tagger learns the mix
//   $\gamma \sum_l \operatorname{softmax}(w)_l \, h_l$.
//
// > **Reconstructed**: the published models read a billion words for weeks. Ours have the same parts,
// > with LSTMs of 196 and 132 in place of 2,048 and 4,096, and read a few million words of Wikipedia.
// > `npm run recipe models` trains them, and stores the perplexity on held-out sentences as it goes.

// %% tags=["cover"]
const models = new Map<string, Pretrained>([
  ["Flair", await openPretrained(settings.flair)],
  ["ELMo", await openPretrained(settings.elmo)],
]);
await plot(
  [...models].map(([name, { history }]) => ({
    name: `${name}, per ${name === "Flair" ? "character" : "word"}`,
    x: history.map(({ tokens }) => tokens),
    y: history.map(({ perplexity }) => perplexity),
  })),
  {
    x: "tokens read",
    y: "perplexity",
    caption: "Held-out perplexity",
    size: "stored with the models",
    layout: { yaxis: { type: "log", dtick: 1 } },
  },
);

// %% [markdown]
// ## BERT
//
// BERT is a transformer that was trained to fill in hidden words. We use the published weights, frozen.
// It cuts words into pieces, and a word's feature is the state of its first piece, averaged over the
// twelve layers. The weights take 436 MB, and are downloaded once.

// %%
try {
  models.set("BERT", await openPretrained(settings.bert, { download: full || settings.download }));
} catch (error) {
  if (!(error instanceof MissingDataError)) throw error;
  say`**BERT is skipped**: ${error.message}. Set <code>download</code>, or run with <code>--full</code>.`;
}

// %% [markdown]
// ## A word in its context
//
// A lookup table would give the word the same vector in all four sentences, and every cosine would be 1.

// %%
const likeness = new Map<string, number[][]>();
for (const [name, model] of models) {
  const rows: Float32Array[] = [];
  for (const tokens of settings.uses.map((use) => use.split(" ")))
    rows.push(toUnit((await model.of(tokens))[tokens.indexOf(settings.word)]));
  likeness.set(
    name,
    rows.map((a) => rows.map((b) => 1 - distance(a, b) ** 2 / 2)),
  );
}
const senses = [...likeness].map(([model, c]) => ({
  model,
  "same sense": mean([c[0][1], c[2][3]]),
  "other sense": mean([c[0][2], c[0][3], c[1][2], c[1][3]]),
}));
table(senses, { caption: phrase`Mean cosine between uses of ${settings.word}` });

// %% [markdown]
// ## What held

// %%
const ends = (name: string): number[] =>
  [1, -1].map((at) => models.get(name)?.history.at(at)?.perplexity ?? NaN);
verdicts([
  ...["Flair", "ELMo"].map((name) => ({
    claim: `Our ${name}'s held-out perplexity keeps falling after the first stage`,
    measured: phrase`from ${ends(name)[0]} to ${ends(name)[1]}`,
    holds: ends(name)[1] < ends(name)[0],
    section: "Two language models",
  })),
  ...["Flair", "ELMo", "BERT"].map((name) => {
    const own = senses.find(({ model }) => model === name);
    return {
      claim: `${name} puts two uses of one sense nearer than uses of two senses`,
      measured: own ? phrase`${own["same sense"]} against ${own["other sense"]}` : "–",
      holds: own ? own["same sense"] > own["other sense"] : "needs the weights",
      section: "A word in its context",
    };
  }),
]);

// %% [markdown]
// ## Things to try
//
// - Take another word with two senses, such as *Washington*. Four sentences are an example, not a test.
// - Set `bert` to `"bert=bert-base-multilingual-cased"`, and write the sentences in two languages.
