import { cutWords } from "./tokenise.js";

/** A token, and where it lies in its text, in UTF-16 units. */
export interface Placed {
  token: string;
  start: number;
  end: number;
}

/** An initial, a title or letters with stops between them: the stop after it ends no sentence. */
const ABBREVIATION =
  /^(\p{Lu}|\p{Lu}\p{Ll}?\p{Ll}(?<=^(Mr|Mrs|Ms|Dr|St|Jr|Sr|Mt|Co|Inc|Ltd|Gen))|(\p{L}\.)+\p{L})$/u;
/** A text without stops is cut into sentences of this many tokens. */
const LONGEST = 400;

/** Cuts prose into sentences of tokens, as tagged corpora cut it. */
export function sentencesOf(text: string, byCharacter = false): Placed[][] {
  const sentences: Placed[][] = [];
  let ended = true;
  for (const { 0: chunk, index } of text.matchAll(/\S+/g)) {
    let end = index;
    for (const token of byCharacter ? Array.from(chunk) : cutWords(chunk)) {
      const [start, sentence] = [end, sentences.at(-1) ?? []];
      end += token.length;
      const last = sentence.at(-1);
      const touching = last?.end === start;
      if (last && touching && token === "." && !byCharacter && ABBREVIATION.test(last.token)) {
        Object.assign(last, { token: `${last.token}.`, end });
        continue;
      }
      const closing = touching && /^[\p{Pe}\p{Pf}\p{Sentence_Terminal}"']$/u.test(token);
      if ((ended && !closing) || sentence.length >= LONGEST) sentences.push([]);
      sentences[sentences.length - 1].push({ token, start, end });
      ended = /^\p{Sentence_Terminal}$/u.test(token) || (ended && closing);
    }
  }
  return sentences;
}
