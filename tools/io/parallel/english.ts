// How to tell English, the language that translations come from, by its commonest words.

/**
 * Gives the log of how much likelier a text is in English than in another language. These words are
 * a share `inside` of an English text, and at most `outside` of another.
 */
function evidenceBy(list: string, inside: number, outside: number): (text: string) => number {
  const words = new Set(list.split(" "));
  return (text) => {
    const all = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
    const marked = all.filter((word) => words.has(word)).length;
    const others = all.length - marked;
    return marked * Math.log(inside / outside) + others * Math.log((1 - inside) / (1 - outside));
  };
}

const GRAMMAR = "is are was were has have had been which would will they he his it its not";
const COMMON = `${GRAMMAR} the of and that this with from their you`;

export const commonWordEvidence = evidenceBy(COMMON, 0.22, 0.04);
/** Creoles such as Nigerian Pidgin keep "the" and "of", but hardly these. */
export const grammarEvidence = evidenceBy(GRAMMAR, 0.08, 0.015);
