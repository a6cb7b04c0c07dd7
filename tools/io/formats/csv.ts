// CSV as RFC 4180 has it, and as people break it: a quotation mark that does not open or close a
// whole cell is part of the text.

export interface CsvDialect {
  delimiter: string;
  /** Whether quotation marks may enclose a cell. Default: true. */
  quotes?: boolean;
  /** Whether white space at the start of a cell is skipped. */
  trimStart?: boolean;
}

/** Takes lines one by one. A record runs over several where a quoted cell holds a line break. */
export class CsvReader {
  private cells: string[] = [];
  /** What has been read of a quoted cell that is still open. */
  private quoted: string | undefined;

  constructor(private readonly dialect: CsvDialect) {}

  /** Above 0 while a quoted cell is open. */
  get unfinishedLength(): number {
    return this.quoted?.length ?? 0;
  }

  /** The record that this line ends, if it ends one. */
  read(line: string): string[] | undefined {
    const { delimiter, quotes = true, trimStart } = this.dialect;
    for (let at = 0; at <= line.length; at++) {
      let cell = "";
      if (this.quoted === undefined) {
        while (trimStart && /[ \t\f]/.test(line.charAt(at))) at++;
        if (quotes && line[at] === '"') {
          this.quoted = "";
          at++;
        }
      }
      if (this.quoted !== undefined) {
        let closing = line.indexOf('"', at);
        while (closing >= 0 && line[closing + 1] === '"') closing = line.indexOf('"', closing + 2);
        this.quoted += line.slice(at, closing < 0 ? undefined : closing).replaceAll('""', '"');
        if (closing < 0) {
          this.quoted += "\n";
          return undefined;
        }
        at = closing + 1;
        cell = at === line.length || line[at] === delimiter ? this.quoted : `"${this.quoted}"`;
        this.quoted = undefined;
      }
      const next = line.indexOf(delimiter, at);
      const end = next < 0 ? line.length : next;
      this.cells.push(cell + line.slice(at, end));
      at = end;
    }
    return this.cells.splice(0);
  }
}

export function csvLine(cells: readonly string[], delimiter: string): string {
  const written = cells.map((cell) =>
    /["\r\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
  return `${written.join(delimiter)}\n`;
}
