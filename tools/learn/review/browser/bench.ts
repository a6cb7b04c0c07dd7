import { type CorrectedSpans, corrector } from "../../../../lib/tagging/corrections/apply.js";
import type { Correction } from "../../../../lib/tagging/corrections/format.js";
import { contains, overlap, type Stretch } from "../../../../lib/tagging/corrections/phrases.js";
import type { Span } from "../../../../lib/text/corpus.js";
import type { PageData, PageGroup, PageMention } from "../page-data.js";

/** What survives a reload. */
export interface Work {
  /** What each undo takes back, and where the user stood then. */
  steps: { corrections: Correction[]; group: number; mention: number }[];
  group: number;
}

/** A mention as the corrections so far leave it. */
export interface MentionState {
  /** All the entities of its sentence. */
  spans: Span[];
  /** The one that the mention has become, if any. */
  entity?: Span;
  decided: boolean;
}

/** The state of the workbench and the user's moves. It knows nothing of the DOM. */
export class Bench {
  /** The chosen mention of the current name. */
  mentionIndex = 0;
  scope: "all" | "one" = "all";
  /** The chosen mention's extent, once the user has moved an end and until they decide. */
  draft?: Stretch;
  private correct = corrector([]);
  private readonly corrected = new Map<number, CorrectedSpans>();

  constructor(
    readonly data: PageData,
    readonly work: Work,
  ) {
    this.recompute();
    this.open(work.group);
  }

  get group(): PageGroup {
    return this.data.groups[this.work.group];
  }

  get mention(): PageMention {
    return this.group.mentions[this.mentionIndex];
  }

  get corrections(): Correction[] {
    return [...this.data.corrections, ...this.work.steps.flatMap((step) => step.corrections)];
  }

  /** The chosen mention as accepting it would leave it. */
  get proposal(): Span {
    const { entity, decided } = this.stateOf(this.mention);
    const { start, end } = this.draft ?? entity ?? this.mention;
    const ownType = entity && (decided || this.scope === "one");
    return { start, end, type: ownType ? entity.type : this.group.type };
  }

  stateOf(mention: PageMention): MentionState {
    const result =
      this.corrected.get(mention.sentence) ?? this.correct(this.data.sentences[mention.sentence]);
    this.corrected.set(mention.sentence, result);
    const decided = result.settled.some((stretch) => contains(stretch, mention));
    const entity = result.spans.find((span) =>
      decided ? overlap(span, mention) : span.start === mention.start && span.end === mention.end,
    );
    return { spans: result.spans, entity, decided };
  }

  isDone({ mentions }: PageGroup): boolean {
    return mentions.every((mention) => this.stateOf(mention).decided);
  }

  /** Goes to a name, and its first undecided mention. */
  open(group: number): void {
    if (group < 0 || group >= this.data.groups.length) return;
    this.work.group = group;
    this.scope = "all";
    this.choose(Math.max(0, this.undecidedFrom(0)));
  }

  choose(mention: number): void {
    if (mention < 0 || mention >= this.group.mentions.length) return;
    this.mentionIndex = mention;
    this.draft = undefined;
  }

  moveEnd(side: "start" | "end", by: number): void {
    const { start, end } = this.proposal;
    const moved = { start, end };
    moved[side] += by;
    const { tokens } = this.data.sentences[this.mention.sentence];
    if (moved.start >= 0 && moved.start < moved.end && moved.end <= tokens.length)
      this.draft = moved;
  }

  /** Accepts the proposal with this type, or without one rejects the mention, and moves on. */
  decide(type?: string): Correction {
    const { mention, proposal } = this;
    const extents = [mention, this.stateOf(mention).entity ?? mention, type ? proposal : mention];
    const start = Math.min(...extents.map((extent) => extent.start));
    const end = Math.max(...extents.map((extent) => extent.end));
    const sentence = this.data.sentences[mention.sentence].tokens;
    const correction: Correction = {
      tokens: sentence.slice(start, end),
      spans: type ? [{ start: proposal.start - start, end: proposal.end - start, type }] : [],
    };
    const forMention = { ...correction, mention: { sentence, start } };
    const made = this.scope === "one" ? [forMention] : [correction];
    // The mention that the user is looking at must change, even if it was decided on its own before.
    if (this.scope === "all" && !this.wouldHold(correction, start)) made.push(forMention);
    this.add(made);
    this.advance();
    return made[0];
  }

  add(corrections: Correction[]): void {
    this.work.steps.push({ corrections, group: this.work.group, mention: this.mentionIndex });
    this.recompute();
  }

  /** False if there is nothing to undo. */
  undo(): boolean {
    const step = this.work.steps.pop();
    if (!step) return false;
    this.recompute();
    if (this.data.groups.length === 0) return true;
    this.open(step.group);
    this.choose(step.mention);
    if (step.corrections.length === 1 && step.corrections[0].mention) this.scope = "one";
    return true;
  }

  private recompute(): void {
    this.correct = corrector(this.corrections);
    this.corrected.clear();
    this.draft = undefined;
  }

  /** Whether a correction for all mentions would have its way at this token of the chosen sentence. */
  private wouldHold(correction: Correction, from: number): boolean {
    const correct = corrector([...this.corrections, correction]);
    const run = { start: from, end: from + correction.tokens.length };
    const spans = correct(this.data.sentences[this.mention.sentence])
      .spans.filter((span) => overlap(span, run))
      .map(({ start, end, type }) => ({ start: start - from, end: end - from, type }));
    return JSON.stringify(spans) === JSON.stringify(correction.spans);
  }

  private undecidedFrom(first: number): number {
    return nextWhere(this.group.mentions, first, (mention) => !this.stateOf(mention).decided);
  }

  private advance(): void {
    const mention = this.undecidedFrom(this.mentionIndex);
    if (mention >= 0) this.choose(mention);
    else this.open(nextWhere(this.data.groups, this.work.group, (group) => !this.isDone(group)));
  }
}

/** The first index from `first` on, and then from the top, whose item is wanted; or -1. */
function nextWhere<T>(items: readonly T[], first: number, wanted: (item: T) => boolean): number {
  const later = items.findIndex((item, i) => i >= first && wanted(item));
  return later >= 0 ? later : items.findIndex(wanted);
}
