// %% [markdown]
// # Taught by translation
//
// How good a tagger can a language get from some translated sentences, and no tags of its own? We build `learn`,
// and judge it on news in seven African languages, two of them translated from French and one without capitals.
//
// ![Translations go through a teacher, projection and the mending of labels to a first student. It labels raw text, leaning towards names, and the next student learns from both.](diagrams/5.2-stages.svg)
//
// *The stages of `learn`. Projection, which comes from the Ewondo paper, is amber.*
//
// Far more languages have translations than have tagged text, so this is the method that we would hand to
// someone who needs a tagger today. [Chapter 5.1](5.1-a-language-with-no-labels.ipynb) tried the plain recipe of
// tagging the English, projecting and training, and found that each step passes its mistakes on. Here we take those
// mistakes one at a time.
//
// After this chapter you will be able to train on labels that admit doubt, choose settings so that they carry over to
// a language that you have not seen, and make a tagger for a language of your own.
//
// ## In the papers
//
// This chapter reproduces nothing. It takes projection from Mbouopda and Melatagia, and the rest is our addition.
// We first work at a small size on Zulu, with no downloaded model.

// %% tags=["setup"]
const settings = {
  parallel: "mafand-zul/train.json", // English or French sentences with their translations
  text: "masakhaner-zul/train.txt", // raw text; a corpus gives its words without their tags
  dev: "masakhaner-zul/dev.txt", // true tags, only to judge by
  sentences: 1200, // of the translations, and of the text
  teacher: "english", // or "dslim/bert-base-NER", a download of 430 MB
  encoder: "none", // or "xlm-roberta-base", 1.1 GB
  seed: 1,
};

// %% Imports, and the data sets tags=["setup", "fold"]
import { DataFrame } from "danfojs-node";
import { type Corpus, learn, type LearnStage, learningExperiment, mean } from "namesphere";
import type { F1Estimate } from "namesphere";
import { type LearningResult, type LearningSettings, openCorpus, openParallel } from "namesphere";
import { margin, openSentences, openTagger, project, published, Random } from "namesphere";
import { learningControlExperiment, range, spanErrors, tokenise } from "namesphere";
import { aboveZero, allOf, begin, check, type Claim, controls } from "namesphere/notebook";
import { finding, flatRows, interval, orSample, phrase, pivot, plot } from "namesphere/notebook";
import { runTrials, say, sentences, table, verdicts } from "namesphere/notebook";

await begin(settings);
const given = [settings.parallel, settings.text, settings.dev];
const [first, second] = await orSample(given, ["english.conll", "french.conll"]);
const real = first === given[0];
const random = new Random(settings.seed);
const translations = random.sample(
  await openParallel(real ? [first] : [first, second]),
  settings.sentences,
);
const text = random.sample(await openSentences([second]), settings.sentences);
const dev = await openCorpus(real ? settings.dev : second);

// %% [markdown]
// ## A teacher, and projection
//
// English has good taggers. One of them, the *teacher*, tags the English side, and
// [word alignment](3.3-better-projection.ipynb) carries each name over to the translation. The tagger that will
// learn from the result is the *student*. Let us do the first two stages for a few hundred pairs, and look at
// what the student would be told.

// %%
const some = translations.slice(0, 400);
const teacher = await openTagger(settings.teacher);
const english = await teacher.tag(some.map(({ source }) => ({ tokens: tokenise(source) })));
const untagged = some.map(({ target }) => ({ tokens: tokenise(target) }));
const projected = project(english, untagged);

// %% tags=["quotes-corpus"]
const shown = range(english.length)
  .filter((s) => english[s].spans.length > 1 && english[s].tokens.length < 20)
  .slice(0, 4);
sentences(
  { teacher: shown.map((s) => english[s]), projected: shown.map((s) => projected[s]) },
  { caption: "Model-labelled pairs" },
);

// %% [markdown]
// Zulu puts its grammar in front of a name, and keeps the capital inside: Zuma is *uZuma*, and "in Durban" is
// *eThekwini*. Alignment copes with much of this, but some names do not arrive, and others are guesses. Each
// projected name has a *confidence* from 0 to 1, so we can count them.

// %%
const taught = english.flatMap(({ spans }) => spans).length;
const arrived = projected.flatMap(({ spans }) => spans.filter(({ source }) => source));
const sure = arrived.filter(({ confidence }) => confidence >= 0.5);
say`The teacher found ${taught} names. Of those, ${arrived.length} were projected, and ${sure.length} with a confidence of a half or more.`;

// %% [markdown]
// And this count cannot see the names that the teacher itself missed.
//
// ## Labels that admit doubt
//
// A lost name does more harm than it seems to. It becomes the tag O, "no name", and so it teaches the student to
// lose names too. We would rather say nothing about such a word. A label that leaves some words *unlabelled* is called
// a *partial label*. How can a model learn from one?
//
// ![A full label allows one of the eight paths through the tags of three words. A label that leaves the last word unlabelled allows two.](diagrams/5.2-open-label.svg)
//
// The student is a conditional random field, or CRF, as in [chapter 4.1](4.1-a-tagger-from-its-parts.ipynb). It
// counts the *features* $f(y)$ of a path of tags $y$, such as how many capitalised words it calls names. With
// weights $w$, the path has the score $s(y) = w \cdot f(y)$, and a probability in proportion to $e^{s(y)}$. A full
// label is one path, and training raises its probability. A partial label is the set $A$ of all paths that it
// allows, and after Tsuboi et al. we raise the probability of the set:
//
// $$P(A) = \frac{\sum_{y \in A} e^{s(y)}}{\sum_{y} e^{s(y)}}$$
//
// The logarithm of each sum has a mean of $f$ as its gradient, with the paths weighted by their probability. So
//
// $$\nabla_w \log P(A) = \mathbb{E}[f \mid y \in A] - \mathbb{E}[f].$$
//
// The weights move from what the model expects towards what it expects once it has seen the label. At an unlabelled word
// the two hardly differ, and so that word teaches next to nothing.
//
// Take *uZuma ubone uMbeki*, "Zuma saw Mbeki", and suppose that only the first name was projected. Let the model have
// a single feature: the number of words whose tag agrees with their capital. Each word then agrees with the
// probability $p = e^w / (1 + e^w)$. The faulty label "name, O, O" has two agreements and one clash, so its
// probability is $p^2 (1 - p)$. If *uMbeki* is unlabelled, its two cases add up to 1, which leaves $p^2$. At $w = \ln 3$
// we have $p = 3/4$, and so $9/64$ and $9/16$. The code sums over all eight paths instead.
//
// The library's code for this section is `gradientOf` in `lib/tagging/linear/train.ts`.

// %%
const capitals = [1, 0, 1];
const paths = range(8).map((bits) => range(3).map((word) => (bits >> word) & 1));
function probability(label: (number | "unlabelled")[], weight: number): number {
  const score = (path: number[]): number =>
    weight * path.filter((tag, i) => tag === capitals[i]).length;
  const total = (set: number[][]): number =>
    set.reduce((sum, path) => sum + Math.exp(score(path)), 0);
  const allowed = paths.filter((path) =>
    label.every((tag, i) => tag === "unlabelled" || tag === path[i]),
  );
  return total(allowed) / total(paths);
}
check("the faulty label", probability([1, 0, 0], Math.log(3)), 9 / 64);
check("the partial label", probability([1, 0, "unlabelled"], Math.log(3)), 9 / 16);

// %% Draw both probabilities against the weight tags=["fold"]
const weights = range(41).map((i) => i / 10);
const curveOf = (name: string, last: 0 | "unlabelled"): Record<string, unknown> => ({
  name,
  x: weights,
  y: weights.map((weight) => probability([1, 0, last], weight)),
});
await plot([curveOf("uMbeki is unlabelled", "unlabelled"), curveOf("uMbeki is no name", 0)], {
  x: "weight of a capital",
  y: "probability of the label",
  caption: "What each label teaches",
  layout: { height: 340 },
});

// %% [markdown]
// Training climbs these curves. The faulty label peaks at $p = 2/3$, so it teaches the student that a capital is wrong
// one time in three. The partial label lets the weight grow.
//
// Which words should be unlabelled? If all were, there would be nothing to learn.
//
// > **Our addition**: a name is trusted if both the teacher and the aligner are fairly sure of it, and is otherwise
// > unlabelled. So is a capitalised word without a tag, if its sentence lost a name on the way, or if the same word
// > is often tagged elsewhere. Every other word is no name.
//
// ## Where a name starts and ends
//
// A name counts only if both of its ends are right, and projection often gets one wrong. Three stages mend the
// ends. They must serve any language, so none has a word list. Each counts over the whole text instead.
//
// **Long names.** *United Nations* is *Umoja wa Mataifa* in Swahili, and alignment often finds only the last word.
// The English name has two capitalised words and its projection has one, so there is room for one more. The name
// takes in a capitalised neighbour, and may step over a small word such as *wa* if that is seen inside other names.
//
// **Head words.** *Kano State* is *jihar Kano* in Hausa. Projection finds *Kano* and leaves out *jihar*, which has no
// capital, so the English *State* is left over. Once, that is an accident. But if *State* is left over with three
// different names after *jihar*, then *jihar* must translate it, and joins the name.
//
// **Titles.** Zulu's *uMnuz* (Mr) has a capital and stands before a person, so it ends up inside the name. How can
// counts tell it from a first name? Both open many different runs of capitalised words. But after a first name one
// more word is enough, while a title is often followed by two, a full name. And a title hardly ever closes a run.
// Let us count that.

// %%
const lines = [
  ...text.map((tokens) => tokens.join(" ")),
  ...translations.map(({ target }) => target),
];
// Starting at a capital drops the prefix: "uMnuz Jacob Zuma" gives "Mnuz Jacob Zuma".
const written = lines.flatMap((line) => line.match(/\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+)+/gu) ?? []);
const runs = [...new Set(written)].map((run) => run.split(" "));
function habitsOf(word: string): { opens: number; fullShare: number; closes: number } {
  const opened = runs.filter((run) => run[0] === word);
  const fullShare = opened.filter((run) => run.length > 2).length / opened.length;
  return {
    opens: opened.length,
    fullShare,
    closes: runs.filter((run) => run.at(-1) === word).length,
  };
}

// %% [markdown]
// A title opens at least five different runs, has a full name after it in 60% of them, and closes at most a tenth as
// many. With twenty runs as evidence, 40% will do.

// %%
function isTitle({ opens, fullShare, closes }: ReturnType<typeof habitsOf>): boolean {
  return opens >= 5 && fullShare >= (opens >= 20 ? 0.4 : 0.6) && closes <= 0.1 * opens;
}
const openers = [...new Set(runs.map(([word]) => word))]
  .map((word) => ({ word, ...habitsOf(word), title: isTitle(habitsOf(word)) }))
  .sort((a, b) => b.opens - a.opens);
table(openers.slice(0, 8), { caption: "The words that open the most different runs" });

// %% [markdown]
// The rule finds *Mnuz* with no knowledge of Zulu, and the table shows its limits too. It misses *Nksz* (Miss) and
// *Nkk* (Mrs), which often have only a surname after them, and *Dkt* (Dr) is on the edge. It wrongly catches
// *National*, which opens long names of organisations. That does little harm, since titles are cut only off people.
// The library has the same rule, with more care over what makes a run.
//
// Two more stages need no counting. **The calendar.** Months and weekdays have capitals and stand after *in*, so they pass
// for places. Every computer knows them in some 250 languages, to print dates. `learn` takes each calendar of
// which the text has ten words or more, and a lone word from it is no name.
//
// **Commas.** Translators keep the comma of "the governor of Kano, Abdullahi Ganduje", and Hausa's journalists leave it out. A
// student that has only seen the comma then finds one long person. So it is shown such sentences both ways.
//
// ## The student
//
// The real student has a weight for each prefix, stem, ending and neighbour of a word, and for how the whole text
// writes it. The *stem* starts at the inner capital, so what is learned from *uZuma* also serves for *kaZuma*. In
// training, the features that tell which name a word is are often hidden, so that the student must learn from
// shape and context as well. It is a linear model, which trains in seconds, and it sums over paths by dynamic
// programming where we listed them.
//
// The student gives each possible name a probability. How high must that be for the name to be reported? One half
// is the natural guess, and it is too high. With $C$ right names among $N$ reported, and $G$ true ones, F1 is
// $F = 2C/(N + G)$. One more name that is right with the probability $p$ adds $2p$ above the line, on average, and
// 1 below it. That is a gain if
//
// $$\frac{2C + 2p}{N + G + 1} > \frac{2C}{N + G}, \quad\text{that is, if}\quad p > \frac{F}{2}.$$
//
// With 70 right of 100 reported, and 100 true, F1 is 0.7. A guess with $p = 0.35$ gives $140.7/201$, which is 0.7
// again. So a tagger of about this quality should report every name above 0.35, and ours does.
//
// The library's code for this section is `candidatesOf` in `lib/tagging/linear/spans.ts`.

// %%
const f1After = (right: number, reported: number, truth: number, p: number): number =>
  (2 * (right + p)) / (reported + 1 + truth);
check("a guess at 0.35 breaks even", f1After(70, 100, 100, 0.35), 0.7);

// %% [markdown]
// ## The student's own labels
//
// The translations hold only some of a language's names, and raw text has the rest. So the first student labels
// that text, and a second one learns from those labels too. This is *self-training*. It sounds circular, but it can
// work: the student knows a new name by a telling context in one sentence, learns its stem there, and then knows
// it in a sentence with no clue. The danger is that it also learns its own misses. So it keeps only what it is sure
// of, and leaves the rest unlabelled.
//
// That is not enough where the raw text differs from the translations. Our Zulu translators write *ase-Portugal*, and
// Zulu newspapers *ePortugal*, so the first student is timid in the newspapers, and would teach its timidity. Can we
// see that without a label? Count how many of the capitalised words it believes to be in names. In the translations
// that is about three in four. If it is far fewer in the raw text, the likelier cause is the student, and not the text.
//
// So we add one number, the *lean* $b$, to the log-odds of every capitalised word. A probability $p$ becomes
//
// $$p' = \frac{p\,e^b}{p\,e^b + 1 - p},$$
//
// and we raise $b$ from 0 until the mean of $p'$ reaches the share in the translations. Take four words with the
// probabilities 0.9, 0.6, 0.3 and 0.2, whose mean is a half. With $b = 1.5$ the odds grow 4.5 times, and the mean is 0.76.
//
// The library's code for this section is `leaningMarginals` in `tools/learn/lean.ts`.

// %%
const leaned = (p: number, lean: number): number =>
  (p * Math.exp(lean)) / (p * Math.exp(lean) + 1 - p);
const beliefs = [0.9, 0.6, 0.3, 0.2];
const shareAt = (lean: number): number => mean(beliefs.map((p) => leaned(p, lean)));
check("a lean of 1.5 gives three in four", shareAt(1.5), 0.76, 0.005);
const labelOf = (p: number): string => (p > 0.45 ? "a name" : p > 0.15 ? "unlabelled" : "no name");
await controls(
  { lean: { label: "the lean", value: 0, min: 0, max: 3, step: 0.25 } },
  ({ lean }) => {
    say`The share of names is ${shareAt(lean)}, and the four words are: ${beliefs.map((p) => labelOf(leaned(p, lean)))}.`;
  },
);

// %% [markdown]
// A student that is bold enough gets no lean. A script without capitals has no such share to compare, so there every
// word gets a lean of 1.5. The labelling and training are then done a second time, by the better student.
// With little raw text, the student labels the translations too, with a lean of 1, and so finds names that projection lost.
//
// ## All stages together
//
// `learn` runs these stages in one call, and reports what each one found. The dev sentences have true tags, but it
// learns nothing from them.

// %% tags=["local"]
const student = await learn({ translations: translations, text: text }, { ...settings, dev: dev });
table(
  student.findings.map(({ stage, names, summary }) => ({ stage, summary, ...names })),
  { caption: "How many names each stage gave" },
);
const titles = student.findings.find(({ stage }) => stage === "titles")?.examples ?? [];
say`The titles that it found: ${titles}.`;

// %% [markdown]
// Those are counts of guesses, and say nothing of accuracy. For that we need the true tags.

// %% tags=["local"]
const rivals = { "capitals as people": student.score?.capitals, learn: student.score?.tagger };
const onDev = Object.entries(rivals).map(([tagger, score]) => {
  return { tagger, precision: score?.precision, recall: score?.recall, F1: score?.f1 };
});
table(onDev, { caption: "On the dev sentences" });

// %% Some of the student's mistakes tags=["quotes-corpus", "local", "fold"]
const known = (corpus: Corpus): Corpus =>
  corpus.map(({ tokens, spans }) => ({
    tokens,
    spans: spans.filter(({ type }) => student.tagger.types.includes(type)),
  }));
const mistakes = spanErrors(known(dev), await student.tagger.tag(dev));
table(
  random.sample(mistakes, 10).map(({ kind, gold, predicted }) => ({
    kind,
    true: gold && `${gold.text} (${gold.type})`,
    found: predicted && `${predicted.text} (${predicted.type})`,
  })),
  { caption: "Mistakes, drawn at random" },
);

// %% [markdown]
// A few seconds and no Zulu tag have given us a tagger that is far better than the rule of capitals, and far from
// perfect. It is one small run, so a point or two means little.
//
// ## The full method
//
// At full size, `learn` has two large helpers. The teacher is BERT. And the student also reads each word's *state*
// in XLM-R: a vector for the word in its sentence, from an *encoder* that was pretrained on many languages. The
// encoder stays frozen, which means that we do not train it. It has seen Amharic, Hausa and Swahili, but none of the other four.
// It cuts *uZuma* into sub-words, of which the first is only the prefix, so a word's state is the mean of them all.
//
// Bambara and Ghomala are translated from French, which BERT does not read. But XLM-R gives *Paris* much the same
// state in a French sentence as in an English one. So we train a student on tagged English, let it tag the French,
// and have a French teacher that has never seen a French tag.
//
// The translations are MAFAND-MT's news, and the raw text is MasakhaNER's training part without its
// tags. Its test part judges, by span F1 over PER, LOC and ORG. One setting serves all languages, and it was chosen on
// their dev parts. But the rules for prefixes and titles were written after reading mistakes on Zulu's test part, so
// Zulu's score is not a held-out one.
//
// `learn` runs with three seeds, and each other variant with one. A score's ± is a 95% interval that covers both the
// seeds and the chance of the test sentences. A gain's interval is over the languages, since it is to other
// languages that a claim must carry.

// %% The trials tags=["sweep", "fold"]
const shared = { Hausa: "hau", Swahili: "swa", Yoruba: "yor", Zulu: "zul" };
const codes = { Amharic: "amh", Bambara: "bam", Ghomala: "bbj", ...shared };
const news = Object.entries(codes).map(([language, code]) => ({
  language,
  parallel: (["amh", "swa"].includes(code) ? ["dev", "test"] : ["train", "dev", "test"]).map(
    (part) => `mafand-${code}/${part}.json`,
  ),
  text: `masakhaner-${code}/train.txt`,
  dev: `masakhaner-${code}/dev.txt`,
  test: `masakhaner-${code}/test.txt`,
}));
const mending: LearnStage[] = ["long-names", "open-labels", "titles", "head-words", "calendar"];
const stages: LearnStage[] = [...mending, "commas", "self-training"];
const seeds = range(3).map((i) => settings.seed + i);
const variants = [
  ...seeds.map((seed) => ({ variant: "learn", recased: true, corrections: 100, seed })),
  ...stages.map((stage) => ({ variant: `without ${stage}`, without: [stage] })),
];
const offline = { variant: "no downloaded model", teacher: "english", encoder: "none" };

const withBible = ["Swahili", "Zulu"];
const two = news.filter(({ language }) => withBible.includes(language));
const texts = two.map(({ language, text, test }) => ({ language, text, test }));
const bibleOf = (language: string): string => `bibles/${language}-NT.xml`;
const pairs = news.map(({ language, parallel, dev, test }) => ({ language, parallel, dev, test }));

type Part = Partial<LearningSettings>;
const crossed = (data: Part[], kinds: Part[]): LearningSettings[] =>
  data.flatMap((one) =>
    kinds.map((kind) => ({ seed: settings.seed, ...one, ...kind }) as LearningSettings),
  );
const plan = [
  ...crossed(news, variants),
  ...crossed(pairs, [{ variant: "no raw text" }]),
  ...crossed(
    pairs.flatMap((data) =>
      withBible.includes(data.language) ? { ...data, bibleAsText: bibleOf(data.language) } : [],
    ),
    [{ variant: "a Bible as raw text" }],
  ),
  ...crossed(
    texts.map((data) => ({ ...data, bible: bibleOf(data.language) })),
    [{ variant: "a Bible" }],
  ),
  ...crossed(texts, [{ variant: "raw text alone" }, { variant: "a list", listed: 100 }]),
  ...crossed(two, [offline]),
];
const controlPlan = news.flatMap(({ language, test }) =>
  (["teacher", "English tags"] as const).map((control) => ({ language, control, test })),
);
const files = [
  ...news.flatMap(({ parallel, text, dev: tuning, test }) => [...parallel, text, tuning, test]),
  ...withBible.map(bibleOf),
];
const complete = (await orSample(files, ["english.conll"]))[0] === files[0];
const { largest } = await runTrials(learningExperiment, {
  name: "learning",
  quick: [],
  full: complete ? plan : [],
});
const { largest: ofControls } = await runTrials(learningControlExperiment, {
  name: "learning-controls",
  quick: [],
  full: complete ? controlPlan : [],
});
const { size } = largest;

// %% Means over languages, and the rows of our tables tags=["fold"]
type Measure = (trial: LearningResult) => number;
const languages = Object.keys(codes);
const compared = Object.keys(shared);
const trialsOf = (variant: string, language: string): LearningResult[] =>
  largest.trials.filter((trial) => trial.variant === variant && trial.language === language);
/** A value for each of the chosen languages: the mean over its seeds. */
const scores = (variant: string, chosen: string[], measure: Measure = ({ f1 }) => f1): number[] =>
  chosen
    .map((language) => trialsOf(variant, language).map(measure))
    .filter((values) => values.length > 0)
    .map(mean);
const meanOf = (values: number[]): string => (values.length > 0 ? mean(values).toFixed(1) : "–");
function row(name: string, cell: (chosen: string[]) => string, columns = languages): object {
  return {
    "": name,
    ...Object.fromEntries(columns.map((language) => [language, cell([language])])),
    mean: cell(columns),
  };
}
const ours = (name: string, variant: string, measure?: Measure, columns?: string[]): object =>
  row(name, (chosen) => meanOf(scores(variant, chosen, measure)), columns);
/** The errors of seeds, sentences and languages are independent, so their squares add up. */
function withInterval(byLanguage: F1Estimate[][]): string {
  if (byLanguage.some((trials) => trials.length === 0)) return "–";
  const f1s = byLanguage.map((trials) => trials.map(({ f1 }) => f1));
  const margins = byLanguage.map((trials, i) =>
    Math.hypot(mean(trials.map(({ sentenceMargin }) => sentenceMargin)), margin(f1s[i]) || 0),
  );
  return `${meanOf(f1s.map(mean))} ± ${(Math.hypot(...margins) / margins.length).toFixed(1)}`;
}
const estimated = (name: string, variant: string, columns?: string[]): object =>
  row(name, (chosen) => withInterval(chosen.map((one) => trialsOf(variant, one))), columns);

// %% Draw our scores beside the published ones tags=["cover", "fold"]
const { systems } = published.noLabels;
const theirs = (system: string, chosen: string[]): number[] =>
  chosen.map((language) => systems[system][language] ?? NaN);
await plot(
  [
    ...Object.keys(systems).map((name) => ({
      name: `published: ${name}`,
      y: theirs(name, compared),
    })),
    { name: "our learn", y: scores("learn", compared) },
  ].map((trace) => ({ ...trace, type: "bar", x: compared })),
  { y: "test F1", caption: "Taggers made without a tag of the language", size: size },
);

// %% The same in numbers tags=["fold"]
table(
  [
    ...Object.keys(systems).map((name) =>
      row(
        `published: ${name}`,
        (chosen) => meanOf(theirs(name, chosen).map((f1) => f1 + 1e-6)),
        compared,
      ),
    ),
    estimated("learn", "learn", compared),
    ...Object.entries(published.supervised.systems).map(([name, f1]) =>
      row(
        `ceiling: ${name}, on true tags`,
        ({ length }) => (length > 1 ? f1.toFixed(1) : "–"),
        compared,
      ),
    ),
  ],
  { caption: "Test F1 beside published systems", size: size },
);

// %% [markdown]
// The comparison is not one of equals, so it sets no record. The published systems fine-tune the encoder mDeBERTa on
// GPUs: on English CoNLL-2003 itself, or on its machine translation with projected tags. We have thousands of human
// translations of news, and raw text from the judge's own sources, but train only a linear model. All rows leave dates out.
//
// Our whole lead is Yoruba, where the published systems do badly. In each of the other three, the best published
// figure is a little above ours, though inside our interval. And all stay far below the ceilings, which had thousands of true tags.
//
// What do the translations buy, then? Two *controls* use our own models without them. One runs the English teacher on
// the language as if it were English. The other is our student, trained on English tags alone.

// %% All seven languages, beside the controls tags=["fold"]
const controlOf = (control: string, language: string): F1Estimate[] =>
  ofControls.trials.filter((trial) => trial.control === control && trial.language === language);
const controlRow = (name: string, control: string): object =>
  row(name, (chosen) => withInterval(chosen.map((language) => controlOf(control, language))));
table(
  [
    ours("capitals as people", "learn", ({ capitals }) => capitals),
    controlRow("the teacher itself", "teacher"),
    controlRow("English tags on the encoder", "English tags"),
    estimated("learn, no raw text", "no raw text"),
    estimated("learn", "learn"),
    ours("learn, 100 corrections", "learn", ({ corrected }) => corrected ?? NaN),
  ],
  { caption: "Test F1 in seven languages", size: size },
);
const total = (measure: Measure): number =>
  scores("learn", languages, measure).reduce((sum, count) => sum + count, 0);
const dropped = languages.flatMap((language) =>
  scores("learn", [language], (trial) => trial.dropped).flatMap((pairs) =>
    pairs > 0 ? `${pairs.toLocaleString("en")} in ${language}` : [],
  ),
);
if (largest.trials.length > 0)
  say`We dropped each translation that holds a test or dev sentence: ${dropped}. Of ${total((trial) => trial.sentences)} test sentences, ${total((trial) => trial.inText)} are also in the raw text.`;

// %% How much of the raw text is also translated tags=["local", "fold"]
const lettersOf = (line: string): string =>
  line
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
const overlaps: string[] = [];
for (const { language, parallel, text: raw } of complete ? news : []) {
  const parts = await Promise.all(parallel.map((file) => openParallel([file])));
  const translated = new Set(parts.flat().map(({ target }) => lettersOf(target)));
  const all = await openSentences([raw]);
  const both = all.filter((tokens) => translated.has(lettersOf(tokens.join(""))));
  if (both.length > all.length / 100)
    overlaps.push(phrase`${both.length} of ${all.length} in ${language}`);
}
if (complete)
  say`The two data sets share sources, so many sentences of the raw text are among the translations: ${overlaps}.`;

// %% [markdown]
// The second control is the one to beat, and it shows what the encoder knows. In Swahili it is as good as `learn`, so there the
// translations buy nothing. In the four languages that XLM-R has not seen, and in Amharic's script, they buy 17 to 37 points.
//
// Yoruba's interval is wide, and one word is much of the reason. Its corpus comes from the newspaper *Àṣejèrè*, which names itself
// again and again. Whether the student takes that for an organisation or a person turns on the seed, and moves the dev score by
// seven points. One run of such a benchmark can mislead.
//
// The row of corrections shows what a little of a speaker's time could buy. `learn` writes a page that asks about the names
// which matter most, and here 100 of them are answered. The answers are simulated from the raw text's true tags, one
// for each name, so this reviewer never errs.

// %% The claims tags=["fold"]
const lead = scores("learn", compared).map((f1, i) => f1 - theirs("T-Projection", compared)[i]);
const corrected = scores("learn", languages, ({ corrected: after = NaN, f1 }) => after - f1);
const bestControl = (language: string): number =>
  Math.max(...ofControls.trials.flatMap((trial) => (trial.language === language ? trial.f1 : [])));
const overControls = scores("learn", languages).map((f1, i) => f1 - bestControl(languages[i]));
const claims: Claim[] = [
  finding({
    claim: "learn beats the better of its two models without translations",
    measured: interval(overControls),
    holds: aboveZero(overControls),
    section: "The full method",
  }),
  finding({
    claim: "learn is above T-Projection's published figure in every language",
    measured: phrase`${lead.map((gain, i) => `${compared[i]} ${interval([gain])}`)}`,
    holds: allOf(lead.map((gain) => gain > 0)),
    section: "The full method",
  }),
  finding({
    claim: "100 corrections improve learn",
    measured: interval(corrected),
    holds: aboveZero(corrected),
    section: "The full method",
  }),
];

// %% [markdown]
// ## What each stage adds
//
// Every stage had a good story, but a good story is not evidence. An *ablation* leaves out one stage and keeps the
// rest, and the fall in F1 is what that stage adds.

// %%
function gains(stage: string, chosen = languages): number[] {
  // The first trial of `learn` has the same seed.
  return chosen.flatMap((language) =>
    trialsOf(`without ${stage}`, language).map(({ f1 }) => trialsOf("learn", language)[0].f1 - f1),
  );
}

// %% Draw the gains, and list them by language tags=["fold"]
const ablated = stages.map((stage) => gains(stage));
const bars = {
  y: stages,
  x: ablated.map(mean),
  error_x: { array: ablated.map((values) => margin(values) || 0) },
};
await plot([{ ...bars, mode: "markers", marker: { size: 10 } }], {
  x: "points of F1",
  caption: "What a stage adds on average, with a 95% interval over the languages",
  size: size,
  layout: { height: 340, xaxis: { zeroline: true }, yaxis: { autorange: "reversed" } },
});
const signed = (values: number[]): string =>
  values.length > 0 ? interval([Math.round(10 * mean(values)) / 10]) : "–";
table(
  stages.map((stage) => row(stage, (chosen) => signed(gains(stage, chosen)))),
  { caption: "F1 that each stage adds", size: size },
);
const ofStages = finding({
  claim: "Self-training helps across languages",
  measured: interval(gains("self-training")),
  holds: aboveZero(gains("self-training")),
  section: "What each stage adds",
});

// %% [markdown]
// Self-training is the one large gain, and it comes where the raw text differs most from the translations. Each
// mending of the ends helps a language or two: long names Swahili, titles Yoruba and Zulu, and head words Hausa. Commas
// add a little in most, and the calendar next to nothing beside translated news. Yoruba's two large losses are as large as its swing between
// seeds on the dev part, so one seed cannot blame them on the stages.
// A stage can also look useless only because another one mends the same mistakes.
//
// That happened to partial labels. They and the lean both make up for lost names, and together they overshoot. So
// `learn` leaves words unlabelled only where many names are lost: with a weaker teacher, few translations or no
// capitals. In the four languages with BERT and capitals the stage is idle, which is why it shows 0 there.
//
// F1 hides whether a stage finds more names or makes fewer false claims. To see that, put the trials in a data
// frame. It has a row for each `language` and `variant`, with `precision`, `recall`, `f1`, the F1 of each
// type as in `types.PER`, and counts of mistakes as in `errors.missed`. Change the language, and ask again.

// %%
const results = new DataFrame(
  flatRows(largest.trials.map((trial) => ({ ...trial, confidence: 0 }))),
);
if (largest.trials.length > 0) {
  const zulu = results.query(results.column("language").str.includes("Zulu"));
  const means = pivot(zulu, { rows: "variant", values: ["precision", "recall"], summary: mean });
  table(means, { caption: "Precision and recall of every variant in Zulu", size: size });
}

// %% [markdown]
// ## Will it carry over?
//
// It is tempting to keep, for each language, the stages that help it. But your language has no tags to choose by.
// What you get is a setting that was chosen on *other* languages, so that is what we should measure. To *leave one
// language out*, we choose the variant with the best mean dev F1 in the other six, and score it on the seventh's test part.

// %%
const candidates = [...new Set(variants.map(({ variant }) => variant))];
const onDevOf = (variant: string, chosen: string[]): number =>
  mean(scores(variant, chosen, ({ devF1 }) => devF1 ?? NaN));
const bestFor = (chosen: string[]): string =>
  candidates.reduce((best, one) => (onDevOf(one, chosen) > onDevOf(best, chosen) ? one : best));
const others = (language: string): string[] => languages.filter((one) => one !== language);

// %% Score both ways of choosing tags=["fold"]
const chosenOn = (name: string, judges: (language: string) => string[]): object =>
  row(name, (chosen) =>
    meanOf(chosen.flatMap((language) => scores(bestFor(judges(language)), [language]))),
  );
table(
  [
    chosenOn("chosen on its own dev part", (language) => [language]),
    chosenOn("chosen on the other six", others),
  ],
  { caption: "Test F1, leaving one language out", size: size },
);

// %% [markdown]
// The gap between the rows is what a language's own tags would buy. The second is also below `learn` with all its
// stages, since six languages vote out a stage that only the seventh needs, such as Swahili's long names. That is a reason to keep
// such stages, and a warning: your language may need one that none of these did. All seven were also in view while
// the stages were designed, which no table can undo.
//
// ## Headlines, and small letters
//
// A tagger that leans on capitals finds nothing in a text message, and too much in a headline. But where capitals
// go is something that any raw text teaches, with no label: lower-case a sentence, and the original is the answer.
// `learn` trains a second small CRF on that task, which is called *truecasing*. It also learns which prefixes stand
// before a capital, so that *uzuma* comes back as *uZuma*. A sentence without capitals, or with nothing else, goes
// through it before it is tagged.

// %% Scores on the same test parts, recased tags=["fold"]
const cased = languages.filter((language) => language !== "Amharic");
table(
  [
    ours("as written", "learn", undefined, cased),
    ours("in small letters", "learn", ({ lower }) => lower ?? NaN, cased),
    ours("in capitals", "learn", ({ upper }) => upper ?? NaN, cased),
  ],
  { caption: "Test F1 without the help of capitals", size: size },
);

// %% [markdown]
// The two rows nearly agree, since capitals are first lower-cased. Zulu loses most: its names hide behind prefixes, and
// many are also common words.
//
// ## From a Bible, or from less
//
// For many languages the only translation is a Bible, as in the Ewondo paper. That is a poor teacher for news: it has
// hardly an organisation, and few people with two names. The raw text has those, and the teacher knows many of them,
// if only it could read the words around them. So we cut out each run of capitalised words, drop its prefix, and
// hand it over in English: *neAir France* becomes "They mentioned Air France." A sure answer becomes a label. But the teacher
// calls whatever it does not know a person, so we do not believe it about a single word, or about one that the text
// often writes in small letters. That keeps *Rais*, "President", out of *Rais Joe Biden*.
//
// `learn` does this when the translations have few names or few organisations, or when there are none. It then also mixes in
// English sentences with true tags, which carry over by their capitals and states. If the encoder knows the language, those
// are the better guide, since they are read in context. We can tell that without a label: a student that has not
// seen the teacher's answers then finds four in five of them by itself, and the answers are dropped. The *list* below has the 100
// commonest names of each type in the raw text, taken from its true tags.

// %% Scores by what was given tags=["fold"]
table(
  [
    ours("capitals as people", "learn", ({ capitals }) => capitals, withBible),
    estimated("raw text alone", "raw text alone", withBible),
    estimated("a list, raw text", "a list", withBible),
    estimated("a New Testament, raw text", "a Bible", withBible),
    estimated("news translations, raw text", "learn", withBible),
    estimated("the same, no downloaded model", offline.variant, withBible),
    estimated("news translations, a Bible as raw text", "a Bible as raw text", withBible),
    estimated("news translations alone", "no raw text", withBible),
  ],
  { caption: "Test F1 by what is given", size: size },
);

// %% [markdown]
// Zulu, which the encoder does not know, is the better guide to what a small language can expect. There a Bible is
// worth about as much as a list of 300 names. What neither teaches is which capitalised words are *no* names, so the
// titles of shows get tagged, and Covid.
//
// The last two rows test our raw text, which is the benchmark's own. Raw text from another source, here the Bible, is worth no more than
// none. So the gain of self-training is for text like that which you give it.
//
// ## What goes wrong

// %% Scores by type, and mistakes by kind tags=["fold"]
const kinds = {
  missed: "missed",
  spurious: "no name",
  type: "wrong type",
  boundary: "wrong ends",
  both: "type and ends",
};
const share =
  (kind: string): Measure =>
  ({ errors }) =>
    (100 * errors[kind]) / Object.values(errors).reduce((sum, count) => sum + count);
table(
  [
    ...["PER", "LOC", "ORG"].map((type) =>
      ours(`F1 for ${type}`, "learn", ({ types }) => types[type]),
    ),
    ...Object.entries(kinds).map(([kind, name]) =>
      ours(`% of mistakes: ${name}`, "learn", share(kind)),
    ),
  ],
  { caption: "By type, and by kind of mistake", size: size },
);

// %% [markdown]
// Organisations are the hardest on average. Reading the mistakes on the dev parts shows three causes:
//
// - **Conventions.** Hausa's corpus takes in words such as *party* and *government*, and Zulu's often joins
//   two people with *and*. No translation can tell that, and corrections mend much of it.
// - **Knowledge.** A football club or a newspaper is taken for a place or a person, since nothing in its
//   sentence says otherwise.
// - **Other capitals.** Peoples, languages, titles of shows and *Covid* have capitals but no type, and get one by mistake.
//
// ## How far to trust a score
//
// `tag --json` gives each name its probability as a `score`. Such scores are *calibrated* if, of the names that score
// about 0.8, about 80% are right. To check, we sort the names that are found in the dev parts into bins by their score.

// %% The reliability of the scores tags=["fold"]
function inBins(name: string, of: "correct" | "expected", from: number, to?: number): object {
  const percent: Measure = ({ confidence = [] }) => {
    const bins = confidence.slice(from, to);
    return (100 * mean(bins.map((bin) => bin[of]))) / mean(bins.map(({ found }) => found));
  };
  return ours(name, "learn", percent);
}
table(
  [
    inBins("score below 0.7", "correct", 0, 7),
    inBins("0.7 to 0.9", "correct", 7, 9),
    inBins("0.9 or more", "correct", 9),
    inBins("all", "correct", 0),
    inBins("the mean score", "expected", 0),
  ],
  { caption: "Names that are right on the dev parts, in percent, by their score", size: size },
);

// %% [markdown]
// A higher score is more often right, so scores are good for sorting. But they are too high: the student has learned
// from its own labels, and cannot know where people's differ.
//
// ## Your own language
//
// **Gather what you have.** The best start is a few thousand sentences that were translated from English or French, and raw text
// like that which you want to tag. Put the French, say, in `fr.txt` and the translations in `xx.txt`, one sentence a line
// and in the same order, and the raw text in a folder. `learn` sees from the text that it is French. If you have only a
// Bible, give it with `--bible`, and `learn` brings the other side.
//
// **Learn, and tag.** The first run downloads the teacher and the encoder, 1.5 GB at most, and takes some minutes. To do
// without them from English, as we did at the small size, add `--teacher english --encoder none`.
//
// ```sh
// npx namesphere learn --source fr.txt --target xx.txt --text my-texts/ --out tagger
// npx namesphere tag --model tagger --text story.txt
// ```
//
// **Read the report.** `tagger-report.html` says how far to trust the tagger, and what would help it most. Look at the titles and the head words
// first, since you know your language and the counts do not.
//
// **Correct, and learn again.** Open `tagger-review.html`, answer the names at its top, and save. Then run the same
// command with `--corrections corrections.json`. The slow steps are in a cache, so this takes a minute or so.
//
// **Measure.** Only true tags can say how good your tagger is. Tag some sentences that it has not learned from, and
// give them with `--dev`. Take special care with a script that has no capitals, where `learn` is least accurate.
//
// A tagger without an encoder also runs in the browser. Drop its folder on the live page of
// [chapter 4.1](4.1-a-tagger-from-its-parts.ipynb), and paste a text into the box there.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([...claims, ofStages], { size: size });

// %% [markdown]
// ## Summary
//
// - A teacher tags the source, projection carries the tags over, and a student learns from them.
// - A partial label allows a set of paths, and a CRF learns from it by raising the probability of the whole set.
// - Counts over a text can find titles and head words, with no list for the language.
// - To get the best F1, report a name whose probability is above half of that F1.
// - Raw text teaches a student new names, and where its language has capitals. A lean keeps it from teaching timidity.
// - Most stages help only a language or two, so choose them on other languages than the one that you score.
// - Part of what is left is convention, which no translation shows. Corrections do.
//
// ## Exercises
//
// **1. What a faulty label teaches.** At which weight is the label "name, O, O" likeliest? Maximise $p^2 (1 - p)$ by
// hand, or search with `probability`.

// %% tags=["exercise"]
const slopeAt = (weight?: number): number | undefined =>
  weight === undefined
    ? undefined
    : (probability([1, 0, 0], weight + 0.001) / probability([1, 0, 0], weight) - 1) / 0.001;
const myWeight: number | undefined = undefined;
check("the curve is flat at that weight", slopeAt(myWeight), 0, 0.01);

// %% Solution tags=["solution"]
// The slope 2p − 3p² is zero at p = 2/3, where the odds are 2. So the weight is ln 2.
const likeliest = range(400)
  .map((i) => i / 100)
  .reduce((best, weight) =>
    probability([1, 0, 0], weight) > probability([1, 0, 0], best) ? weight : best,
  );
check("the curve is flat at that weight", slopeAt(likeliest), 0, 0.01);
check("the search finds ln 2", likeliest, Math.LN2, 0.01);

// %% [markdown]
// **2. The reach of a lean.** The lean is at most 3. What is the lowest probability that it can lift to the 0.45 that a
// name needs? What could go wrong in a raw text that capitalises many words which are no names?

// %% tags=["exercise"]
const lifted = (p?: number): number | undefined => p && leaned(p, 3);
const myProbability: number | undefined = undefined;
check("the largest lean lifts it to 0.45", lifted(myProbability), 0.45, 0.01);

// %% Solution tags=["solution"]
// Divide the odds of 0.45 by e³, which gives a probability of 0.04. So a full lean overrules all but a
// very sure student, and in such a text it would make names of titles and months.
const leastOdds = 0.45 / 0.55 / Math.exp(3);
check("the largest lean lifts it to 0.45", lifted(leastOdds / (1 + leastOdds)), 0.45, 0.01);

// %% [markdown]
// **3. Too much doubt.** Suppose that we left every word outside the projected names unlabelled. No label would then be
// false because of a lost name. What would the student learn?
//
// <details><summary>Solution</summary>
//
// That everything may be a name. No label would ever ask for the tag O, so a student that finds names everywhere would
// fit the labels as well as a good one. Recall would rise and precision would collapse. A student needs examples of
// what is not a name, and that is why only capitalised words with some evidence are unlabelled.
//
// </details>
//
// ## Sources
//
// - García-Ferrero, Agerri and Rigau, the README of *T-Projection*. It shows another way to project, in which one large
//   model proposes spans and another ranks them.
// - Chen, Jiang, Ritter and Xu, *Frustratingly Easy Label Projection for Cross-lingual Transfer*. Its abstract gives the idea
//   of EasyProject, which needs no alignment: put marks round each name, and let a machine translate them too.
// - Adelani and others, the README of *MasakhaNER 2.0*. It lists twenty African languages with news that people have
//   tagged, so see whether yours is there before you tag any.
// - Adelani and others, *A Few Thousand Translations Go a Long Way!* Its introduction explains why these languages are
//   missing from large models, and its data set, MAFAND-MT, gave us our translations.
// - The README of *partial-crfsuite*. It illustrates partial labels on another task, the cutting of Chinese into words.
