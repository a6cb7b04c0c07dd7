// The types that only a list or corrections give. Each gets a sphere, grown over the raw text.
import { counted } from "../../lib/errors.js";
import { Random } from "../../lib/numeric/random.js";
import { mean } from "../../lib/numeric/statistics.js";
import { growSpheres } from "../../lib/spheres/open/grow.js";
import { wordSphere } from "../../lib/spheres/open/word-sphere.js";
import { corrector } from "../../lib/tagging/corrections/apply.js";
import { overlap } from "../../lib/tagging/corrections/phrases.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { type ListedName, listMatcher } from "../../lib/tagging/linear/listed-names.js";
import { type Guess, OpenTypes } from "../../lib/tagging/open/open-types.js";
import type { ReadSentence } from "../../lib/tagging/open/mention-reader.js";
import { type Seed, seedsOf } from "../../lib/tagging/open/seeds.js";
import { groupBy, type Span, type Tokens } from "../../lib/text/corpus.js";
import { type Inputs, renamed } from "./inputs.js";
import { type Context, record } from "./stage.js";

/** More names than this hardly move a centre. */
const MOST_SEEDS = 200;
/** Single words take much more room than mentions, so their spheres grow over this many sentences. */
const WORD_SENTENCES = 1000;
/** If the finder sees a smaller share of a type's names than this, it also gets a sphere of single words. */
const LEAST_FOUND = 0.65;

export interface LearnedOpenTypes {
  openTypes: OpenTypes;
  /** For each sentence that was learned from. */
  guesses: Map<Tokens, Guess[]>;
  text: ReadSentence[];
  seeds: Seed[];
  rivals: Float32Array[];
}

/** The names of some types as the user wrote them, in the list or in a correction. */
function namesOf(
  { lists, corrections, typeNames }: Inputs,
  types: readonly string[],
): ListedName[] {
  const accepted = corrections
    .map(inWords)
    .flatMap(({ tokens, spans }) =>
      spans.map(({ start, end, type }) => ({ words: tokens.slice(start, end), type })),
    );
  return types.flatMap((type) => {
    const all = [
      ...(lists.get(type) ?? []),
      ...accepted.flatMap((name) => (name.type === type ? [name.words] : [])),
    ];
    const distinct = [...new Map(all.map((words) => [words.join(" "), words])).values()];
    return new Random(1)
      .sample(distinct, MOST_SEEDS)
      .map((words) => ({ words, type: typeNames.toWritten(type) }));
  });
}

/** What the list and the corrections say of a sentence: its entities, and the type of each mention that was decided. */
function knowledgeOf({
  names,
  usage,
  corrections,
  typeNames,
}: Inputs): (sentence: ReadSentence) => { spans: Span[]; verdicts: (string | undefined)[] } {
  const findListed = listMatcher(names, usage);
  const correct = corrector(corrections);
  return ({ words, mentions }) => {
    const tokens = [...words];
    const untyped = mentions.map(({ start, end }) => ({ start, end, type: "" }));
    const listed = findListed({ tokens, spans: untyped });
    const others = untyped.filter((span) => !listed.some((name) => overlap(name, span)));
    const { spans, settled } = renamed(
      correct({ tokens, spans: [...others, ...listed] }),
      typeNames.toWritten,
    );
    const verdicts = mentions.map((mention) =>
      settled.some((stretch) => overlap(stretch, mention))
        ? (spans.find((span) => overlap(span, mention))?.type ?? "")
        : undefined,
    );
    return { spans, verdicts };
  };
}

export async function learnOpenTypes(context: Context): Promise<LearnedOpenTypes | undefined> {
  const { inputs, open } = context;
  if (!open) return undefined;
  const { reader, rivals } = await open.openReader();
  const text = await reader.read(open.sentences);
  const known = text.map(knowledgeOf(inputs));
  const seeds = await seedsOf(
    reader,
    namesOf(inputs, open.types),
    text,
    known.map(({ spans }) => spans),
    open.inEnglish,
  );
  await reader.encoder.close();
  reader.encoder.follow?.(context.student.encoder);

  const byType = [...groupBy(seeds, ({ type }) => type)];
  const byWords = byType.filter(([, own]) => mean(own.map(({ found }) => found)) < LEAST_FOUND);
  const spheres = growSpheres(
    new Map(byType.map(([type, own]) => [type, own.map(({ point }) => point)])),
    text.flatMap(({ mentions }) => mentions.map(({ point }) => point)),
    { rivals, verdicts: known.flatMap(({ verdicts }) => verdicts) },
  );
  const words =
    byWords.length > 0
      ? text.slice(0, WORD_SENTENCES).flatMap(({ states }) => reader.wordPoints(states))
      : [];
  const wordSpheres = byWords.flatMap(
    ([type, own]) =>
      wordSphere(
        type,
        own.map(({ wordPoint }) => wordPoint),
        words,
      ) ?? [],
  );

  const openTypes = new OpenTypes(reader, spheres, wordSpheres);
  const guesses = new Map(text.map((sentence) => [sentence.words, openTypes.guessesIn(sentence)]));
  const caught = [...guesses.values()].flat().filter((guess) => guess.caught);
  const summary = `It looked for more names like the ${counted(seeds.length, "name")} that you gave.`;
  record(
    context,
    "your own types",
    summary,
    caught.map(({ type }) => inputs.typeNames.toInner(type)),
  );
  return { openTypes, guesses, text, seeds, rivals };
}
