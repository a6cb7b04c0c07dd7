import type { Sentence, Span } from "./corpus.js";

/** A tag of any scheme, in BIOES terms. A bare tag such as "Person" has the role "bare". */
export interface Tag {
  role: "B" | "I" | "O" | "E" | "S" | "bare";
  type: string;
}

const roles: Record<string, Tag["role"]> = {
  B: "B",
  I: "I",
  M: "I",
  E: "E",
  L: "E",
  S: "S",
  U: "S",
};
const TYPE = String.raw`\p{L}[\p{L}\p{M}\p{N}_./:+-]*`;
/** After a prefix a type may be anything, but for a second tag stacked on the first. */
const PREFIXED = /^([BIMELSU])[-_](?!.*[|#,;][BIMELSU]-)(\S.*)$/iu;
const SUFFIXED = new RegExp(`^(${TYPE})[-_]([BIMELSU])$`, "u");
const BARE = new RegExp(`^(?![A-Za-z][-_])${TYPE}( ${TYPE}){0,3}$`, "u");

export const OUTSIDE: Tag = { role: "O", type: "" };

/** Reads a tag of IOB1, BIO, BIOES, BILOU or BMES, or a bare one. Undefined if it is none. */
export function parseTag(text: string): Tag | undefined {
  if (/^([BI]-)?O$/i.test(text)) return OUTSIDE;
  if (/^[BI]$/.test(text)) return { role: roles[text], type: "ENTITY" };
  const prefixed = PREFIXED.exec(text);
  if (prefixed) return { role: roles[prefixed[1].toUpperCase()], type: prefixed[2] };
  const suffixed = SUFFIXED.exec(text);
  if (suffixed) return { role: roles[suffixed[2]], type: suffixed[1] };
  return BARE.test(text) ? { role: "bare", type: text } : undefined;
}

/** Whether this is O or a tag of some scheme, and not just a word. */
export const isSchemed = (text: string): boolean => (parseTag(text)?.role ?? "bare") !== "bare";

/** The entities that tags mark. As in conlleval, a tag that continues nothing starts an entity. */
export function spansOf(tags: readonly Tag[]): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  tags.forEach(({ role, type }, i) => {
    if (role === "O") open = undefined;
    else if (open?.type === type && role !== "B" && role !== "S") open.end = i + 1;
    else spans.push((open = { start: i, end: i + 1, type }));
    if (role === "E" || role === "S") open = undefined;
  });
  return spans;
}

/** The entities of tokens that each have a type or "O". Neighbours of one type are joined. */
export function spansOfTypes(types: readonly string[]): Span[] {
  return spansOf(types.map((type) => ({ role: type === "O" ? "O" : "bare", type })));
}

/**
 * Only the well-formed entities, as in seqeval's strict mode: each starts with B or S, and in a
 * `closed` scheme (BIOES, BILOU) it ends with E or S.
 */
export function strictSpansOf(tags: readonly Tag[], closed: boolean): Span[] {
  return spansOf(tags).filter(
    ({ start, end }) =>
      /^[BS]$/.test(tags[start].role) && (!closed || /^[ES]$/.test(tags[end - 1].role)),
  );
}

export function bioTags({ tokens, spans }: Sentence): string[] {
  const tags = tokens.map(() => "O");
  for (const { start, end, type } of spans) tags.fill(`I-${type}`, start, end)[start] = `B-${type}`;
  return tags;
}

/** A sentence as `token⇥BIO tag` lines, and a blank line. */
export function bioText(sentence: Sentence): string {
  const tags = bioTags(sentence);
  return `${sentence.tokens.map((token, i) => `${token}\t${tags[i]}\n`).join("")}\n`;
}
