// The slow stages, which no seed changes: the teacher, projection, and the encoder. The cache keeps
// the two models' work, so a run that was stopped goes on where it was.
import { count, counted, InputError } from "../../lib/errors.js";
import { project } from "../../lib/projection/project.js";
import { trainRecaser } from "../../lib/tagging/linear/recase.js";
import { likelyNames, type Usage, usageOf } from "../../lib/tagging/linear/usage.js";
import { languageShown } from "../io/parallel/common-words.js";
import { languageName } from "../io/parallel/languages.js";
import { byCapitals, byTags, mostVaried, PLAIN_SHARE } from "./choose.js";
import { withDoubts } from "./doubts.js";
import { englishSentences } from "./english-sentences.js";
import { fullLabel, needsHelp, type PartialLabel, typesIn } from "./labels.js";
import { labelledRuns } from "./name-runs.js";
import { record, type Stage, withAdvice } from "./stage.js";
import { teach, type Teacher } from "./teacher.js";

/** What the teacher reads, as a multiple of `words`. */
const TEACHER_SHARE = 1.5;
/** The least confidence of a teacher's name in a language that is not its own. */
const LEAST_CONFIDENCE = 0.9;

/** The teacher tags the source side, and word alignment carries the tags over. */
export const projection: Stage = async (labels, context) => {
  const { inputs, teacher, words, aligner, onProgress } = context;
  if (!teacher || inputs.sources.length === 0) return labels;
  const usage = usageOf(inputs.sources);
  const choices = inputs.sources.map((tokens, s) => ({ ...byCapitals(tokens, usage), s }));
  // Pairs without a capital cost the teacher nothing, and still help the aligner.
  const plain = choices.filter(({ names }) => names.length === 0);
  const read = new Set([choices, plain].flatMap((part) => mostVaried(part, TEACHER_SHARE * words)));
  const chosen = choices.filter((choice) => read.has(choice));
  const sentences = chosen.map(({ tokens }) => tokens);
  const sources = await teach(teacher, sentences);
  if (typesIn(sources).every((type) => type === "MISC"))
    throw new InputError("the teacher found no names in the source side of the translations");
  const size = `${count(sources.length)} of ${counted(choices.length, "sentence")}`;
  const languages = inputs.sourceLanguages.map(languageName).join(" and ");
  record(
    context,
    "teacher",
    `A ready-made tagger (${teacher.name}) looked for names in ${size} in ${languages}.`,
    typesIn(sources),
  );

  onProgress?.("finding the names in the translations");
  const targets = chosen.map(({ s }) => ({ tokens: inputs.targets[s] }));
  const projected = project(sources, targets, { aligner });
  const summary = "Those names were then looked for in the translations.";
  record(context, "projection", summary, typesIn(projected));
  const translations = projected.map((target, s) => ({
    ...fullLabel(target),
    source: sources[s],
  }));
  return { ...labels, translations };
};

/** The teacher tags whole sentences of the raw text, and is trusted where the capitals agree. */
async function labelledSentences(
  teacher: Teacher,
  text: string[][],
  usage: Usage,
): Promise<PartialLabel[]> {
  const sure = (await teach(teacher, text)).map((source) => {
    const likely = likelyNames(source.tokens, usage);
    const spans = source.spans
      .filter(
        ({ start, end, confidence = 1 }) =>
          confidence > LEAST_CONFIDENCE && likely[start] && likely[end - 1],
      )
      .map((span) => ({ ...span, source: span }));
    return { ...fullLabel(source), spans, source };
  });
  return withDoubts(sure, usage);
}

/** What poor translations do not hold, such as organisations and modern names, the raw text must teach. */
export const textNames: Stage = async (labels, context) => {
  const { text, student, textTeacher, teacherReadsText } = context;
  if (!context.teacher || text.length === 0 || !needsHelp(labels)) return labels;
  const teacher = (await textTeacher?.()) ?? context.teacher;
  const canRead =
    teacherReadsText || languageShown(text.map((tokens) => tokens.join(" "))) === "en";
  const label = canRead && labels.translations.length === 0 ? labelledSentences : labelledRuns;
  const named = (await label(teacher, text, student.usage)).filter(({ spans }) => spans.length > 0);
  const summary = `A ready-made tagger (${teacher.name}) recognised names in your raw text.`;
  record(context, "names in the text", summary, typesIn(named));
  return { ...labels, text: named };
};

/** Tagged English sentences make up for poor translations, but distract from rich ones. */
export const mixingEnglish: Stage = async (labels, context) => {
  const { teacher, words, selfContained } = context;
  if (!teacher || !needsHelp(labels)) return labels;
  const { sentences, absent } = await withAdvice(
    englishSentences(words / 2, selfContained),
    "To learn without English sentences, and less accurately, add --without english-sentences",
  );
  const loss =
    "NAMESPHERE_OFFLINE forbids downloading some English examples, so the tagger is less accurate.";
  record(context, "left out", loss, [], absent);
  const summary = `Your material shows few kinds of names, so ${counted(sentences.length, "English sentence")} with marked names were added.`;
  record(context, "English sentences", summary, typesIn(sentences));
  return { ...labels, english: sentences.map(fullLabel) };
};

/** The encoder reads the sentences with the most varied names. */
export const encoding: Stage = async (labels, { inputs, text, fitEncoder, student, words }) => {
  const pairs = labels.translations.map((label) => ({
    ...byTags(label.source ?? label),
    tokens: label.tokens,
  }));
  const sentences = [
    ...mostVaried(pairs, words),
    ...mostVaried(inputs.train.map(byTags), PLAIN_SHARE * words),
    ...text.map((tokens) => ({ tokens })),
    ...labels.english,
  ].map(({ tokens }) => tokens);
  if (fitEncoder) await student.encode(await fitEncoder(sentences), sentences);
  return labels;
};

/** The text shows where its language has capitals, so that the tagger can read a headline without them. */
export const capitals: Stage = async (labels, { inputs, student, onProgress }) => {
  onProgress?.("learning where capitals go");
  const sentences = [
    ...inputs.targets,
    ...inputs.text,
    ...inputs.train.map(({ tokens }) => tokens),
  ];
  student.recaser = await trainRecaser(sentences, inputs.usage);
  return labels;
};
