import { corrector } from "../../../lib/tagging/corrections/apply.js";
import type { Correction } from "../../../lib/tagging/corrections/format.js";
import type { Sentence } from "../../../tools/index.js";

/** A sentence from text such as "in [New York]LOC". */
export function parsed(text: string): Sentence {
  const sentence: Sentence = { tokens: [], spans: [] };
  let start = 0;
  text.split(" ").forEach((word, i) => {
    const [token, type] = word.replace("[", "").split("]");
    if (word.startsWith("[")) start = i;
    if (type) sentence.spans.push({ start, end: i + 1, type });
    sentence.tokens.push(token);
  });
  return sentence;
}

export function bracketed({ tokens, spans }: Sentence): string {
  const words = [...tokens];
  for (const { start, end, type } of spans) {
    words[start] = `[${words[start]}`;
    words[end - 1] += `]${type}`;
  }
  return words.join(" ");
}

/** The same, with one confidence for all its spans. */
export function scored(text: string, confidence: number) {
  const { tokens, spans } = parsed(text);
  return { tokens, spans: spans.map((span) => ({ ...span, confidence })) };
}

export function applyCorrections(corpus: Sentence[], corrections: Correction[]) {
  const results = corpus.map(corrector(corrections));
  return {
    corpus: corpus.map(({ tokens }, s) => ({ tokens, spans: results[s].spans })),
    settled: results.map(({ settled }) => settled),
  };
}
