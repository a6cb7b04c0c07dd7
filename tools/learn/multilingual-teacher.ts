// A teacher for any language that the encoder knows. It learns from English tags, and since the
// encoder gives a word much the same state in any language, it can then tag French.
import { usageOf } from "../../lib/tagging/linear/usage.js";
import { MEASURED, type StateOptions, WordStates } from "../models/taggers/word-states.js";
import { identifyModel } from "../models/transformers/config.js";
import { englishSentences } from "./english-sentences.js";
import { allowedTags, NAME_TYPES } from "./labels.js";
import { Student } from "./student.js";
import { type Teacher, withoutCommit } from "./teacher.js";

const ENGLISH_WORDS = 40_000;
/** The states are standardised on so many sentences of each language. */
const SAMPLE = MEASURED / 2;

export async function multilingualTeacher(
  encoder: string,
  options: StateOptions,
): Promise<Teacher> {
  const { name } = await identifyModel(encoder, options);
  const { sentences: english } = await englishSentences(ENGLISH_WORDS);
  const lessons = english.map((sentence) => ({
    tokens: sentence.tokens,
    allowed: allowedTags(sentence, NAME_TYPES, () => false),
    repeats: 1,
  }));
  return {
    name: `${withoutCommit(name)}, trained on English names`,
    async tag(given) {
      const sentences = given.map(({ tokens }) => tokens);
      const all = [...sentences, ...english.map(({ tokens }) => tokens)];
      const student = new Student(NAME_TYPES, usageOf(all));
      const sample = [...all.slice(0, SAMPLE), ...all.slice(-SAMPLE)];
      await student.encode(
        await WordStates.fit(encoder, sample, { ...options, pooling: "mean" }),
        all,
      );
      await student.train(lessons, { seed: 1 });
      return sentences.map((tokens) => ({ tokens, spans: student.namesIn(tokens) }));
    },
  };
}
