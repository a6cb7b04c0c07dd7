import type { Placed } from "./tokens.js";

/** An initial, letters with stops between them, or an English title, which needs no evidence. */
const EVIDENT =
  /^(\p{Lu}\p{M}*|(\p{L}\.)+\p{L}|Mrs?|Ms|Dr|Prof|Rev|Gen|Sen|Gov|Capt|Col|St|Jr|Sr|Mt|Co|Corp|Inc|Ltd|vs)$/u;
/** A capital and consonants, as in Bw or Mgr, even after a prefix, as in uDkt. */
const CONSONANTS = /^[a-z]{0,4}[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,3}$/;
/** Months and references in Europe's languages, which are abbreviations only before a number. */
const MONTH =
  /^(janv?|ene|f[eé][bv]r?|m[aä]r|a[bpv]r|ju[nl]|juil|aug|ago|sept?|o[ck]t|nov|d[eéi][csz])$/i;
const REFERENCE = /^(Nos?|Art|Sec|[Nn]r|[Vv]ols?|[Ff]igs?|[Cc]h|[Tt][eé]l|pp?|ca?|approx)$/;
const SHORT_WORD = /^(\p{L}\p{M}*){1,8}$/u;
const UNSPACED_OR_SYLLABIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** Counting stops growing here, so that a long text takes no more memory than a short one. */
const MOST_WORDS = 100_000;
const MOST_FOLLOWERS = 30;

const isNumber = (token = ""): boolean => /^\p{Nd}/u.test(token);

/** Whether a word is an abbreviation, as it and the token after its stop show by themselves. */
export const isEvidentAbbreviation = (word: string, next?: string): boolean =>
  EVIDENT.test(word) ||
  CONSONANTS.test(word) ||
  (isNumber(next) && (MONTH.test(word.normalize()) || REFERENCE.test(word.normalize())));

export const isLowerCase = (word: string): boolean => /^\p{Ll}[\p{Ll}\p{M}]*$/u.test(word);

/** What has been seen around a word's stops. */
class Evidence {
  stops = 0;
  /** The stops that end a paragraph. */
  final = 0;
  /** The stops before a comma or a word in lower case, in a text that uses capitals. */
  continued = 0;
  /** The stops that would leave the word as a sentence by itself. */
  alone = 0;
  /** The stops before a number. */
  numbered = 0;
  followers: string[] = [];
}

/**
 * Learns a text's abbreviations. As in Kiss and Strunk's Punkt, one is short and nearly always has
 * its stop. So has the last verb of a Turkish sentence, but that also ends paragraphs, and comes
 * before words that are usually written small.
 */
export class Abbreviations {
  /** How often each word stands inside a sentence, without a stop. */
  private readonly inside = new Map<string, number>();
  private readonly evidence = new Map<string, Evidence>();

  observe(paragraph: readonly Placed[]): void {
    const usesCapitals = /^\P{L}*\p{Lu}/u.test(paragraph.at(0)?.token ?? "");
    paragraph.forEach(({ token, end }, i) => {
      if (!SHORT_WORD.test(token)) return;
      const opens = i === 0 || /^[.!?]$/.test(paragraph[i - 1].token);
      const stop = paragraph.at(i + 1);
      if (stop?.token !== "." || stop.start !== end) {
        if (!opens && (this.inside.size < MOST_WORDS || this.inside.has(token)))
          this.inside.set(detached(token), this.timesInside(token) + 1);
        return;
      }
      if (!this.evidence.has(token) && this.evidence.size < MOST_WORDS)
        this.evidence.set(detached(token), new Evidence());
      const seen = this.evidence.get(token);
      const next = paragraph.at(i + 2)?.token;
      if (!seen || next === ".") return;
      seen.stops++;
      if (isNumber(next)) seen.numbered++;
      if (next === undefined || /^[\p{Pe}\p{Pf}"']$/u.test(next)) seen.final++;
      else if (/^[,;]$/.test(next) || (usesCapitals && isLowerCase(next))) seen.continued++;
      else {
        // After a capital and a stop, this may be the name that follows a title.
        if (opens && !/\p{Lu}/u.test(i > 1 ? paragraph[i - 2].token : "")) seen.alone++;
        if (seen.followers.length < MOST_FOLLOWERS) seen.followers.push(detached(next));
      }
    });
  }

  /** Whether the stop after this word belongs to it. */
  has(word: string, next?: string): boolean {
    if (isEvidentAbbreviation(word, next)) return true;
    const seen = this.evidence.get(word);
    if (!seen || seen.stops < 2 * this.timesInside(word) || UNSPACED_OR_SYLLABIC.test(word))
      return false;
    const { stops, final, continued, alone, numbered, followers } = seen;
    // A prefix, as in Zulu's uMnu, is no part of the abbreviation.
    const stem = word.replace(/^\p{Ll}+(?=\p{Lu})/u, "").replace(/\p{M}/gu, "");
    if (continued > final && continued >= 0.3 * stops) return stem.length <= 4 || continued > 1;
    if (isNumber(next) && stem.length <= 5 && numbered >= Math.max(2, 0.8 * stops)) return true;

    const isName = (follower: string): boolean =>
      this.timesInside(follower) > this.timesInside(lowerCased(follower));
    const starters = followers.filter(
      (follower) => this.timesInside(lowerCased(follower)) > this.timesInside(follower),
    );
    if (final > 0.1 * stops || starters.length > 0.25 * followers.length) return false;
    const distinct = new Set(followers).size;
    if (!/^\p{Lu}\p{Ll}+$/u.test(stem))
      return stem.length <= 4 && !/\p{Lu}/u.test(stem) && stops >= 3 && distinct >= 2;
    if (stops === 1) return stem.length <= 4 && alone === 1;
    return (
      stem.length <= 3 ||
      (stem.length <= 5 && (alone > 0 || distinct >= 3 || followers.some(isName)))
    );
  }

  private timesInside(word: string): number {
    return this.inside.get(word) ?? 0;
  }
}

/** JavaScript would leave a second dot on the small form of Turkish İ. */
const lowerCased = (word: string): string => word.replaceAll("İ", "i").toLowerCase();

/** V8 keeps the whole text alive under a slice of 13 units or more. */
const detached = (word: string): string => (word.length < 13 ? word : Array.from(word).join(""));
