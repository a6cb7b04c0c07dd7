import { addTo } from "../numeric/groups.js";
import { type Corpus, type Sentence, type Tokens, withSpans } from "./corpus.js";
import type { Gazetteer } from "./gazetteer.js";

/** A listed name in a sentence, with every type that the list gives it. */
export interface Match {
  start: number;
  end: number;
  types: string[];
}

/** The most tokens in a name. */
const LONGEST = 20;

/** Whether a list is of terms, such as diseases, where a first capital means nothing. */
const isTerms = (list: readonly string[]): boolean =>
  list.filter((name) => /^\p{Ll}/u.test(name)).length > list.length / 10;

/** Keeps the longest matches that do not overlap, in order. */
function longest(found: Match[]): Match[] {
  const taken = new Set<number>();
  const chosen: Match[] = [];
  for (const match of found.sort((a, b) => b.end - b.start - (a.end - a.start))) {
    const places = Array.from({ length: match.end - match.start }, (_, i) => match.start + i);
    if (places.some((place) => taken.has(place))) continue;
    for (const place of places) taken.add(place);
    chosen.push(match);
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/** Joins capitalised neighbours of one type: a list often has "Joko" and "Widodo" apart. */
function joined(matches: Match[], tokens: Tokens): Match[] {
  const whole: Match[] = [];
  for (const match of matches) {
    const last = whole.at(-1);
    const shared = match.types.filter((type) => last?.types.includes(type));
    const touching =
      last?.end === match.start &&
      [last, match].every(({ start }) => /^\p{Lu}/u.test(tokens[start]));
    if (touching && shared.length > 0) Object.assign(last, { end: match.end, types: shared });
    else whole.push(match);
  }
  return whole;
}

/**
 * Finds listed names, however they are cut into tokens. One that is listed with a capital must have
 * it, and an acronym all of them; in a list of terms, only the acronyms must.
 */
export function matcher(names: Gazetteer): (tokens: Tokens) => Match[] {
  const entries = new Map<string, { prefix: string; type: string }[]>();
  const starts = new Set<string>();
  for (const [type, list] of names) {
    const terms = isTerms(list);
    for (const name of list) {
      const written = name.normalize().replace(/[\s_]+/g, "");
      const key = written.toLowerCase();
      const capital = terms ? "" : (/^\p{Lu}/u.exec(written)?.[0] ?? "");
      const prefix = written === written.toUpperCase() ? written : capital;
      addTo(entries, key, { prefix, type });
      for (let size = 1; size <= key.length; size++) starts.add(key.slice(0, size));
    }
  }
  return (tokens) => {
    const found: Match[] = [];
    for (let start = 0; start < tokens.length; start++) {
      let text = "";
      for (let end = start + 1; end <= Math.min(tokens.length, start + LONGEST); end++) {
        text += tokens[end - 1].normalize();
        if (!starts.has(text.toLowerCase())) break;
        const fitting = entries
          .get(text.toLowerCase())
          ?.filter((entry) => text.startsWith(entry.prefix));
        if (fitting?.length)
          found.push({ start, end, types: [...new Set(fitting.map(({ type }) => type))] });
      }
    }
    return joined(longest(found), tokens);
  };
}

/** Dictionary matching as a tagger. A name with several types gets the first of them. */
export function matchNames(
  sentences: readonly Pick<Sentence, "tokens">[],
  names: Gazetteer,
): Corpus {
  const find = matcher(names);
  return sentences.map((sentence) =>
    withSpans(
      sentence,
      find(sentence.tokens).map(({ start, end, types }) => ({ start, end, type: types[0] })),
    ),
  );
}
