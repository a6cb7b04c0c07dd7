// A user's lists, corpora and corrections may each call a person something else than the teacher does.
import { commonType, type Span } from "../../lib/text/corpus.js";

/** Gives each entity type one inner name, and remembers how the user writes it. */
export class TypeNames {
  private readonly inner = new Map<string, string>();
  private readonly written = new Map<string, string>();

  /** Takes in the types of one source. Two that it tells apart, such as GPE and LOC, stay apart. */
  add(types: Iterable<string>): void {
    const given = new Set(types);
    const taken = new Set([...given].flatMap((type) => this.inner.get(type) ?? []));
    for (const type of given) {
      if (this.inner.has(type)) continue;
      const common = commonType(type);
      const name = taken.has(common) || given.has(common) ? type : common;
      taken.add(name);
      this.inner.set(type, name);
      if (!this.written.has(name)) this.written.set(name, type);
    }
  }

  readonly toInner = (type: string): string => this.inner.get(type) ?? type;

  readonly toWritten = (type: string): string => this.written.get(type) ?? type;
}

/** Renames the types of a sentence or a correction. */
export const renamed = <T extends { spans: Span[] }>(
  tagged: T,
  rename: (type: string) => string,
): T => ({
  ...tagged,
  spans: tagged.spans.map((span) => ({ ...span, type: rename(span.type) })),
});
