import { InputError } from "../../../lib/errors.js";
import { corrector } from "../../../lib/tagging/corrections/apply.js";
import { type Correction, faultOf } from "../../../lib/tagging/corrections/format.js";
import type { Corpus, Span } from "../../../lib/text/corpus.js";

export function checkedCorrections(corrections: readonly unknown[], path?: string): Correction[] {
  return corrections.map((correction, i) => {
    const fault = faultOf(correction);
    if (fault) throw new InputError(`${path ? `${path}, ` : ""}correction ${i + 1}: ${fault}`);
    return correction as Correction;
  });
}

/**
 * Applies corrections to any corpus, however its tokens are cut or its accents composed. A correction
 * for one mention wins, then a later one. One for all mentions leaves alone a longer name that
 * contains it. `settled` has each sentence's stretches that a correction decided. Spans that no
 * correction touches are passed on as they are.
 */
export function applyCorrections(
  corpus: Corpus,
  corrections: readonly Correction[],
): { corpus: Corpus; settled: Omit<Span, "type">[][] } {
  const results = corpus.map(corrector(checkedCorrections(corrections)));
  return {
    corpus: corpus.map((sentence, s) => ({ ...sentence, spans: results[s].spans })),
    settled: results.map(({ settled }) => settled),
  };
}
