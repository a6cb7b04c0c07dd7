import { count, InputError, lineError, quote, warn } from "../io/errors.js";
import { commonType, type Corpus } from "./corpus.js";
import { readTagged, type TaggedSentence } from "./read-corpus.js";
import { scoreSpans, type SpanScore } from "./score.js";
import { spansOf, strictSpansOf } from "./tags.js";

/** Refuses two files that are not cut alike, and warns if their tokens differ. */
function requireSameText(paths: string[], [gold, predicted]: TaggedSentence[][]): void {
  const at = gold.findIndex(
    ({ tokens }, s) => s < predicted.length && tokens.length !== predicted[s].tokens.length,
  );
  if (at >= 0) {
    const { tokens, lines } = predicted[at];
    throw lineError(
      paths[1],
      lines[0],
      `sentence ${count(at + 1)} has ${tokens.length} tokens, but ${gold[at].tokens.length} in ${paths[0]}, line ${gold[at].lines[0]}`,
    );
  }
  if (gold.length !== predicted.length) {
    throw new InputError(
      `${paths[0]} has ${count(gold.length)} sentences, but ${paths[1]} has ${count(predicted.length)}`,
    );
  }
  for (const [s, { tokens, lines }] of predicted.entries()) {
    const i = tokens.findIndex((token, j) => token.normalize() !== gold[s].tokens[j].normalize());
    if (i < 0) continue;
    warn(
      `${paths[1]}, line ${lines[i]}: the token ${quote(tokens[i])} is ${quote(gold[s].tokens[i])} in ${paths[0]}; tags are compared by position`,
    );
    return;
  }
}

/** Scores one tagged file against another. `strict` drops the entities that break their scheme. */
export async function scoreFiles(
  goldPath: string,
  predictedPath: string,
  strict = false,
): Promise<SpanScore> {
  const files = [await readTagged(goldPath), await readTagged(predictedPath)];
  requireSameText([goldPath, predictedPath], files);
  const [gold, predicted] = files.map((sentences, i): Corpus => {
    const roles = new Set(sentences.flatMap(({ tags }) => tags.map(({ role }) => role)));
    if (strict && roles.has("bare")) {
      throw new InputError(
        `${[goldPath, predictedPath][i]}: bare tags have no scheme to be strict about; leave out --strict`,
      );
    }
    const closed = roles.has("E") || roles.has("S");
    return sentences.map(({ tokens, tags }) => ({
      tokens,
      spans: strict ? strictSpansOf(tags, closed) : spansOf(tags),
    }));
  });
  const score = scoreSpans(gold, predicted);
  const types = Object.entries(score.types);
  for (const [type] of types.filter(([, counts]) => counts.gold === 0)) {
    const twin = types.find(
      ([other, counts]) => counts.gold > 0 && commonType(other) === commonType(type),
    );
    if (twin)
      warn(
        `${predictedPath} has the type ${quote(type)} where ${goldPath} has ${quote(twin[0])}; they count as different`,
      );
  }
  return score;
}
