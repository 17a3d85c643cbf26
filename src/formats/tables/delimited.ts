// The rows of a CSV or TSV, as spreadsheets and scripts save them.
import { parse } from 'csv-parse/sync';
import type { Message } from '../../text/message.ts';
import { type Line, LINE_LIMIT, type Report } from '../bytes/lines.ts';

export interface Row {
  cells: string[];
  /** The line on which it starts, or its number in a sheet. */
  line: number;
  /** As a CSV or TSV spells it, without the line end. */
  source?: string;
}

/** The delimiter of a table with one column. No text holds it. */
export const ONE_COLUMN = '\0';
/** How many lines or rows are looked at to tell what a table is like. */
export const OPENING = 200;

const DELIMITERS = ['\t', ',', ';', '|'];
/** Excel takes such a first line for the name of the delimiter. */
const NAMED_DELIMITER = /^"?sep=(.)"?[,;\t]*$/;
/** The commas of 売上は1,200円, which divide no cells. */
const AMOUNT = /(?<=[^\0-\x7f])\d{1,3}(,\d{3})+(?!\d)/g;

const UNCLOSED: Message = {
  en: 'A quotation mark opens a cell in this row and is never closed. Close it, or save the file again from the spreadsheet.',
  ja: 'この行のセルで、引用符 (") が閉じられていません。閉じるか、表計算ソフトで保存し直してください。',
};

export const isFilled = (cell = ''): boolean => /\S/.test(cell);

/** Whether a row holds anything of the table. */
export const hasCells = ({ cells, line, source = '' }: Row): boolean =>
  cells.some((cell) => isFilled(cell)) && !(line === 1 && NAMED_DELIMITER.test(source));

/**
 * Whether a line ends inside a quoted cell. Text may follow a cell's closing quotation mark on the line where it
 * opened, as in `"はい"と答えた`. On a later line that is `broken`: the mark belongs to another row.
 */
function stateAfter(line: string, delimiter: string, inside: boolean): 'open' | 'closed' | 'broken' {
  for (let at = 0; ; inside = false) {
    if (inside || line[at] === '"') {
      at = line.indexOf('"', inside ? 0 : at + 1);
      while (at >= 0 && line[at + 1] === '"') at = line.indexOf('"', at + 2);
      if (at < 0) return 'open';
      if (++at < line.length && inside && line[at] !== delimiter) return 'broken';
    }
    at = line.indexOf(delimiter, at) + 1;
    if (!at) return 'closed';
  }
}

/**
 * Gathers lines into rows. A CSV parser alone would stop at a quotation mark that is never closed, or take the rows
 * after it for one cell, and here only that row is lost.
 */
class RowFinder {
  private rows: Row[] = [];
  private quoted: Row[] = [];
  /** The lines of a row whose cell is still open. */
  private open?: { lines: string[]; line: number; size: number };

  constructor(
    private readonly delimiter: string,
    private readonly report: Report,
  ) {}

  add(text: string, line: number): void {
    const { open, delimiter } = this;
    if (!open && !text.includes('"'))
      return void this.rows.push({ cells: text.split(delimiter), line, source: text });
    const state = stateAfter(text, delimiter, open !== undefined);
    const pending = (this.open ??= { lines: [], line, size: 0 });
    pending.lines.push(text);
    pending.size += text.length + 1;
    if (state === 'broken' || (state === 'open' && pending.size > LINE_LIMIT)) this.giveUp();
    else if (state === 'closed') {
      const row = { cells: [], line: pending.line, source: pending.lines.join('\n') };
      this.rows.push(row);
      this.quoted.push(row);
      this.open = undefined;
    }
  }

  /** Leaves out the open row's first line, and looks at the others afresh. */
  private giveUp(): void {
    const { lines, line } = this.open!;
    this.open = undefined;
    this.report(UNCLOSED, line);
    for (let i = 1; i < lines.length; i++) this.add(lines[i], line + i);
  }

  end(): void {
    while (this.open) this.giveUp();
  }

  take(): Row[] {
    const { rows, quoted, delimiter } = this;
    const options = { delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true };
    const records = quoted.length ? parse(quoted.map(({ source }) => `${source}\n`).join(''), options) : [];
    quoted.forEach((row, i) => (row.cells = records[i]));
    [this.rows, this.quoted] = [[], []];
    return rows;
  }
}

/** Every row, empty ones too. One that cannot be read is reported and left out. */
export function* delimitedRows(batches: Iterable<Line[]>, delimiter: string, report: Report): Generator<Row> {
  const finder = new RowFinder(delimiter, report);
  let line = 0;
  for (const lines of batches) {
    for (const text of lines) {
      line++;
      if (typeof text !== 'string') report(text, line);
      finder.add(typeof text === 'string' ? text : '', line);
    }
    yield* finder.take();
  }
  finder.end();
  yield* finder.take();
}

/** The rows that hold anything among a file's opening lines. */
export function openingRows(lines: string[], delimiter: string): Row[] {
  const finder = new RowFinder(delimiter, () => {});
  lines.slice(0, OPENING).forEach((text, i) => finder.add(text, i + 1));
  // Where the file goes on, so may its last cell.
  if (lines.length <= OPENING) finder.end();
  return finder.take().filter(hasCells);
}

/** The number of cells that most rows have, and the share of the rows that have it. Lone cells do not count. */
export function usualWidth(rows: Row[]): { width: number; share: number } {
  const counts = new Map([[1, 0]]);
  for (const { cells } of rows)
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [[width, count]] = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return { width, share: count / (rows.length || 1) };
}

/** The delimiter that gives the most rows one same number of cells. */
export function delimiterOf(lines: string[]): string {
  const named = NAMED_DELIMITER.exec(lines[0] ?? '')?.[1];
  if (named) return named;
  const opening = lines.slice(0, OPENING + 1).map((line) => line.replace(AMOUNT, '0'));
  const [best] = DELIMITERS.filter((delimiter) => opening.some((line) => line.includes(delimiter)))
    .map((delimiter) => ({ delimiter, ...usualWidth(openingRows(opening, delimiter)) }))
    .sort((a, b) => b.share - a.share);
  // One column is read whole, even if a few of its cells have a comma.
  return best?.share > 0.4 ? best.delimiter : ONE_COLUMN;
}
