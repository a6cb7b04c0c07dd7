import assert from "node:assert/strict";
import { test } from "node:test";
import { usageOf } from "../../../lib/tagging/linear/usage.js";
import { learn, scoreSpans, type Sentence } from "../../../tools/index.js";
import { calendar, calendarWords } from "../../../tools/learn/calendar.js";
import { withoutCommas } from "../../../tools/learn/commas.js";
import { inputsOf } from "../../../tools/learn/inputs.js";
import { fullLabel, NAME_TYPES, NO_LABELS } from "../../../tools/learn/labels.js";
import { labelledRuns } from "../../../tools/learn/name-runs.js";
import { withoutNeedlessRuns } from "../../../tools/learn/second-opinion.js";
import type { Context } from "../../../tools/learn/stage.js";
import { Student } from "../../../tools/learn/student.js";
import { folder } from "../../support.js";
import { namesOf, toyCorpus, toyTranslations } from "./toy.js";

process.env.NAMESPHERE_DATA = folder;

const words = (text: string) => text.split(" ");
const label = (text: string, ...spans: [number, number, string][]) =>
  fullLabel({
    tokens: words(text),
    spans: spans.map(([start, end, type]) => ({ start, end, type })),
  });

function contextOf(text: string[][], train: Sentence[] = []): Context {
  const inputs = inputsOf({ text, train });
  return {
    inputs,
    text: inputs.text,
    student: new Student(NAME_TYPES, inputs.usage),
    teacher: { name: "unused", tag: () => Promise.resolve([]) },
    teacherReadsText: false,
    teacherMissesLittle: false,
    onlySpheres: false,
    words: 1000,
    seed: 1,
    without: [],
    selfContained: true,
    findings: new Map(),
  };
}

/** An encoder's stand-in, whose state of a word is that word's place in its sentence. */
const byPlace = {
  spec: { model: "", fingerprint: "", layers: 1, means: [0, 0, 0, 0], deviations: [1, 1, 1, 1] },
  of: (sentences: readonly (readonly string[])[]) =>
    Promise.resolve(
      sentences.map((tokens) => Int8Array.from(tokens.flatMap((_, i) => [i, i, i, i]))),
    ),
  close: () => Promise.resolve(),
};

const swahili = words(
  "Januari Februari Machi Aprili Mei Juni Julai Agosti Jumatatu Jumanne Ijumaa",
);
const dated = swahili.map((word) => ["ilikuwa", word]);

test("a text shows its calendar by ten of its words, and a few are chance", () => {
  const stems = swahili.map((word) => word.toLowerCase());
  assert.deepEqual([...calendarWords(usageOf(dated))].sort(), stems.sort());
  assert.equal(calendarWords(usageOf(dated.slice(0, 9))).size, 0);
});

test("a month is no name where it stands alone, unless the user has a type that it may be", async () => {
  const text = [label("alifika Juni na Juni Mwangi", [1, 2, "LOC"], [3, 5, "PER"])];
  const after = async (context: Context) =>
    namesOf((await calendar({ ...NO_LABELS, text }, context)).text[0]);
  assert.deepEqual(await after(contextOf(dated)), ["Juni Mwangi/PER"]);
  const dates = [...dated, ...dated].map((tokens) => label(tokens.join(" "), [1, 2, "DATE"]));
  assert.deepEqual(await after(contextOf(dated, dates)), namesOf(text[0]));
});

test("a sentence is also learned without the comma between a place and a person", async () => {
  const text = "gwamnan Kano , Alhaji Ado Bayero , Sani da Jos , Zaria";
  const given = label(
    text,
    [1, 2, "LOC"],
    [4, 6, "PER"],
    [7, 8, "PER"],
    [9, 10, "LOC"],
    [11, 12, "LOC"],
  );
  const student = new Student(NAME_TYPES, usageOf([]));
  await student.encode(byPlace, [given.tokens]);
  const [copy] = withoutCommas(given, student);
  assert.deepEqual(copy.tokens, words(text.replace(" ,", "")));
  assert.deepEqual(namesOf(copy), namesOf(given));
  const places = student.observe(copy.tokens).states?.filter((_, at) => at % 4 === 0);
  assert.deepEqual([...(places ?? [])], [0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  assert.deepEqual(withoutCommas(label("Jos , Zaria", [0, 1, "LOC"], [2, 3, "LOC"]), student), []);
});

test("the teacher is not heard on a language's common words, or beside a linker", async () => {
  const sentences = [
    "alisema Rais Joe Biden kwa Umoja wa Mataifa",
    "alisema rais kuhusu umoja huko Kenya na Uganda",
  ].map(words);
  const tag = (given: { tokens: string[] }[]) =>
    Promise.resolve(
      given.map(({ tokens }) => ({
        tokens,
        spans: [{ start: 2, end: tokens.length - 1, type: tokens.length > 4 ? "PER" : "LOC" }],
      })),
    );
  const labels = await labelledRuns({ name: "mock", tag }, sentences, usageOf(sentences));
  assert.deepEqual(labels.map(namesOf), [["Joe Biden/PER"], ["Kenya/LOC", "Uganda/LOC"]]);
  const open = labels.map(({ tokens, unlabelled }) => tokens.filter((_, i) => unlabelled[i]));
  assert.deepEqual(open, [words("Rais Joe Biden Umoja wa Mataifa"), words("Kenya Uganda")]);
});

test("the teacher's labels of runs are kept only if the student does not find them by itself", async () => {
  const english = toyCorpus(60, 1).map(fullLabel);
  const agreeing = toyCorpus(30, 2).map(fullLabel);
  const swapped = (type: string) => (type === "PER" ? "LOC" : "PER");
  const differing = agreeing.map((one) => ({
    ...one,
    spans: one.spans.map((span) => ({ ...span, type: swapped(span.type) })),
  }));
  const context = contextOf(agreeing.map(({ tokens }) => tokens));
  await context.student.encode(byPlace, []);
  const kept = async (text: typeof english) =>
    (await withoutNeedlessRuns({ ...NO_LABELS, english, text }, context)).text;
  assert.deepEqual(await kept(agreeing), []);
  assert.equal(await kept(differing), differing);
  const inSentences = agreeing.map((one) => ({ ...one, source: one }));
  assert.equal(await kept(inSentences), inSentences);
});

test("with no raw text, the student learns again from its own labels of rich translations", async () => {
  const offline = { teacher: "english", encoder: "none" };
  const stagesOf = ({ findings }: { findings: { stage: string }[] }) =>
    findings.map(({ stage }) => stage);
  const rich = await learn({ translations: toyTranslations(700) }, offline);
  assert.ok(stagesOf(rich).includes("self-training"));
  const dev = toyCorpus(100, 3);
  assert.ok(scoreSpans(dev, await rich.tagger.tag(dev)).f1 > 95);
  const few = await learn({ translations: toyTranslations(50) }, offline);
  assert.ok(!stagesOf(few).includes("self-training"));
});
