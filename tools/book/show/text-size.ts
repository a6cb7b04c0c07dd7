// The size of a figure's labels, estimated, since it is needed before they are drawn.

/** Widths in DejaVu Sans, as shares of the font's size. Other fonts are seldom wider. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ ijlIJ.,:;'|/]/, 0.31],
  [/[frt()[\]!-]/, 0.39],
  [/[mwMW%→\u2e80-\uffef]/, 0.95],
  [/[A-Z+−=<>&]/, 0.72],
  [/\d/, 0.64],
];

export const LINE_HEIGHT = 16;

export const linesOf = (label: string): string[] => label.split("<br>");

/** The width in pixels of a label's longest line. */
export function textWidth(label: string, size = 12): number {
  const widthOf = (line: string): number =>
    Array.from(line.replace(/&\w+;/g, "&")).reduce(
      (sum, char) => sum + (WIDTHS.find(([chars]) => chars.test(char))?.[1] ?? 0.61),
      0,
    );
  return size * Math.max(...linesOf(label).map(widthOf));
}

export const widest = (labels: readonly string[], size?: number): number =>
  labels.reduce((most, label) => Math.max(most, textWidth(label, size)), 0);

export const tallest = (labels: readonly string[]): number =>
  LINE_HEIGHT * labels.reduce((most, label) => Math.max(most, linesOf(label).length), 0);

/** A label broken between words into lines of this width. A longer word has a line to itself. */
export function wrapped(label: string, width: number, size?: number): string {
  const wrapLine = (line: string): string =>
    line.split(" ").reduce((done, word) => {
      const last = linesOf(done).at(-1) ?? "";
      return `${done}${textWidth(`${last} ${word}`, size) > width ? "<br>" : " "}${word}`;
    });
  return linesOf(label).map(wrapLine).join("<br>");
}
