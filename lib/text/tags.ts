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
const PREFIXED = new RegExp(`^([BIMELSU])[-_](${TYPE})$`, "iu");
const SUFFIXED = new RegExp(`^(${TYPE})-([BIMELSU])$`, "u");
const BARE = new RegExp(`^(?![A-Za-z][-_])${TYPE}$`, "u");

/** Reads a tag of IOB1, BIO, BIOES, BILOU or BMES, or a bare one. Undefined if it is none. */
export function parseTag(text: string): Tag | undefined {
  if (/^([BI]-)?O$/i.test(text)) return { role: "O", type: "" };
  if (/^[BI]$/.test(text)) return { role: roles[text], type: "ENTITY" };
  const prefixed = PREFIXED.exec(text);
  if (prefixed) return { role: roles[prefixed[1].toUpperCase()], type: prefixed[2] };
  const suffixed = SUFFIXED.exec(text);
  if (suffixed) return { role: roles[suffixed[2]], type: suffixed[1] };
  return BARE.test(text) ? { role: "bare", type: text } : undefined;
}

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

/** A sentence as `token⇥BIO tag` lines, and a blank line. */
export function bioText({ tokens, spans }: Sentence): string {
  const tags = tokens.map(() => "O");
  for (const { start, end, type } of spans) tags.fill(`I-${type}`, start, end)[start] = `B-${type}`;
  return `${tokens.map((token, i) => `${token}\t${tags[i]}\n`).join("")}\n`;
}
