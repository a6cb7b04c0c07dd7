import { readFile } from "node:fs/promises";
import { tally } from "../../../lib/text/corpus.js";
import { type Gazetteer, gazetteerOf } from "../../../lib/text/gazetteer.js";
import { builtIn } from "./manifest.js";

// Numbers of WordNet's lexicographer files, and the offset of the synset "organization".
const COMMUNICATION = "10";
const GROUP = "14";
const LOCATION = "15";
const OBJECT = "17";
const PERSON = "18";
const ORGANIZATION = "08024893";

interface Synset {
  file: string;
  lemmas: string[];
  pointers: string;
}

async function readNouns(): Promise<Map<string, Synset>> {
  const text = await readFile(builtIn("wordnet").path, "latin1");
  const synsets = new Map<string, Synset>();
  for (const [, offset, file, words, pointers] of text.matchAll(
    /^(\d{8}) (\d\d) n \w\w ((?:\S+ \w )+)\d{3} ([^|]*)/gm,
  )) {
    synsets.set(offset, { file, lemmas: words.split(/ \w /).slice(0, -1), pointers });
  }
  return synsets;
}

/**
 * Names from WordNet's nouns, without those that are also common nouns ("Bush", "Turkey").
 * PER has the single words of people's names, as in the paper; LOC has places and natural
 * features; ORG has the capitalised kinds and instances of organisation.
 */
export async function openWordNet(): Promise<Gazetteer> {
  const synsets = await readNouns();
  const isOrganization = (offset: string): boolean =>
    offset === ORGANIZATION ||
    [...(synsets.get(offset)?.pointers.matchAll(/@i? (\d{8})/g) ?? [])].some(([, parent]) =>
      isOrganization(parent),
    );
  const capitalised = (word: string): boolean => /^[A-Z]/.test(word);
  const found: Record<string, string[]> = { PER: [], LOC: [], ORG: [] };
  const lemmasOfAll = new Set<string>();
  for (const [offset, { file, lemmas, pointers }] of synsets) {
    for (const lemma of lemmas) lemmasOfAll.add(lemma);
    const names = lemmas.filter(capitalised);
    if (names.length === 0) continue;
    const instance = pointers.includes("@i ");
    if (instance && file === PERSON)
      found.PER.push(...names.flatMap((name) => name.split("_")).filter(capitalised));
    else if (instance && (file === LOCATION || file === OBJECT)) found.LOC.push(...names);
    else if (file === GROUP && isOrganization(offset)) found.ORG.push(...names);
  }
  return gazetteerOf(
    Object.entries(found).flatMap(([type, names]) =>
      names
        .filter((name) => !lemmasOfAll.has(name.toLowerCase()))
        .map((name) => [name.replaceAll("_", " "), type] as const),
    ),
  );
}

/** Each noun followed by its definition: a million words of English that need no download. */
export async function wordNetGlosses(): Promise<string[]> {
  const text = await readFile(builtIn("wordnet").path, "latin1");
  return Array.from(
    text.matchAll(/^\d{8} \d\d n \w\w (\S+) [^|]*\| (.*)/gm),
    ([, noun, gloss]) => `${noun.replaceAll("_", " ")}: ${gloss}`,
  );
}

/** Classes that say little more than "a thing". */
const VAGUE = /^(entity|physical_entity|abstraction|object|whole|part|unit|causal_agent)$/;

/**
 * WordNet's names under at most `most` fine-grained types, such as "composer" and "river": each
 * name goes to the nearest class above it that gathers enough names. Names with two types are left out.
 */
export async function wordNetClasses(most: number): Promise<Gazetteer> {
  const synsets = await readNouns();
  const common = new Set([...synsets.values()].flatMap(({ lemmas }) => lemmas));
  const chainOf = (offset: string): string[] => {
    const parent = /@i? (\d{8})/.exec(synsets.get(offset)?.pointers ?? "")?.[1];
    return parent ? [synsets.get(parent)?.lemmas[0].toLowerCase() ?? "", ...chainOf(parent)] : [];
  };
  const entities = [...synsets].flatMap(([offset, { file, lemmas, pointers }]) => {
    const names = lemmas.filter((name) => /^[A-Z]../.test(name) && !common.has(name.toLowerCase()));
    const named = pointers.includes("@i ") || file === GROUP || file === COMMUNICATION;
    const chain = named && names.length > 0 ? chainOf(offset) : [];
    const usable = !chain.some((type) => /^(taxonomic_group|biological_group)$/.test(type));
    return usable ? [{ names, chain: chain.filter((type) => !VAGUE.test(type)) }] : [];
  });
  for (let least = 10; ; least++) {
    const chains = entities.map(({ chain }) => [...chain]);
    // From the deepest classes up, one that is too small hands its names to its parent.
    for (let depth = 20; depth > 0; depth--) {
      const sizes = tally(chains.map(([type]) => type));
      for (const chain of chains)
        if (chain.length === depth && (sizes.get(chain[0]) ?? 0) < least) chain.shift();
    }
    if (new Set(chains.flatMap((chain) => chain.slice(0, 1))).size > most) continue;
    const typed = gazetteerOf(
      entities.flatMap(({ names }, i) =>
        chains[i].slice(0, 1).flatMap((type) => names.map((name) => [name, type] as const)),
      ),
    );
    const senses = tally([...typed.values()].flat());
    return gazetteerOf(
      [...typed].flatMap(([type, names]) =>
        names
          .filter((name) => senses.get(name) === 1)
          .map((name) => [name.replaceAll("_", " "), type] as const),
      ),
    );
  }
}
