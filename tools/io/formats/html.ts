const entities: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Markup that is ready for a page, as opposed to text. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = string | number | Html | readonly Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (typeof part === "object") return part.map(markupOf).join("");
  return String(part).replace(/[&<>"']/g, (char) => entities[char]);
}

/** A template for markup in which every value is escaped, unless it is `Html` already. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.reduce((done, next, i) => done + markupOf(parts[i - 1]) + next));
}
