// Tables for LaTeX that fit the text of a plain article. This runs in Node and in a live page.
import { sum } from "../../../lib/numeric/statistics.js";
import { NUMERIC } from "../show/numbers.js";
import { textWidth } from "../show/text-size.js";

const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row these would be read as arguments of the line break before it.
  "[": "{[}",
  "*": "{*}",
  "−": "$-$",
  "±": "$\\pm$",
  "×": "$\\times$",
  "→": "$\\rightarrow$",
  "←": "$\\leftarrow$",
  "↔": "$\\leftrightarrow$",
  "≈": "$\\approx$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  "∞": "$\\infty$",
  "✓": "$\\surd$",
  "✗": "$\\times$",
};

/** The width of an article's text, and the height that a float may take, in points. */
const PAGE = { width: 345, height: 460 };
/** The font's size, the height of a line, and the space on each side of a cell, in points. */
const STYLES = {
  usual: { size: 10, line: 12, padding: 6, commands: "" },
  small: { size: 7, line: 8, padding: 3, commands: "\\scriptsize\\setlength{\\tabcolsep}{3pt}" },
};
type Style = (typeof STYLES)["usual"];

/** A word may be broken after this many characters. */
const LONGEST_WORD = /\S{16}(?=\S{3})/gu;
const CHINESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const BEYOND_PDFLATEX = /[^\n -ÿ–—‘’“”…]/u;

/** Text that LaTeX prints as it is. */
function latexText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/./gu, (char) => COMMANDS[char] ?? ("&%$#_{}".includes(char) ? `\\${char}` : char));
}

const piecesOf = (text: string): string[] => text.replace(LONGEST_WORD, "$&\0").split("\0");

interface Column {
  /** The heading, and then the cells. */
  cells: string[];
  isNumeric: boolean;
}

/** Computer Modern's letters are about as wide as those of the figures' font at a small size. */
function widthOf(texts: string[], { size }: Style): number {
  const points = size * (size < 10 ? 1.03 : 0.9);
  return texts.reduce(
    (most, text) => Math.max(most, textWidth(text.replace(/[<&]/g, "+"), points)),
    0,
  );
}

const naturalWidth = ({ cells }: Column, style: Style): number => widthOf(cells, style);

/** The width of what must not be broken: a word, or a number with its deviation. */
function leastWidth({ cells }: Column, style: Style): number {
  const unbroken = cells.flatMap((cell) =>
    piecesOf(cell.replaceAll(" ± ", "n±n")).flatMap((piece) => piece.split(/\s/)),
  );
  return widthOf(unbroken, style) + 1;
}

const spare = (widths: number[], { padding }: Style): number =>
  PAGE.width - sum(widths) - 2 * padding * widths.length;

/** Widths that fill the page. What is spare goes to the columns that have most to wrap. */
function sharedWidths(columns: Column[], style: Style): number[] {
  const least = columns.map((column) => leastWidth(column, style));
  const wishes = columns.map((column, j) =>
    Math.sqrt(Math.max(naturalWidth(column, style) - least[j], 0.01)),
  );
  return least.map((width, j) => width + (spare(least, style) * wishes[j]) / sum(wishes));
}

/** The columns in as few tables as fit the page. Each starts with the first column. */
function splitColumns([first, ...others]: Column[]): Column[][] {
  const tables = [[first]];
  for (const column of others) {
    const last = tables[tables.length - 1];
    const widths = [...last, column].map((each) => leastWidth(each, STYLES.small));
    if (last.length === 1 || spare(widths, STYLES.small) >= 0) last.push(column);
    else tables.push([first, column]);
  }
  return tables;
}

function environment(caption: string, columns: Column[]): string[] {
  const fits = (style: Style): boolean =>
    spare(
      columns.map((column) => naturalWidth(column, style)),
      style,
    ) >= 0;
  const style = fits(STYLES.usual) ? STYLES.usual : STYLES.small;
  const widths = fits(style) ? undefined : sharedWidths(columns, style);
  const kinds = columns.map(({ isNumeric }, j) =>
    widths
      ? `p{${(widths[j] / PAGE.width - 0.0005).toFixed(3)}\\linewidth}`
      : isNumeric
        ? "r"
        : "l",
  );
  const cellText = ({ cells, isNumeric }: Column, i: number): string =>
    widths
      ? `\\ragged${isNumeric ? "left" : "right"} ${piecesOf(cells[i]).map(latexText).join("\\allowbreak{}")}`
      : latexText(cells[i]);
  const [head, ...body] = columns[0].cells.map(
    (_, i) =>
      `${columns.map((column) => cellText(column, i)).join(" & ")} ${widths ? "\\tabularnewline" : "\\\\"}`,
  );
  const linesIn = (i: number): number =>
    Math.max(
      1,
      ...(widths ?? []).map((width, j) =>
        Math.ceil(widthOf([columns[j].cells[i]], style) / (0.85 * width)),
      ),
    );
  const height = style.line * sum(columns[0].cells.map((_, i) => linesIn(i)));
  const title = `\\caption{${latexText(caption)}}`;
  if (height > PAGE.height)
    return [
      "% Needs \\usepackage{longtable}.",
      `{${style.commands}\\begin{longtable}{${kinds.join("")}}`,
      ...[`${title} \\\\`, "\\hline", head, "\\hline \\endhead", ...body, "\\hline"],
      "\\end{longtable}}",
    ];
  return [
    "\\begin{table}",
    `\\centering${style.commands}`,
    `\\begin{tabular}{${kinds.join("")}}`,
    ...["\\hline", head, "\\hline", ...body, "\\hline"],
    "\\end{tabular}",
    title,
    "\\end{table}",
  ];
}

/** What a table's characters ask of the document that takes it. */
function fontNotes(latex: string): string[] {
  if (CHINESE.test(latex))
    return [
      "% This table has Chinese, Japanese or Korean text. Compile it with XeLaTeX, and a font that has it:",
      "% \\usepackage{xeCJK} \\setCJKmainfont{Noto Serif CJK SC}",
    ];
  if (BEYOND_PDFLATEX.test(latex))
    return [
      "% This table has characters that LaTeX's usual fonts lack. Compile it with XeLaTeX or LuaLaTeX, and a font that has them:",
      "% \\usepackage{fontspec} \\setmainfont{Noto Serif}",
    ];
  return [];
}

/**
 * A table whose long texts wrap, or several if its columns cannot share a page. Comments at its top
 * say what it needs, which is nothing unless it is longer than a page or has uncommon letters.
 */
export function latexTable(caption: string, names: string[], rows: string[][]): string {
  const columns = names.map((name, j) => ({
    cells: [name, ...rows.map((row) => row[j])],
    isNumeric: rows.every((row) => NUMERIC.test(row[j])),
  }));
  const lines = (columns.length > 0 ? splitColumns(columns) : []).flatMap((table, i) =>
    environment(i > 0 ? `${caption}, continued` : caption, table),
  );
  return [...fontNotes(lines.join("\n")), ...lines, ""].join("\n");
}
