// How to tell English, the language that translations come from, by its commonest words.

/** Some words, and their share of a text in the language, and at most in another. */
interface Markers {
  words: ReadonlySet<string>;
  inside: number;
  outside: number;
}

const GRAMMAR = "is are was were has have had been which would will they he his it its not";

export const COMMON_WORDS: Markers = {
  words: new Set(`${GRAMMAR} the of and that this with from their you`.split(" ")),
  inside: 0.22,
  outside: 0.04,
};

/** Creoles such as Nigerian Pidgin keep "the" and "of", but hardly these. */
export const GRAMMAR_WORDS: Markers = {
  words: new Set(GRAMMAR.split(" ")),
  inside: 0.08,
  outside: 0.015,
};

/** The log of how much likelier a text is in the markers' language than in another. */
export function languageEvidence(text: string, { words, inside, outside }: Markers): number {
  const all = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const marked = all.filter((word) => words.has(word)).length;
  return (
    marked * Math.log(inside / outside) +
    (all.length - marked) * Math.log((1 - inside) / (1 - outside))
  );
}
