// Tables for LaTeX that fit the text of a plain article. This runs in Node and in a live page.
import { sum } from "../../../lib/numeric/statistics.js";
import { isNumeric } from "../show/numbers.js";
import { widest } from "../show/text-size.js";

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
/**
 * In points: the size at which the figures' font is about as wide as Computer Modern, the height of
 * a line, and the space on both sides of a cell.
 */
const USUAL = { size: 9, line: 12, padding: 12, setup: "" };
const SMALL = {
  size: 7.21,
  line: 8,
  padding: 6,
  setup: "\\scriptsize\\setlength{\\tabcolsep}{3pt}",
};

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

/** In a figure's label, `<` and `&` would start markup. */
function widthOf(texts: string[], { size } = SMALL): number {
  const labels = texts.map((text) => text.replace(/[<&]/g, "+"));
  return widest(labels, size);
}

const spare = (widths: number[], { padding } = SMALL): number =>
  PAGE.width - sum(widths) - padding * widths.length;

/** A column's heading, and then its cells. */
type Column = string[];

/** The width of what must not be broken: a word, or a number with its deviation. */
function leastWidth(column: Column): number {
  const pieces = column.flatMap((cell) => piecesOf(cell.replaceAll(" ± ", "n±n")));
  return widthOf(pieces.flatMap((piece) => piece.split(/\s/))) + 1;
}

/** Widths that fill the page. What is spare goes to the columns that have most to wrap. */
function sharedWidths(columns: Column[]): number[] {
  const least = columns.map(leastWidth);
  const wishes = columns.map((column, j) => Math.sqrt(Math.max(widthOf(column) - least[j], 0.01)));
  return least.map((width, j) => width + (spare(least) * wishes[j]) / sum(wishes));
}

/** The columns in as few tables as fit the page. Each starts with the first column. */
function splitColumns([first, ...others]: Column[]): Column[][] {
  const tables = [[first]];
  for (const column of others) {
    const last = tables[tables.length - 1];
    if (last.length === 1 || spare([...last, column].map(leastWidth)) >= 0) last.push(column);
    else tables.push([first, column]);
  }
  return tables;
}

/** A column as it is set: its kind, its cells, and how many lines each takes. With a width, they wrap. */
function typeset(
  column: Column,
  width?: number,
): { kind: string; cells: string[]; lines: number[] } {
  const isRight = isNumeric(column.slice(1));
  if (width === undefined)
    return {
      kind: isRight ? "r" : "l",
      cells: column.map(latexText),
      lines: column.map(() => 1),
    };
  const align = isRight ? "\\raggedleft " : "\\raggedright ";
  return {
    kind: `p{${(width / PAGE.width - 0.0005).toFixed(3)}\\linewidth}`,
    cells: column.map((cell) => align + piecesOf(cell).map(latexText).join("\\allowbreak{}")),
    lines: column.map((cell) => Math.ceil(widthOf([cell]) / (0.85 * width))),
  };
}

/** A float, in the largest style that fits, or a table that runs over pages if it is too tall. */
function environment(caption: string, columns: Column[]): string {
  const unwrapped = [USUAL, SMALL].find((style) => {
    const widths = columns.map((column) => widthOf(column, style));
    return spare(widths, style) >= 0;
  });
  const { line, setup } = unwrapped ?? SMALL;
  const widths = unwrapped ? [] : sharedWidths(columns);
  const set = columns.map((column, j) => typeset(column, widths.at(j)));
  const kinds = set.map(({ kind }) => kind).join("");
  const end = unwrapped ? "\\\\" : "\\tabularnewline";
  const rows = columns[0].map((_, i) => `${set.map(({ cells }) => cells[i]).join(" & ")} ${end}`);
  const lines = sum(rows.map((_, i) => Math.max(1, ...set.map((column) => column.lines[i]))));
  const title = `\\caption{${latexText(caption)}}`;
  const head = `\\hline\n${rows[0]}\n\\hline`;
  const body = [...rows.slice(1), "\\hline"].join("\n");
  if (line * lines > PAGE.height)
    return `% Needs \\usepackage{longtable}.
{${setup}\\begin{longtable}{${kinds}}\n${title} \\\\\n${head} \\endhead\n${body}\n\\end{longtable}}\n`;
  const tabular = `\\begin{tabular}{${kinds}}\n${head}\n${body}\n\\end{tabular}`;
  return `\\begin{table}\n\\centering${setup}\n${tabular}\n${title}\n\\end{table}\n`;
}

/** What a table's characters ask of the document that takes it. */
function fontNote(latex: string): string {
  if (CHINESE.test(latex))
    return `% This table has Chinese, Japanese or Korean text. Compile it with XeLaTeX, and a font that has it:
% \\usepackage{xeCJK} \\setCJKmainfont{Noto Serif CJK SC}\n`;
  if (!BEYOND_PDFLATEX.test(latex)) return "";
  return `% This table has characters that LaTeX's usual fonts lack. Compile it with XeLaTeX or LuaLaTeX, and a font that has them:
% \\usepackage{fontspec} \\setmainfont{Noto Serif}\n`;
}

/**
 * A table whose long texts wrap, or several if its columns cannot share a page. Comments at its top
 * say what it needs, which is nothing unless it is longer than a page or has uncommon letters.
 */
export function latexTable(caption: string, names: string[], rows: string[][]): string {
  const columns = names.map((name, j) => [name, ...rows.map((row) => row[j])]);
  const latex = (columns.length > 0 ? splitColumns(columns) : [])
    .map((table, i) => environment(i > 0 ? `${caption}, continued` : caption, table))
    .join("");
  return fontNote(latex) + latex;
}
