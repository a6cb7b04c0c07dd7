import type { Correction } from "../../../lib/tagging/corrections/format.js";
import type { Sentence, Span } from "../../../lib/text/corpus.js";

export interface PageSentence extends Sentence {
  source?: Sentence;
}

export interface PageMention extends Span {
  /** Its number in the page's `sentences`. */
  sentence: number;
  tagged: boolean;
  percent: number;
  /** The first token of the source entity that it translates. */
  sourceStart?: number;
  places: { file: string; line: number }[];
}

export interface PageGroup {
  name: string;
  type: string;
  /** Of all its mentions, of which `mentions` may be only some. */
  count: number;
  untagged: number;
  mentions: PageMention[];
}

/** What a review page carries as JSON. */
export interface PageData {
  /** A hash of the rest, under which the browser stores the page's work. */
  id: string;
  types: string[];
  corrections: readonly Correction[];
  sentences: PageSentence[];
  groups: PageGroup[];
}
